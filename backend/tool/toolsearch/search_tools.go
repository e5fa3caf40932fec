// Package toolsearch keeps tools out of the prefix: search_tools finds a deferred tool, and call_tool runs it.
package toolsearch

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	maxMatches    = 6
	maxQueryBytes = 1000
)

//go:embed search_tools.md
var searchDescription string

type searchArgs struct {
	Query string `json:"query"`
}

// With returns tools, followed by the two that reach the deferred ones among them.
func With(tools []tool.Tool) []tool.Tool {
	deferred := catalogue(slices.DeleteFunc(slices.Clone(tools), func(t tool.Tool) bool { return t.Group == "" }))
	description := strings.TrimSpace(searchDescription) + " " + deferred.groups() + "."
	return append(slices.Clip(tools), tool.Define("search_tools", description, deferred.prepareSearch).Parallel(), callTool())
}

type catalogue []tool.Tool

func (c catalogue) groups() string {
	var groups []string
	for _, t := range c {
		if !slices.Contains(groups, t.Group) {
			groups = append(groups, t.Group)
		}
	}
	return strings.Join(groups, ", ")
}

func (c catalogue) prepareSearch(_ context.Context, _ tool.Session, args searchArgs) (tool.Action, error) {
	query := strings.Join(strings.Fields(textfile.Cut(args.Query, maxQueryBytes)), " ")
	subject := "“" + textfile.Cut(query, 60) + "”"
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Look for tools: " + subject},
		Run: func(context.Context) (tool.Result, error) {
			found := c.find(strings.ToLower(query))
			if len(found) == 0 {
				return tool.Result{Content: fmt.Sprintf("No tool matches. There are tools for: %s.", c.groups()), Display: event.Display{Summary: "Found no tool for " + subject}}, nil
			}
			var names, entries []string
			for _, t := range found {
				names = append(names, t.Spec.Name)
				entries = append(entries, fmt.Sprintf("%s: %s\nArguments: %s", t.Spec.Name, t.Spec.Description, t.Spec.Parameters))
			}
			return tool.Result{
				Content: "Run these with call_tool.\n\n" + strings.Join(entries, "\n\n"),
				Display: event.Display{Summary: "Looked up " + strings.Join(names, ", ")},
			}, nil
		},
	}, nil
}

// find takes a query in lower case, and returns the best matches first.
func (c catalogue) find(query string) catalogue {
	query, byName := strings.CutPrefix(query, "select:")
	words := strings.FieldsFunc(query, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
	if byName {
		return slices.DeleteFunc(slices.Clone(c), func(t tool.Tool) bool { return !slices.Contains(words, strings.ToLower(t.Spec.Name)) })
	}
	scores := map[string]int{}
	for _, t := range c {
		scores[t.Spec.Name] = score(t, words)
	}
	found := slices.DeleteFunc(slices.Clone(c), func(t tool.Tool) bool { return scores[t.Spec.Name] == 0 })
	slices.SortStableFunc(found, func(a, b tool.Tool) int { return cmp.Compare(scores[b.Spec.Name], scores[a.Spec.Name]) })
	return found[:min(len(found), maxMatches)]
}

func score(t tool.Tool, words []string) (points int) {
	name, hint, description := strings.ToLower(t.Spec.Name), strings.ToLower(t.Group+" "+t.Hint), strings.ToLower(t.Spec.Description)
	for _, word := range words {
		if word == name {
			points += 10
		} else if strings.Contains(name, word) {
			points += 5
		}
		if strings.Contains(hint, word) {
			points += 4
		}
		if strings.Contains(description, word) {
			points += 2
		}
	}
	return points
}
