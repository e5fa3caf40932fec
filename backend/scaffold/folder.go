package scaffold

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"transom/backend/workspace"
)

const maxManifestBytes = 1 << 20

// folder is a part of the project, and what was found in it. Findings are fixed words
// that a manifest only selects, so a manifest's own text never reaches TRANSOM.md.
type folder struct {
	project *workspace.Workspace
	name    string
	entries []workspace.Entry

	stack    []string
	commands []command
	problems []string
}

type command struct{ purpose, line string }

func openFolder(project *workspace.Workspace, name string) (*folder, error) {
	entries, err := project.List(name)
	return &folder{project: project, name: name, entries: entries}, err
}

// all returns the entries that match, in any letter case, each pattern in turn.
func (f *folder) all(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		for _, entry := range f.entries {
			if matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(entry.Name)); matched {
				names = append(names, entry.Name)
			}
		}
	}
	return names
}

func (f *folder) find(patterns ...string) string {
	if names := f.all(patterns...); len(names) > 0 {
		return names[0]
	}
	return ""
}

func (f *folder) has(patterns ...string) bool { return f.find(patterns...) != "" }

// read returns the text of the first file that matches, or "".
func (f *folder) read(patterns ...string) string {
	name := f.find(patterns...)
	if name == "" {
		return ""
	}
	file, err := f.project.Resolve(path.Join(f.name, name))
	if err != nil || file.Outside {
		f.unreadable(name, "it leads to no file in the project")
		return ""
	}
	text, err := file.ReadText()
	if err != nil || len(text.Text) > maxManifestBytes {
		f.unreadable(name, "it is not a readable text file of at most 1 MB")
		return ""
	}
	return text.Text
}

// readCode is read without the comments that the expression matches.
func (f *folder) readCode(comments string, patterns ...string) string {
	return regexp.MustCompile(comments).ReplaceAllString(f.read(patterns...), "")
}

const (
	hashComments  = `(?m)(^|[ \t])#.*`
	slashComments = `(?m)(^|[ \t])(//.*|/\*(?s:.*?)\*/)`
	xmlComments   = `(?s)<!--.*?-->`
)

// readJSON allows comments and trailing commas. A field of the wrong type is left empty.
func (f *folder) readJSON(name string, into any) {
	text := f.read(name)
	if strings.TrimSpace(text) == "" {
		return
	}
	const maxContainers = 10_000 // the parser recurses
	if strings.Count(text, "[")+strings.Count(text, "{") > maxContainers {
		f.unreadable(name, "it has too many objects and arrays")
		return
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		f.unreadable(name, "it is not valid JSON")
		return
	}
	_ = json.Unmarshal(standard, into)
}

func (f *folder) unreadable(name, reason string) {
	f.problems = append(f.problems, fmt.Sprintf("%s was not read: %s.", workspace.QuoteName(path.Join(f.name, name)), reason))
}

func (f *folder) uses(name string) {
	if !slices.Contains(f.stack, name) {
		f.stack = append(f.stack, name)
	}
}

// usesNamed takes entries of the form "Label" or "Label=dependency", and notes those that text names as a whole word.
func (f *folder) usesNamed(text string, known ...string) {
	for _, entry := range known {
		label, dependency, renamed := strings.Cut(entry, "=")
		if !renamed {
			dependency = label
		}
		if names(text, dependency) {
			f.uses(label)
		}
	}
}

func names(text, word string) bool {
	return regexp.MustCompile(`(?i)(^|[^\w@/-])` + regexp.QuoteMeta(word) + `($|[^\w-])`).MatchString(text)
}

func (f *folder) offer(purpose, line string) { f.offerIf(true, purpose, line) }

func (f *folder) offerIf(evidence bool, purpose, line string) {
	if evidence {
		f.commands = append(f.commands, command{purpose, line})
	}
}

// tasks are the names of targets and scripts that check a project, with their purposes.
var tasks = []struct{ name, purpose string }{
	{"build", "Build"}, {"test", "Test"}, {"tests", "Test"}, {"test:unit", "Test"}, {"test:e2e", "End-to-end tests"},
	{"lint", "Lint"}, {"vet", "Lint"}, {"check", "Check"}, {"typecheck", "Type check"}, {"type-check", "Type check"},
	{"format", "Format"}, {"fmt", "Format"},
}

func (f *folder) offerTasks(runner string, defined func(name string) bool) {
	for _, task := range tasks {
		f.offerIf(defined(task.name), task.purpose, runner+" "+task.name)
	}
}

// detect runs every detector. A task runner's command stands for the whole folder, so
// it hides the languages' own commands of that purpose; those don't hide each other.
func (f *folder) detect(top *folder) {
	detectRunners(f)
	ofRunners := slices.Clone(f.commands)
	f.commands = nil
	detectNode(f, top)
	for _, detect := range []func(*folder){
		detectDeno, detectPython, detectRuby, detectPHP, detectGo, detectRust,
		detectMaven, detectGradle, detectDotNet, detectNative, detectOthers,
	} {
		detect(f)
	}
	f.commands = slices.Concat(ofRunners, slices.DeleteFunc(f.commands, func(c command) bool {
		return slices.ContainsFunc(ofRunners, func(other command) bool { return other.purpose == c.purpose })
	}))
}
