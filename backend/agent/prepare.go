package agent

import (
	"cmp"
	"context"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/secret"
	"transom/backend/session"
)

// A request up to this size fits any window, so it need not wait to hear the real one.
const smallRequestTokens = 8_000

const windowWithoutModel = 32_000

const (
	milestoneHint  = "A new task has begun. If you no longer need the detail of the finished work, call compress_history with a summary aimed at what comes next. Otherwise just go on."
	newRequestHint = "This is a new request, and the history is long. If it doesn't need that detail, first call compress_history with a summary aimed at this request. Otherwise just go on."
)

// Stage decides the events that come before a request. It writes to any Journal, so a preview can use it too.
type Stage struct {
	// Model is set by Prepare.
	Model Model
	Tools Tools
	World World
}

// Journal is a session's log, or a scratch copy of one.
type Journal interface {
	Append(...event.Payload) error
	State() session.State
	Context() *prompt.Builder
}

func (a *Agent) budget() compact.Budget { return a.budgetOf(a.Log.State()) }

func (s *Stage) budgetOf(state session.State) compact.Budget {
	// Checks can run before any model has been asked.
	return compact.NewBudget(*cmp.Or(state.Limits, &event.LimitsObserved{Window: windowWithoutModel}), s.Model.MaxTokens)
}

func (a *Agent) prepare(ctx context.Context) error {
	if err := a.Log.DeliverSteering(); err != nil {
		return err
	}
	if err := CatchUp(ctx, a.Checkpoints, a.Log); err != nil {
		return err
	}
	return a.Prepare(ctx, a.Log)
}

// Prepare records all that the next prompt needs from outside the log.
func (s *Stage) Prepare(ctx context.Context, log Journal) error {
	rules, err := s.World.Rules()
	if err != nil {
		return err
	}
	if s.Model, err = s.World.Model(ctx); err != nil {
		return err
	}
	if err := s.observeLimits(ctx, log); err != nil {
		return err
	}
	if err := s.observe(ctx, log, s.epochChange(log.State(), rules)); err != nil {
		return err
	}
	switch state := log.State(); {
	case !rules.Savings:
	case state.NotebookAfterMilestone:
		return log.Append(event.Nudged{Text: milestoneHint})
	case state.NewRequest && s.budgetOf(state).CompressingPays(log.Context().Build().Size()):
		return log.Append(event.Nudged{Text: newRequestHint})
	}
	return nil
}

func (s *Stage) observeLimits(ctx context.Context, log Journal) error {
	state := log.State()
	limits := s.World.Limits(ctx, state.Steps > 0 || log.Context().Build().Size().Tokens > smallRequestTokens)
	known := state.Limits
	if known != nil && *known == limits {
		return nil
	}
	// A refusal outranks what is said about the model, until that changes.
	if known != nil && known.Source == event.WindowLearned && !state.LimitsLapsed && known.Model == limits.Model && known.Claimed == limits.Window {
		return nil
	}
	return log.Append(limits)
}

// epochChange returns why the current epoch can't go on, or "" if it can.
func (s *Stage) epochChange(state session.State, rules Rules) string {
	switch current := state.Epoch; {
	case current == nil:
		return "the session began"
	case current.Model != s.Model.Name || current.Endpoint != secret.Scrub(s.Model.Endpoint):
		return "the model changed"
	case current.Wire.Effort != s.Model.Wire.Effort:
		return "the reasoning effort changed"
	case current.Wire.LongCache != s.Model.Wire.LongCache:
		return "the cache's lifetime changed"
	case current.Wire.Blind != s.Model.Wire.Blind:
		return "images were switched on or off"
	case current.Wire != s.Model.Wire:
		return "the API or the form of tool calls changed"
	case current.TailForm != s.Model.TailForm:
		return "the tail's form changed"
	case current.Pointers != rules.Savings:
		return "context.savings changed"
	case !s.hasFixedTools(current):
		return "Transom's tools changed"
	}
	return state.EpochEnded
}

// observe begins an epoch if there is a reason, and records the tail.
func (s *Stage) observe(ctx context.Context, log Journal, reason string) error {
	if reason != "" {
		rules, err := s.World.Rules()
		if err != nil {
			return err
		}
		state := log.State()
		epoch := event.EpochStarted{
			Reason: reason, Endpoint: s.Model.Endpoint, Model: s.Model.Name, TailForm: s.Model.TailForm, Wire: s.Model.Wire,
			Window: state.Limits.Window, Pointers: rules.Savings, Modules: s.World.Modules(state), Tools: s.sendable(s.Tools.Opening(rules.Policy)),
		}
		if err := log.Append(epoch); err != nil {
			return err
		}
	}
	state := log.State()
	sections, err := s.World.Tail(ctx, state, s.budgetOf(state))
	if changed := state.TailChanges(sections); err == nil && len(changed) > 0 {
		return log.Append(event.TailObserved{Sections: changed})
	}
	return err
}

// restart begins a new epoch in the middle of a step.
func (a *Agent) restart(ctx context.Context, reason string) error {
	return a.observe(ctx, a.Log, reason)
}
