// Package knowledge keeps a project's tasks, rules and components as JSON under .transom/knowledge.
//
// People edit these files too. One that is invalid is reported by file, line and field, and is never written to.
package knowledge

import (
	"errors"
	"strconv"
)

const (
	// Folder is from the project's root.
	Folder = ".transom/knowledge"
	// Format is the version that is written, and the newest that is read.
	Format = 1

	maxFileBytes  = 1 << 20
	maxLineRunes  = 300
	maxShortRunes = 2000
	maxTextRunes  = 100_000
	maxListItems  = 5000
	maxSteps      = 200
	// maxEntries bounds the tasks, the rules and the components, each.
	maxEntries = 2000
)

var (
	ErrNotFound = errors.New("not found")
	// ErrStale refuses a change that was made to an older revision of a file.
	ErrStale = errors.New("changed since it was read")
	// ErrNotApproved is also the error for a plan that changed after its approval.
	ErrNotApproved = errors.New("not approved")
)

// explained is a sentence for people that errors.Is takes for its cause.
type explained struct {
	text  string
	cause error
}

func (e explained) Error() string { return e.text }
func (e explained) Unwrap() error { return e.cause }

// Stamp is in every file's type, and in no file.
type Stamp struct {
	// Revision names the content that was read. A change that leaves an older one here fails with ErrStale; an empty one is not checked.
	Revision string `json:"revision,omitempty"`
}

// NoFile is the revision of a file that is not there.
const NoFile = "none"

func (s *Stamp) stamp() *Stamp { return s }

// KnowledgeFault is what is wrong with a file, or with a value that was to be written to it.
type KnowledgeFault struct {
	// File is from the project's root. It is empty for a value that was refused.
	File string `json:"file"`
	// Line is 0 if no one line is at fault.
	Line int `json:"line"`
	// Field is a path such as steps[1].dependsOn[0].
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (f *KnowledgeFault) Error() string {
	text := f.Message
	if f.Field != "" {
		text = f.Field + ": " + text
	}
	switch {
	case f.File == "":
		return text
	case f.Line == 0:
		return f.File + ": " + text
	}
	return f.File + ":" + strconv.Itoa(f.Line) + ": " + text
}

// ActorKind says who changed a file.
type ActorKind string

const (
	ByUser  ActorKind = "user"
	ByAgent ActorKind = "agent"
	// ByTransom is Transom itself, as it carries out a plan.
	ByTransom ActorKind = "transom"
	// ByOutside is an editor, git or any other program.
	ByOutside ActorKind = "outside"
)

func (ActorKind) choices() []string { return names(ByUser, ByAgent, ByTransom, ByOutside) }

// Actor is who makes a change. Only the user approves a plan or activates a rule.
type Actor struct {
	Kind    ActorKind
	Session string
}

// User is the person at the window or the command line.
var User = Actor{Kind: ByUser}

// Agent is the model of a session.
func Agent(session string) Actor { return Actor{Kind: ByAgent, Session: session} }

// Transom is the code that conducts a session's run.
func Transom(session string) Actor { return Actor{Kind: ByTransom, Session: session} }

func names[Name ~string](values ...Name) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}
