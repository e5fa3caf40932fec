// Package toolsearch keeps tools out of the prefix: search_tools finds a deferred tool, and call_tool runs it.
package toolsearch

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/store"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// SearchName is that of the tool that finds the others.
const SearchName = "search_tools"

const (
	maxMatches    = 6
	maxNear       = 3
	maxQueryBytes = 2000
	maxNameBytes  = 100
)

//go:embed search_tools.md
var searchDescription string

type searchArgs struct {
	Query string `json:"query"`
}

// Stock is the tools as one session has them at one moment.
type Stock struct {
	Index Index
	// Offers is false for a tool that could never be called.
	Offers func(*tool.Tool) bool
	Use    map[string]store.ToolUse
	// Absent says in a line for each why a server has no tools.
	Absent []string
	// Instructions are what a server says about its own use.
	Instructions func(server string) string
}

// Source waits for the servers that would have the named tools, or with no names for all.
type Source func(ctx context.Context, policy permission.Policy, names ...string) Stock

// Tools returns the two that reach the deferred ones. NamingGroups completes the description of the first.
func Tools(source Source) []tool.Tool {
	return []tool.Tool{tool.Define(SearchName, searchDescription, source.prepare).Parallel(), callTool()}
}

func (source Source) prepare(_ context.Context, session tool.Session, args searchArgs) (tool.Action, error) {
	query := strings.Join(strings.Fields(textfile.Cut(args.Query, maxQueryBytes)), " ")
	subject := "“" + textfile.Cut(query, 60) + "”"
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Look for tools: " + subject},
		Run: func(ctx context.Context) (tool.Result, error) {
			names := selection(query)
			stock := source(ctx, session.Policy(), names...)
			if ctx.Err() != nil {
				return tool.Result{}, ctx.Err()
			}
			var found findings
			if names == nil {
				found = stock.search(query)
			} else {
				found = stock.pick(names)
			}
			content, shown := stock.render(found, session.Limits())
			if len(shown) == 0 {
				return tool.Result{Content: content, Display: event.Display{Summary: "Found no tool for " + subject}}, nil
			}
			return tool.Result{Content: content, Display: event.Display{Summary: "Looked up " + strings.Join(shown, ", ")}}, nil
		},
	}, nil
}

// selection returns the names after "select:", or nil.
func selection(query string) []string {
	if verb, list, _ := strings.Cut(query, ":"); strings.EqualFold(strings.TrimSpace(verb), "select") {
		if names := strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]\"'`", r) }); len(names) > 0 {
			return names
		}
	}
	return nil
}

// findings are the tools to show in full, those only to name, and what to say about the rest.
type findings struct {
	tools, others []*tool.Tool
	notes         []string
}

func (s Stock) offered(tools []*tool.Tool) []*tool.Tool {
	return slices.DeleteFunc(tools, func(t *tool.Tool) bool { return !s.Offers(t) })
}

func (s Stock) search(query string) findings {
	words := queryWords(query)
	matches := s.offered(s.Index.ranked(s.Use, func(e *entry) int {
		// One that is always sent is no news, unless it is asked for by name.
		if e.Group == "" && !slices.Equal(words, []string{e.name}) {
			return 0
		}
		return e.score(words)
	}))
	if len(matches) == 0 {
		return findings{notes: []string{fmt.Sprintf("No tool matches. There are tools for: %s.", s.groups())}}
	}
	best := min(len(matches), maxMatches)
	return findings{tools: matches[:best], others: matches[best:]}
}

func (s Stock) pick(names []string) (found findings) {
	for _, name := range names {
		named := s.Index.selected(name)
		exists := len(named) > 0
		if named = s.offered(named); !exists {
			found.notes = append(found.notes, fmt.Sprintf("There is no tool named %q.%s", textfile.Cut(name, maxNameBytes), s.Near(name)))
		} else if len(named) == 0 {
			found.notes = append(found.notes, name+" is not allowed here.")
		}
		for _, t := range named {
			if !slices.Contains(found.tools, t) {
				found.tools = append(found.tools, t)
			}
		}
	}
	return found
}

// Near returns a space and a question that names the tools which may be meant by an unknown name, or "".
func (s Stock) Near(name string) string {
	near := s.offered(s.Index.near(textfile.Cut(name, maxNameBytes)))
	if len(near) == 0 {
		return ""
	}
	return " Did you mean " + strings.Join(namesOf(near[:min(len(near), maxNear)]), " or ") + "?"
}

func (s Stock) groups() string {
	var groups []string
	for _, e := range s.Index {
		if e.Group != "" && !slices.Contains(groups, e.Group) && s.Offers(e.Tool) {
			groups = append(groups, e.Group)
		}
	}
	return listWithin(groups, 1500)
}

func namesOf(tools []*tool.Tool) []string {
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = t.Spec.Name
	}
	return names
}
