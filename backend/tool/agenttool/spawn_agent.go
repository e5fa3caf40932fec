// Package agenttool is spawn_agent, with which a model hands work to a sub-agent.
package agenttool

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// Name is that of the tool.
const Name = "spawn_agent"

const (
	maxPromptBytes = 1 << 20
	maxQuotedBytes = 1000
)

//go:embed spawn_agent.md
var description string

// Args are a call's arguments.
type Args struct {
	Agent  string `json:"agent"`
	Prompt string `json:"prompt"`
	Resume string `json:"resume,omitempty" jsonschema:"An earlier one's id"`
}

// Request is a call, with the others of its reply that run at the same time.
type Request struct {
	Args
	CallID string
	Beside []Args
}

// Start runs a sub-agent to its end. The note tells the model what else came of it.
type Start func(ctx context.Context) (ended event.ChildEnded, note string, err error)

// Host checks a request, and returns the agent's own name.
type Host func(session tool.Session, request Request) (agent string, start Start, err error)

// New returns the tool. Naming completes its description.
func New(host Host) tool.Tool {
	spawn := tool.Define(Name, description, host.prepare).Parallel()
	spawn.Delegates = true
	return spawn
}

func (host Host) prepare(_ context.Context, caller tool.Session, args Args) (tool.Action, error) {
	switch args.Resume = strings.TrimSpace(args.Resume); {
	case strings.TrimSpace(args.Prompt) == "":
		return tool.Action{}, errors.New("the prompt is empty. Say what the sub-agent should do, with all that it needs to know")
	case len(args.Prompt) > maxPromptBytes:
		return tool.Action{}, fmt.Errorf("the prompt is over %d MB. Name the files to read instead of quoting them", maxPromptBytes>>20)
	}
	request := Request{Args: args, CallID: caller.CallID()}
	for _, call := range caller.Batch() {
		if other := (Args{}); call.Name == Name && call.ID != request.CallID && json.Unmarshal([]byte(call.Arguments), &other) == nil {
			request.Beside = append(request.Beside, other)
		}
	}
	agent, start, err := host(caller, request)
	if err != nil {
		return tool.Action{}, err
	}
	summary := fmt.Sprintf("Delegate to %s: %s", agent, session.TitleOf(args.Prompt))
	return tool.Action{
		// Each call of the sub-agent goes through the gate by itself.
		Intent: event.Intent{Effect: event.EffectNone, Summary: summary, Agent: agent},
		Run: func(ctx context.Context) (tool.Result, error) {
			ended, note, err := start(ctx)
			if err != nil {
				return tool.Result{}, err
			}
			result := tool.Result{Content: report(ended, note), Display: event.Display{Summary: summary}, Failed: ended.Status != event.StatusDone}
			if ended.Status == event.StatusNeedsInput {
				result.Pause = pause(agent, ended)
			}
			return result, nil
		},
	}, nil
}

// report puts the id first, where it outlasts the cutting of a long summary.
func report(ended event.ChildEnded, note string) string {
	lines := []string{fmt.Sprintf("[Sub-agent %s %s]", ended.Child, standing(ended))}
	if note != "" {
		lines = append(lines, note)
	}
	switch text := strings.TrimSpace(ended.Text); {
	case text != "" && ended.Status != event.StatusDone:
		lines = append(lines, "Its last words: "+text)
	case text != "":
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}

func standing(ended event.ChildEnded) string {
	cause := ""
	if ended.Problem != nil {
		cause = " " + ended.Problem.Cause
	}
	switch ended.Status {
	case event.StatusDone:
		return "is done."
	case event.StatusCancelled:
		return "did not finish (cancelled): the user stopped it. Don't start it again unless they ask."
	case event.StatusNeedsInput:
		return "did not finish (needs_input)." + cause + " Once the user has answered, resume it, and pass on what they said."
	}
	return fmt.Sprintf("did not finish (%s).%s", ended.Status, cause)
}

func pause(agent string, ended event.ChildEnded) *event.Problem {
	if ended.Problem == nil {
		return nil
	}
	problem := *ended.Problem
	problem.Cause = fmt.Sprintf("The sub-agent %s has paused. %s", agent, problem.Cause)
	if ended.Text != "" { // its question, if it has one
		problem.Cause = fmt.Sprintf("%s Its last words: %s", problem.Cause, textfile.Shorten(session.OneLine(ended.Text), maxQuotedBytes))
	}
	return &problem
}
