package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/hook"
)

// maxStopBlocks is how often in a row, with no call in between, Stop hooks may send the model back to work.
const maxStopBlocks = 8

// Hooks are the user's commands for the moments of a run.
type Hooks interface {
	// Due returns what runs the hooks of an occasion, or nil if it has none.
	Due(hook.Occasion) (func(context.Context) []event.HookRan, error)
	// Begins is true until Begun, once for a session in this process.
	Begins() bool
	Begun()
}

// hookState is what a run remembers for its hooks.
type hookState struct {
	compacted bool
	// keptGoing is set once a Stop hook has blocked, and stopBlocks counts the times since the last call.
	keptGoing  bool
	stopBlocks int
	// lastChange is the last call that could change files. It answers for what Stop hooks change.
	lastChange string
}

// hookRuns are the runs of one occasion.
type hookRuns []event.HookRan

// first returns the first run with one of the decisions, or nil.
func (r hookRuns) first(decisions ...event.HookDecision) *event.HookRan {
	if at := slices.IndexFunc(r, func(ran event.HookRan) bool { return slices.Contains(decisions, ran.Decision) }); at >= 0 {
		return &r[at]
	}
	return nil
}

func (r hookRuns) payloads() (payloads []event.Payload) {
	for _, ran := range r {
		payloads = append(payloads, ran)
	}
	return payloads
}

// ending returns the problem with which a hook ends the run, if one does.
func (r hookRuns) ending() error {
	if ran := r.first(event.HookStopped); ran != nil {
		return hookProblem(ran, "ended the run", "Continue the session when you are ready.")
	}
	return nil
}

// refusal says which hook did what, and why.
func refusal(ran *event.HookRan, deed string) string {
	if ran.Outcome != event.HookAnswered {
		deed = "failed, and so " + deed
	}
	return fmt.Sprintf("The hook at %s:%d %s: %s", ran.File, ran.Line, deed, ran.Reason)
}

func hookProblem(ran *event.HookRan, deed, remedy string) error {
	cause := refusal(ran, deed)
	if last, _ := utf8.DecodeLastRuneInString(cause); !unicode.Is(unicode.Sentence_Terminal, last) {
		cause += "."
	}
	return &event.Problem{Code: event.ProblemHook, Cause: cause, Remedy: remedy}
}

func (a *Agent) due(occasion hook.Occasion) (func(context.Context) []event.HookRan, error) {
	if a.Hooks == nil {
		return nil, nil
	}
	if role := a.Log.State().Role; role != nil {
		occasion = inChild(occasion, a.Log.ID(), role)
	}
	return a.Hooks.Due(occasion)
}

// inChild puts an occasion as Claude Code does for a sub-agent.
func inChild(occasion hook.Occasion, id string, role *event.AgentAssigned) hook.Occasion {
	switch occasion.Event {
	case hook.SessionStart:
		occasion.Event, occasion.Subject = hook.SubagentStart, role.Agent
	case hook.Stop:
		occasion.Event, occasion.Subject = hook.SubagentStop, role.Agent
	}
	fields := map[string]any{"session_id": role.Root, "agent_id": id, "agent_type": role.Agent}
	maps.Copy(fields, occasion.Fields)
	occasion.Fields = fields
	return occasion
}

// fire runs and records an occasion's hooks. What they change in the files is put down to the call, if one is named.
func (a *Agent) fire(ctx context.Context, occasion hook.Occasion, callID string) (hookRuns, error) {
	run, err := a.due(occasion)
	if run == nil {
		return nil, err
	}
	return a.record(ctx, run, callID)
}

// record runs hooks and stores their runs. If a call is named, what they change in the files joins its checkpoint.
func (a *Agent) record(ctx context.Context, run func(context.Context) []event.HookRan, callID string) (runs hookRuns, err error) {
	var span *checkpoint.Span
	if callID != "" {
		if span, err = a.Checkpoints.Begin(ctx, checkpoint.Work{Session: a.Log.ID(), CallID: callID}); err != nil {
			return nil, checkpointProblem(err)
		}
	}
	runs = run(ctx)
	return runs, cmp.Or(a.Log.Append(runs.payloads()...), (&call{agent: a}).endCheckpoint(span), ctx.Err())
}

func (a *Agent) sessionStart(ctx context.Context, source string) error {
	runs, err := a.fire(ctx, hook.Occasion{Event: hook.SessionStart, Subject: source, Fields: map[string]any{"source": source}}, "")
	return cmp.Or(err, runs.ending())
}

// errCompactionBlocked is joined with the problem that names the hook.
var errCompactionBlocked = errors.New("history is unchanged")

func (a *Agent) preCompact(ctx context.Context, trigger, focus string) error {
	runs, err := a.fire(ctx, hook.Occasion{Event: hook.PreCompact, Subject: trigger, Fields: map[string]any{"trigger": trigger, "custom_instructions": focus}}, "")
	if err = cmp.Or(err, runs.ending()); err != nil {
		return err
	}
	if ran := runs.first(event.HookBlocked); ran != nil {
		return fmt.Errorf("%w: %w", errCompactionBlocked, hookProblem(ran, "blocked the compaction", "The history stays as it is."))
	}
	return nil
}

// afterCompaction lets hooks say again what a summary has replaced.
func (a *Agent) afterCompaction(ctx context.Context) error {
	if !a.hooked.compacted {
		return nil
	}
	a.hooked.compacted = false
	return a.sessionStart(ctx, "compact")
}

// mayStop asks the Stop hooks.
func (a *Agent) mayStop(ctx context.Context, lastWords string) (bool, error) {
	fields := map[string]any{"stop_hook_active": a.hooked.keptGoing, "last_assistant_message": lastWords}
	runs, err := a.fire(ctx, hook.Occasion{Event: hook.Stop, Fields: fields}, a.hooked.lastChange)
	against := runs.first(event.HookBlocked)
	if err != nil || against == nil || runs.ending() != nil {
		return true, err
	}
	a.hooked.keptGoing = true
	if a.hooked.stopBlocks++; a.hooked.stopBlocks > maxStopBlocks {
		return true, &event.Problem{
			Code:   event.ProblemStuck,
			Cause:  refusal(against, fmt.Sprintf("kept the agent going %d times in a row, and still objects", maxStopBlocks)),
			Remedy: "Tell the agent how to go on, or have the hook check stop_hook_active.",
		}
	}
	return false, nil
}
