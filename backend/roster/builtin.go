package roster

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

// The built-in agents, which Transom itself starts by these names.
const (
	Explorer  = "explorer"
	Worker    = "worker"
	Reviewer  = "reviewer"
	Architect = "architect"
	Evaluator = "evaluator"
)

var builtInNames = []string{Explorer, Worker, Reviewer, Architect, Evaluator}

//go:embed builtin/*.md
var builtInFiles embed.FS

func builtInText(name string) string {
	text, _ := builtInFiles.ReadFile("builtin/" + name + ".md") // a name that is not built in has no text
	return string(text)
}

var builtIns = sync.OnceValue(func() (entries []Entry) {
	for _, name := range builtInNames {
		entry := Entry{Agent: Agent{Name: name, Scope: BuiltIn}}
		entry.Fault = entry.parse(builtInText(name))
		entries = append(entries, entry)
	}
	return entries
})

func isBuiltIn(name string) bool { return slices.Contains(builtInNames, strings.ToLower(name)) }
