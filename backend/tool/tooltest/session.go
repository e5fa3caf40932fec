// Package tooltest runs a tool outside an agent, for that tool's tests.
package tooltest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/sandbox"
	"transom/backend/tool"
)

// Session is a tool.Session that keeps what a tool tells it. Its zero value is ready.
type Session struct {
	Name string
	// Allowed is what Limits returns; a size of 0 stands for that of a large window.
	Allowed tool.Limits
	// Permissions and Confined are what Policy and Sandbox return.
	Permissions permission.Policy
	Confined    *sandbox.Policy

	mu      sync.Mutex
	events  []event.Payload
	backups map[string][]byte
	output  strings.Builder
}

// Call prepares and runs a call whose arguments are args as JSON.
func (s *Session) Call(ctx context.Context, t tool.Tool, args map[string]any) (tool.Result, error) {
	action, err := s.Prepare(ctx, t, args)
	if err != nil {
		return tool.Result{}, err
	}
	return action.Run(ctx)
}

// Prepare prepares a call whose arguments are args as JSON.
func (s *Session) Prepare(ctx context.Context, t tool.Tool, args map[string]any) (tool.Action, error) {
	arguments, err := json.Marshal(args)
	if err != nil {
		return tool.Action{}, err
	}
	return t.Prepare(ctx, s, string(arguments))
}

// ID returns Name.
func (s *Session) ID() string { return s.Name }

// CallID is always the same.
func (s *Session) CallID() string { return "call" }

// Batch is empty.
func (s *Session) Batch() []event.ToolCall { return nil }

// Limits returns Allowed.
func (s *Session) Limits() tool.Limits {
	limits := s.Allowed
	limits.ResultBytes = cmp.Or(limits.ResultBytes, 48_000)
	limits.NotebookBytes = cmp.Or(limits.NotebookBytes, 16_000)
	return limits
}

// Policy returns Permissions.
func (s *Session) Policy() permission.Policy { return s.Permissions }

// Progress is kept as a line of output.
func (s *Session) Progress(text string) { s.Output(text + "\n") }

// Sandbox returns Confined.
func (s *Session) Sandbox() *sandbox.Policy { return s.Confined }

// Record keeps the payload for Events.
func (s *Session) Record(payload event.Payload) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = append(s.events, payload)
	return nil
}

// Events returns what was recorded.
func (s *Session) Events() []event.Payload {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events)
}

// SeenVersion looks through what was recorded.
func (s *Session) SeenVersion(path string) (string, bool) {
	for _, payload := range slices.Backward(s.Events()) {
		if seen, ok := payload.(event.FileSeen); ok && seen.Path == path {
			return seen.Version, true
		}
	}
	return "", false
}

// BackUp keeps the content for Backup.
func (s *Session) BackUp(path string, content []byte, _ bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.backups == nil {
		s.backups = map[string][]byte{}
	}
	s.backups[path] = content
	return nil
}

// Backup returns the last bytes backed up for path.
func (s *Session) Backup(path string) (content []byte, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	content, found = s.backups[path]
	return content, found
}

// Output keeps the text for LiveOutput.
func (s *Session) Output(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output.WriteString(text)
}

// LiveOutput returns all output so far.
func (s *Session) LiveOutput() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

// Ask fails, since there is no user.
func (s *Session) Ask(context.Context, string, []string) (event.QuestionAnswered, error) {
	return event.QuestionAnswered{}, errors.New("there is no user to ask")
}
