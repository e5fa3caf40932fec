// Package skill finds and reads skills and Markdown commands, and fills in their arguments.
package skill

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxFileBytes        = 256 << 10
	maxNameBytes        = 128
	maxDescriptionBytes = 1536
	maxHintBytes        = 200
	maxCommands         = 20
)

// Skill is a SKILL.md or a command's file. It is never changed once it is read.
type Skill struct {
	// SkillLoaded has the terms as they are written, before any placeholder is filled.
	event.SkillLoaded
	// Alias is a second name: a skill's folder, or a command without its subfolders.
	Alias             string
	Description, Hint string
	Body              string
	ByAgent, ByUser   bool
	// Ignored are the entries of allowed-tools that are no rules here.
	Ignored []string
	// Version is the hash of its text.
	Version string
	// Fault is set if it is broken, and then it has little but its names.
	Fault *located.Fault

	// file is the real path, and parameters are the names of its arguments.
	file       string
	parameters []string
}

// Same reports whether both are one file with one text.
func (s *Skill) Same(other *Skill) bool {
	return s.Path == other.Path && s.Dir == other.Dir && s.Version == other.Version
}

// parse fills in all but where the skill lies.
func (s *Skill) parse(text string) *located.Fault {
	s.Version = workspace.Version([]byte(text))
	header, body, fault := splitFrontMatter(s.Path, text)
	if fault != nil {
		return fault
	}
	front, fault := parseFrontMatter(s.Path, header)
	if fault != nil {
		return fault
	}
	s.Body = strings.TrimSpace(body)
	if name := strings.TrimSpace(front.Get("name").Text); s.Kind == event.SkillFolder && IsName(name) {
		s.Name = name
	}
	description := front.Get("description")
	switch {
	case description.Kind == located.Object:
		return description.Fault("The description must be a text. Put it in quotes.")
	case !IsName(s.Name):
		return &located.Fault{File: s.Path, Message: "Its name can't follow a slash. Rename it with letters, digits and dashes."}
	case s.Body == "" && description.Text == "":
		return &located.Fault{File: s.Path, Line: 1, Message: "It has no instructions. Write them below the front matter."}
	}
	s.Description = OneLine(cmp.Or(description.Text, firstLine(s.Body))+" "+front.Get("when-to-use").Text, maxDescriptionBytes)
	s.Body = cmp.Or(s.Body, description.Text)
	s.parameters = slices.DeleteFunc(Entries(front.Get("arguments")), func(name string) bool { return !parameterName().MatchString(name) })
	s.Hint = OneLine(cmp.Or(hintOf(front.Get("argument-hint")), bracketed(s.parameters)), maxHintBytes)
	s.ByAgent = s.Kind == event.SkillFolder && !front.Get("disable-model-invocation").IsTrue()
	invocable := front.Get("user-invocable")
	s.ByUser = invocable.Kind == located.Absent || invocable.IsTrue()
	for _, piece := range pieces(s.Body) {
		if piece.isCommand {
			s.Commands = append(s.Commands, piece.text)
		}
	}
	if len(s.Commands) > maxCommands {
		return front.Fault("It has over %d commands to run. Put them in a script.", maxCommands)
	}
	return s.readTerms(front, header)
}

// IsName reports whether a text is one short word, fit for a command or a prompt.
func IsName(name string) bool {
	return name != "" && len(name) <= maxNameBytes && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && !strings.ContainsRune("-_.:+", r)
	})
}

func firstLine(body string) string {
	line, _, _ := strings.Cut(body, "\n")
	return textfile.Shorten(strings.TrimLeft(line, "# "), maxHintBytes)
}

// OneLine makes a text one line of at most so many bytes.
func OneLine(text string, most int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return textfile.Shorten(strings.Join(words, " "), most)
}

// hintOf takes [file] for what its writer meant, which to YAML is a list.
func hintOf(value located.Value) string {
	if value.Kind != located.List {
		return value.Text
	}
	names := make([]string, len(value.Items))
	for i, item := range value.Items {
		if names[i] = item.Text; item.Kind == located.Object && len(item.Items) > 0 {
			names[i] = item.Items[0].Name + ": " + item.Items[0].Text
		}
	}
	return bracketed(names)
}

func bracketed(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "[" + strings.Join(names, "] [") + "]"
}
