package hook

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"transom/backend/event"
)

// Call is a prepared call in the project at Root.
type Call struct {
	event.ToolCall
	Intent event.Intent
	Root   string
}

// view is a call as one hook sees it: under one name, with Claude Code's arguments beside Transom's.
type view struct {
	name  string
	input map[string]any
	// part is the file, where a patch is shown one file at a time.
	part string
}

// dialect is Claude Code's names for a tool, the usual one first, and its names for our arguments.
type dialect struct {
	names     []string
	arguments map[string]string
}

// standsForCommand is true of a tool such as git_commit, which a guard on commands must see too.
func (c *Call) standsForCommand() bool { return c.Name != "shell" && c.Intent.Command != "" }

func (c *Call) dialect(input map[string]any) (dialect, bool) {
	if c.Name == "search" && cmp.Or(input["pattern"], "") == "" {
		return dialect{[]string{"Glob"}, map[string]string{"pattern": "glob"}}, true
	}
	if c.standsForCommand() {
		return dialect{names: []string{"Bash", "shell"}}, true
	}
	found, known := map[string]dialect{
		"shell":         {[]string{"Bash"}, map[string]string{"run_in_background": "background"}},
		"file_read":     {[]string{"Read"}, map[string]string{"file_path": "path"}},
		"file_write":    {[]string{"Write"}, map[string]string{"file_path": "path"}},
		"file_patch":    {[]string{"Edit", "MultiEdit"}, map[string]string{"file_path": "path", "old_string": "search", "new_string": "replace", "replace_all": "all"}},
		"search":        {[]string{"Grep"}, map[string]string{"-i": "ignore_case", "-C": "context", "head_limit": "limit"}},
		"dir_list":      {names: []string{"LS"}},
		"web_fetch":     {names: []string{"WebFetch"}},
		"web_search":    {names: []string{"WebSearch"}},
		"notebook_edit": {[]string{"NotebookEdit"}, map[string]string{"notebook_path": "path"}},
		"spawn_agent":   {[]string{"Task", "Agent"}, map[string]string{"subagent_type": "agent"}},
		"skill":         {[]string{"Skill"}, map[string]string{"skill": "name", "args": "arguments"}},
	}[c.Name]
	return found, known
}

// decoded also takes JSON inside a text, as the tools do.
func decoded[Value any](written any) (value Value) {
	if text, quoted := written.(string); quoted {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&value) // the tool has checked it
		return value
	}
	value, _ = written.(Value)
	return value
}

func (c *Call) arguments() map[string]any {
	arguments := map[string]any{}
	maps.Copy(arguments, decoded[map[string]any](c.Arguments))
	return arguments
}

func (c *Call) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(c.Root, name)
}

// viewsFor speaks Claude Code's language, unless the hook's matcher names only Transom's tool.
func (c *Call) viewsFor(h Hook) []view {
	if c.Name == "apply_patch" {
		return c.patchViews(h)
	}
	input := c.arguments()
	foreign, _ := c.dialect(input)
	names := slices.Concat(foreign.names, []string{c.Name})
	at := slices.IndexFunc(names, h.fits)
	if at < 0 {
		return nil
	}
	for theirs, ours := range foreign.arguments {
		if ours == "path" {
			input[theirs] = c.absolute(c.Intent.Path)
		} else if value, given := input[ours]; given {
			input[theirs] = value
		}
	}
	if c.standsForCommand() {
		input["command"] = c.Intent.Command
	}
	switch names[at] {
	case "Bash":
		if seconds, err := decoded[json.Number](input["timeout"]).Float64(); err == nil {
			input["timeout"] = json.Number(strconv.FormatFloat(seconds*1000, 'f', -1, 64))
		}
	case "Grep", "Glob", "LS":
		input["path"] = c.absolute(c.Intent.Path)
	case "Edit", "MultiEdit", "file_patch":
		spellEdits(input)
	}
	return []view{{name: names[at], input: input}}
}

// spellEdits gives every patch both forms, a list and one pair of texts, so that a guard which knows one sees it all.
func spellEdits(input map[string]any) {
	written := decoded[[]any](input["edits"])
	if len(written) == 0 {
		written = []any{input}
	}
	var edits []any
	var before, after []string
	for _, item := range written {
		edit := decoded[map[string]any](item)
		search, _ := edit["search"].(string)
		replace, _ := edit["replace"].(string)
		spelt := map[string]any{"search": search, "old_string": search, "replace": replace, "new_string": replace, "replace_all": cmp.Or(edit["all"], any(false))}
		if line, given := edit["start_line"]; given {
			spelt["start_line"] = line
		}
		edits, before, after = append(edits, spelt), append(before, search), append(after, replace)
	}
	input["edits"], input["old_string"], input["new_string"] = edits, strings.Join(before, "\n"), strings.Join(after, "\n")
}

// patchViews shows each file of an apply_patch as a Write or an Edit of its own.
func (c *Call) patchViews(h Hook) (views []view) {
	for _, part := range c.Intent.Each() {
		input, names := c.arguments(), []string{"Edit", "MultiEdit", "Write", "file_patch", "file_write", c.Name}
		change := *cmp.Or(part.Diff, &event.Diff{})
		input["path"], input["file_path"] = part.Path, c.absolute(part.Path)
		input["search"], input["replace"] = linesOf(change, "-"), linesOf(change, "+")
		input["content"] = input["replace"]
		if spellEdits(input); change.Created {
			names[0], names[2], names[3], names[4] = "Write", "Edit", "file_write", "file_patch"
		}
		if at := slices.IndexFunc(names, h.fits); at >= 0 {
			views = append(views, view{name: names[at], input: input, part: part.Path})
		}
	}
	return views
}

func linesOf(change event.Diff, mark string) string {
	var text strings.Builder
	for line := range strings.Lines(change.Unified) {
		if rest, marked := strings.CutPrefix(line, mark); marked {
			text.WriteString(rest)
		}
	}
	return text.String()
}

// encode leaves <, > and & as they are, since scripts also search their input with grep.
func encode(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSpace(text.String()), err
}
