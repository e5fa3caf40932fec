// Package located reads JSON with comments, and YAML, into values that know their file and line, so that a fault can name both.
package located

import (
	"fmt"
	"strconv"
	"strings"
)

// maxDepth is the deepest nesting that is read.
const maxDepth = 64

// Fault is what is wrong with one entry of a file. Line is 0 if it concerns the whole file.
type Fault struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.File + ": " + f.Message
	}
	return f.File + ":" + strconv.Itoa(f.Line) + ": " + f.Message
}

// Kind is the type of a value.
type Kind int

// The kinds. The zero Value is Absent, as is a null.
const (
	Absent Kind = iota
	Text
	Number
	Boolean
	List
	Object
)

// Value is a piece of a file.
type Value struct {
	File string
	// Line is that of its name, if it has one.
	Line int
	// Name is set for a member of an object.
	Name string
	Kind Kind
	// Text is a text, or a number or a boolean as it was written.
	Text string
	// Items are those of a list, or an object's members, in the file's order.
	Items []Value
}

// Get returns the last member that has one of the names. Letter case, dashes and underscores don't count.
func (v Value) Get(names ...string) Value {
	found := Value{File: v.File, Line: v.Line}
	if v.Kind != Object {
		return found
	}
	for _, member := range v.Items {
		for _, name := range names {
			if plain(member.Name) == plain(name) {
				found = member
			}
		}
	}
	return found
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func plain(name string) string { return strings.ToLower(separators.Replace(name)) }

// IsScalar reports whether Text holds the value.
func (v Value) IsScalar() bool { return v.Kind == Text || v.Kind == Number || v.Kind == Boolean }

// IsTrue takes a boolean, quoted or not.
func (v Value) IsTrue() bool {
	text := strings.ToLower(strings.TrimSpace(v.Text))
	return text == "true" || text == "yes" || text == "on"
}

// Fault returns a fault at the value's line.
func (v Value) Fault(format string, arguments ...any) *Fault {
	return &Fault{File: v.File, Line: v.Line, Message: fmt.Sprintf(format, arguments...)}
}
