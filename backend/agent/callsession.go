package agent

import (
	"cmp"
	"context"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/sandbox"
	"transom/backend/session"
	"transom/backend/tool"
)

var errNobodyToAsk error = &event.Problem{
	Code:   event.ProblemNeedsUser,
	Cause:  "The agent has a question for you.",
	Remedy: "Resume the session with your answer as the message.",
}

// callSession is the tool.Session of one call.
type callSession struct {
	agent  *Agent
	callID string
	limits tool.Limits
	rules  Rules
	batch  []event.ToolCall
}

func (s callSession) ID() string { return s.agent.Log.ID() }

func (s callSession) CallID() string { return s.callID }

func (s callSession) Batch() []event.ToolCall { return s.batch }

func (s callSession) Limits() tool.Limits {
	s.limits.Blind, s.limits.CacheDir = s.agent.Model.Wire.Blind, s.agent.Store.CacheDir()
	return s.limits
}

func (s callSession) Policy() permission.Policy { return s.rules.Policy }

func (s callSession) Sandbox() *sandbox.Policy { return s.rules.Sandbox() }

func (s callSession) Record(payload event.Payload) error { return s.agent.Log.Append(payload) }

func (s callSession) SeenVersion(path string) (string, bool) { return s.agent.Log.SeenVersion(path) }

func (s callSession) Output(text string) {
	s.agent.Live(event.Delta{Session: s.ID(), Kind: event.DeltaOutput, CallID: s.callID, Text: text})
}

func (s callSession) Progress(text string) {
	s.agent.Live(event.Delta{Session: s.ID(), Kind: event.DeltaProgress, CallID: s.callID, Text: text})
}

func (s callSession) BackUp(path string, content []byte, existed bool) (err error) {
	edit := event.EditStarted{CallID: s.callID, Path: path}
	if existed {
		if edit.Before, err = s.agent.Store.PutBlob(content); err != nil {
			return session.StorageProblem(s.agent.Store, err)
		}
	}
	return s.Record(edit)
}

func (s callSession) Compress(ctx context.Context, detailed, brief string, keepFiles []string) (string, error) {
	return s.agent.compress(ctx, detailed, brief, keepFiles)
}

func (s callSession) Ask(ctx context.Context, message string, options []string) (answer event.QuestionAnswered, err error) {
	rules := s.rules
	question := event.QuestionAsked{CallID: s.callID, Message: message, Options: options, TimeoutMs: rules.QuestionTimeout.Milliseconds()}
	if rules.QuestionTimeout == 0 {
		if s.agent.Unattended {
			return answer, cmp.Or(s.Record(question), errNobodyToAsk)
		}
		return session.Await[event.QuestionAnswered](ctx, s.agent.Log, s.callID, question)
	}

	patience, cancel := context.WithTimeout(ctx, rules.QuestionTimeout)
	defer cancel()
	answer, err = session.Await[event.QuestionAnswered](patience, s.agent.Log, s.callID, question)
	if err != nil && ctx.Err() == nil && patience.Err() != nil {
		answer = event.QuestionAnswered{CallID: s.callID, TimedOut: true}
		return answer, s.Record(answer)
	}
	return answer, err
}
