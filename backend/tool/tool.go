// Package tool is the contract between the agent and its tools. A tool first
// declares what a call would do, and acts only once the gate has agreed.
package tool

import (
	"context"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/sandbox"
)

// Tool is something that the model can call.
type Tool struct {
	Spec event.ToolSpec
	// Group is set for a deferred tool: the prefix names only its group, and search_tools finds it, also by the words in Hint.
	Group, Hint string
	// ReadOnly lets a call run in parallel with its read-only neighbours.
	ReadOnly bool
	// Delegates is set if a call only waits for a sub-agent. Those have a limit of their own on how many run at once.
	Delegates bool
	// Prepare checks a call and changes nothing. Its error goes to the model.
	Prepare func(ctx context.Context, session Session, arguments string) (Action, error)
}

// Action is a prepared call. Much time may pass before Run, while the user decides.
type Action struct {
	Intent event.Intent
	// Run's error goes to the model. When ctx ends, Run returns at once, with what it has.
	Run func(ctx context.Context) (Result, error)
	// Edit is set if the user may amend the call.
	Edit *Edit
}

// Edit is a file's text before and after a call. Amend prepares a call that leaves another text.
type Edit struct {
	Before, After string
	Amend         func(text string) (Action, error)
}

// Result is what a call produced: Content for the model, Display for the user.
type Result struct {
	Content string
	Display event.Display
	// Pictures are the bytes of image files. A model that can't see gets the text in them.
	Pictures []Picture
	// Failed marks a call that ran and did not succeed, such as a command that exits with 1.
	Failed bool
	// Pause ends the run once the result is stored.
	Pause *event.Problem
}

// Picture is an image in any format that is read, at any size.
type Picture struct {
	Name string
	Data []byte
}

// Limits say how much of the context a result may take.
type Limits struct {
	// ResultBytes is the most that a result should hold. It follows the model's window, from about 5,000 to 48,000.
	ResultBytes   int
	NotebookBytes int
	// SpillDir takes what does not fit. file_read may read it without asking; it may not exist yet.
	SpillDir string
	// PatchEcho is what a patch shows afterwards: "full", "hunk", or "auto" for the whole file only if it is small.
	PatchEcho string
	// Blind is set if the model can't see pictures.
	Blind bool
	// CacheDir takes what can be made again. Commands can't write there.
	CacheDir string
}

// Session is a call's view of the session in which it runs.
type Session interface {
	ID() string
	// CallID is that of the call, and Batch has the calls that run at the same time, itself included.
	CallID() string
	Batch() []event.ToolCall
	Limits() Limits
	// Policy is what the gate judges the call by.
	Policy() permission.Policy
	// Sandbox is what confines the call's commands, or nil.
	Sandbox() *sandbox.Policy
	// Record appends an event to the log.
	Record(event.Payload) error
	// SeenVersion returns the version in the last FileSeen event for path.
	SeenVersion(path string) (version string, seen bool)
	// BackUp stores a file's bytes before a write; existed is false for a new file.
	BackUp(path string, content []byte, existed bool) error
	// Output shows a piece of live output.
	Output(text string)
	// Progress says how far the call has come.
	Progress(text string)
	// Ask waits for the user's answer to a question.
	Ask(ctx context.Context, message string, options []string) (event.QuestionAnswered, error)
}
