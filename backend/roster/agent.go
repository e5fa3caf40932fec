// Package roster finds and reads the definitions of sub-agents, and the routes that choose their models.
package roster

import (
	"cmp"
	"path/filepath"
	"strings"

	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/skill"
	"transom/backend/workspace"
)

const (
	maxFileBytes        = 128 << 10
	maxDescriptionBytes = 400
	maxModelBytes       = 300
	maxEntries          = 200
)

// Scope says whose an agent is.
type Scope string

// The scopes.
const (
	BuiltIn   Scope = "built-in"
	OfUser    Scope = "user"
	OfProject Scope = "project"
)

// Agent is a role for a sub-agent. Its slices are shared, and never changed.
type Agent struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Prompt      string `json:"prompt"`
	// Tools, unless empty, are the only ones that it has, and it never has those in Withheld. An entry may end in *, or be a rule.
	Tools    []string `json:"tools,omitempty"`
	Withheld []string `json:"withheld,omitempty"`
	// Mode, unless empty, is the most permission that it gets.
	Mode permission.Mode `json:"mode,omitempty"`
	// Model is the one that its file asks for, which may be an alias. Routes.Choose has the last word.
	Model string `json:"model,omitempty"`
	// Tags say what its work is always about, for the routes.
	Tags  []string `json:"tags,omitempty"`
	Scope Scope    `json:"scope"`
	// Path is relative to the project, or else absolute. A built-in agent has none.
	Path string `json:"path,omitempty"`
	// Ignored is what its file says that has no effect here.
	Ignored []string `json:"ignored,omitempty"`

	// file is the real path, and version is the hash of its text.
	file, version string
}

// known are the fields that are read. The last few only decorate an agent in other programs.
var known = []string{"name", "description", "tools", "allowed-tools", "disallowedTools", "model", "permissionMode", "tags", "color", "version", "author"}

// parse fills in all but where the agent lies. One that is broken is left with its name.
func (a *Agent) parse(text string) *located.Fault {
	a.version = workspace.Version([]byte(text))
	front, body, fault := skill.Markdown(a.Path, text)
	if fault != nil {
		return fault
	}
	name, description := front.Get("name"), front.Get("description")
	for _, field := range []located.Value{name, description, front.Get("model"), front.Get("permissionMode")} {
		if field.Kind == located.List || field.Kind == located.Object {
			return field.Fault("%s must be a text. Put it in quotes.", field.Name)
		}
	}
	a.Name = cmp.Or(asName(name.Text), a.Name)
	switch {
	case !skill.IsName(a.Name):
		return name.Fault("An agent's name has only letters, digits and dashes, as in “name: test-writer”.")
	case body == "" && strings.TrimSpace(description.Text) == "":
		return &located.Fault{File: a.Path, Line: 1, Message: "It has no instructions. Write them below the front matter."}
	}
	a.Prompt = cmp.Or(body, strings.TrimSpace(description.Text))
	first, _, _ := strings.Cut(body, "\n")
	// Claude Code writes examples after a description, at a length that no prefix should pay for.
	summary, _, _ := strings.Cut(strings.ReplaceAll(description.Text, `\n`, " "), "<example>")
	summary = strings.TrimSuffix(strings.TrimSpace(summary), "Examples:")
	a.Description = skill.OneLine(cmp.Or(summary, strings.TrimLeft(first, "# ")), maxDescriptionBytes)
	for _, field := range front.Items {
		alone := located.Value{Kind: located.Object, Items: []located.Value{field}}
		if field.Kind != located.Absent && alone.Get(known...).Kind == located.Absent {
			a.Ignored = append(a.Ignored, skill.OneLine(field.Name, 60))
		}
	}
	return cmp.Or(a.readMode(front.Get("permissionMode")), a.readTools(front), a.readModel(front.Get("model")), a.readTags(front.Get("tags")))
}

func asName(text string) string { return strings.Join(strings.Fields(text), "-") }

func nameOfFile(path string) string {
	return asName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// modes has Claude Code's names too. Those that would lift a limit set none.
var modes = map[string]permission.Mode{
	"": "", "inherit": "", "default": "", "auto": "", "bypasspermissions": "",
	"readonly": permission.ReadOnly, "plan": permission.ReadOnly,
	"ask": permission.Ask, "dontask": permission.Ask,
	"edits": permission.Edits, "acceptedits": permission.Edits,
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func (a *Agent) readMode(value located.Value) *located.Fault {
	mode, found := modes[separators.Replace(strings.ToLower(value.Text))]
	if !found {
		return value.Fault("%s must be read-only, ask, edits or auto.", value.Name)
	}
	a.Mode = mode
	return nil
}

func (a *Agent) readModel(value located.Value) *located.Fault {
	model := strings.TrimSpace(value.Text)
	if model == "" || strings.EqualFold(model, inherit) {
		return nil
	}
	if err := checkModel(model); err != nil {
		return value.Fault("%v", err)
	}
	a.Model = model
	return nil
}

func (a *Agent) readTags(value located.Value) *located.Fault {
	a.Tags = skill.Entries(value)
	if value.Kind == located.Object || len(a.Tags) > maxEntries {
		return value.Fault("%s must be a list of at most %d words.", value.Name, maxEntries)
	}
	return nil
}
