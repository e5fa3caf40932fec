package scaffold

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"transom/backend/workspace"
)

const (
	maxSurveyed  = 100
	maxListed    = 20
	maxSubfolder = 8
	maxCommands  = 20
)

// generated are folders that hold no work of the project's own, even where nothing ignores them.
var generated = []string{"node_modules", "vendor", "third_party", "target", "dist", "venv", "__pycache__", "testdata"}

var languageOf = map[string]string{
	".go": "Go", ".py": "Python", ".js": "JavaScript", ".ts": "TypeScript", ".rs": "Rust", ".java": "Java", ".kt": "Kotlin",
	".c": "C", ".cc": "C++", ".cpp": "C++", ".cs": "C#", ".rb": "Ruby", ".php": "PHP", ".swift": "Swift", ".lua": "Lua", ".r": "R",
}

// findings are the project's root and the folders directly in it.
type findings struct {
	top      *folder
	children []*folder
	// unlisted counts the folders beyond maxSurveyed.
	unlisted int
}

func survey(top *folder) findings {
	found := findings{top: top}
	top.detect(top)
	names := top.subfolders()
	found.unlisted = max(len(names)-maxSurveyed, 0)
	for _, name := range names[:len(names)-found.unlisted] {
		if child, err := openFolder(top.project, name); err == nil {
			child.detect(top)
			// A member of the root's build, such as a crate or a Maven module, has no commands of its own.
			if slices.ContainsFunc(child.stack, func(tool string) bool { return buildsMembers(tool) && slices.Contains(top.stack, tool) }) {
				child.commands = nil
			}
			found.children = append(found.children, child)
		}
	}
	if len(found.stack()) == 0 {
		for _, part := range found.all() {
			part.guessLanguages()
		}
	}
	return found
}

func buildsMembers(tool string) bool {
	return slices.Contains([]string{"Cargo", "Maven", "Gradle", "CMake", "Meson", ".NET"}, tool)
}

func (f *folder) guessLanguages() {
	for _, entry := range f.entries {
		if language := languageOf[strings.ToLower(path.Ext(entry.Name))]; language != "" && !entry.IsDir && !entry.Ignored {
			f.uses(language)
		}
	}
}

// subfolders leaves out the names that would not stay text inside a code span.
func (f *folder) subfolders() (names []string) {
	for _, entry := range f.entries {
		plain := workspace.QuoteName(entry.Name) == entry.Name && !strings.Contains(entry.Name, "`")
		if plain && entry.IsDir && !entry.Ignored && !entry.Symlink && entry.Name[0] != '.' && !slices.Contains(generated, entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (s findings) all() []*folder { return append([]*folder{s.top}, s.children...) }

func (s findings) stack() []string {
	var whole folder
	for _, part := range s.all() {
		for _, name := range part.stack {
			whole.uses(name)
		}
	}
	return whole.stack
}

func (s findings) commands() (lines []string) {
	for _, part := range s.all() {
		place := ""
		if part != s.top {
			place = fmt.Sprintf(" in `%s/`", part.name)
		}
		for _, c := range part.commands {
			lines = append(lines, fmt.Sprintf("- %s: `%s`%s", c.purpose, c.line, place))
		}
	}
	return lines[:min(len(lines), maxCommands)]
}

func (s findings) layout() (lines []string) {
	listed := s.children[:min(len(s.children), maxListed)]
	for _, child := range listed {
		line := fmt.Sprintf("- `%s/`", child.name)
		if len(child.stack) > 0 {
			line += " (" + child.stack[0] + ")"
		}
		if names := child.subfolders(); len(names) > 0 {
			line += ": `" + strings.Join(names[:min(len(names), maxSubfolder)], "/`, `") + "/`"
			if len(names) > maxSubfolder {
				line += fmt.Sprintf(" and %d more", len(names)-maxSubfolder)
			}
		}
		lines = append(lines, line)
	}
	if more := len(s.children) - len(listed) + s.unlisted; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more folders", more))
	}
	return lines
}

func (s findings) markdown() string {
	text := "# Project instructions\n"
	section := func(title string, lines ...string) {
		if len(lines) > 0 {
			text += "\n## " + title + "\n\n" + strings.Join(lines, "\n") + "\n"
		}
	}
	if stack := s.stack(); len(stack) > 0 {
		section("Stack", strings.Join(stack, ", "))
	}
	section("Commands", s.commands()...)
	section("Layout", s.layout()...)
	section("Conventions", "<!-- Add what the code does not show: rules, traps, what to leave alone. -->")
	return text
}

func (s findings) report() []string {
	lines := []string{"Wrote " + instructionsName + ". Read it over, and add your own conventions."}
	if stack := s.stack(); len(stack) > 0 {
		lines = append(lines, "Found: "+strings.Join(stack, ", ")+".")
	}
	if commands := s.commands(); len(commands) > 0 {
		lines = append(append(lines, "Commands, none of which was run:"), commands...)
	} else {
		lines = append(lines, "Found no build or test commands; add them to the file.")
	}
	for _, part := range s.all() {
		lines = append(lines, part.problems...)
	}
	return lines
}
