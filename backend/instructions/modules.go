package instructions

import (
	"cmp"
	"embed"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/textfile"
)

// defaultPriority puts a new module after those that are built in.
const defaultPriority = 100

//go:embed modules/*.md
var builtIn embed.FS

type rankedModule struct {
	event.Module
	priority int
}

// layers holds the topmost module of each name. One without text keeps its priority for a later layer.
type layers struct {
	*disk
	byName map[string]rankedModule
}

// Modules returns the system prompt, the lowest priority number first. A module of the user, the
// project or the session replaces the one of its name. An empty text in session replaces nothing.
func Modules(options Options, session map[string]string) (modules []event.Module, notes []string) {
	l := layers{disk: openDisk(options), byName: map[string]rankedModule{}}
	files, _ := builtIn.ReadDir("modules") // embedded, so reading can't fail
	for _, file := range files {
		text, _ := builtIn.ReadFile("modules/" + file.Name())
		l.put(event.Module{Name: moduleName(file.Name()), Source: "built in", Text: string(text)})
	}
	l.putFiles(l.find(l.home, "prompts/*.md"), "user")
	l.putFiles(l.find(l.root, ".transom/prompts/*.md"), "project")
	for _, name := range slices.Sorted(maps.Keys(session)) {
		if strings.TrimSpace(session[name]) != "" {
			l.put(event.Module{Name: strings.ToLower(name), Source: "session", Text: session[name]})
		}
	}
	for _, module := range slices.SortedFunc(maps.Values(l.byName), func(a, b rankedModule) int {
		return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.Name, b.Name))
	}) {
		if module.Text != "" {
			modules = append(modules, module.Module)
		}
	}
	return modules, l.notes
}

func moduleName(file string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(file)), ".md")
}

func (l layers) putFiles(found []candidate, layer string) {
	if len(found) > maxFiles {
		l.note("Only the first %d prompt modules of the %s were read.", maxFiles, layer)
		found = found[:maxFiles]
	}
	var sources []source
	names := map[string]string{}
	for _, file := range found {
		read, _, err := l.read(file, layer == "user")
		if err != nil {
			l.note("%s was skipped: %v.", l.display(file.abs, layer == "user"), err)
			continue
		}
		sources, names[read.Path] = append(sources, read), moduleName(file.abs)
	}
	for _, file := range l.share(sources, maxFileBytes) {
		l.put(event.Module{Name: names[file.Path], Source: layer, Path: file.Path, Text: file.Text})
	}
}

func (l layers) put(module event.Module) {
	ranked := rankedModule{Module: module, priority: defaultPriority}
	if replaced, exists := l.byName[module.Name]; exists {
		ranked.priority = replaced.priority
	}
	ranked.Text = strings.TrimSpace(textfile.New(module.Text).Text)
	origin := cmp.Or(module.Path, "the module "+module.Name)
	for _, problem := range ranked.takeFrontMatter() {
		l.note("In the front matter of %s, %s.", origin, problem)
	}
	if ranked.Text == "" {
		l.note("The module %s is left out, because %s is empty.", module.Name, cmp.Or(module.Path, "its text"))
	}
	l.byName[module.Name] = ranked
}
