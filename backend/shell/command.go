package shell

import (
	"strings"

	"transom/backend/sandbox"
	"transom/backend/tool"
)

const titleLength = 60 // characters

// Command is a command line and the absolute folder in which it starts.
type Command struct {
	Line string
	Dir  string
	// Env has NAME=value for each variable to add.
	Env []string
	// Limits bound each report's Plain, which is at most 16 KB, and say where a longer output is saved.
	Limits tool.Limits
	// Sandbox confines the command, unless it is nil.
	Sandbox *sandbox.Policy
}

// Title returns the start of the command, on one line.
func (c Command) Title() string {
	first, _, more := strings.Cut(strings.TrimSpace(c.Line), "\n")
	title := []rune(strings.Join(strings.Fields(plainText(first)), " "))
	if more || len(title) > titleLength {
		return string(title[:min(len(title), titleLength)]) + "…"
	}
	return string(title)
}

// State says whether a command has ended, and why.
type State int

// The states of a command.
const (
	Running State = iota
	Exited
	TimedOut
	Stopped
)

// Report is a command's state, with what it printed since the last report.
type Report struct {
	State State
	// ExitCode is set once the command has ended. A signal gives 128 plus its number.
	ExitCode int
	// Plain is the output without escape codes, or its preview, and Colored the output with them.
	Plain, Colored string
	// Strays is true if the command exited and left processes behind, which were killed.
	Strays bool
}
