package toolsearch

import (
	"context"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
)

func TestSearchRanksByNameThenHintThenDescription(t *testing.T) {
	define := func(name, description string) tool.Tool {
		return tool.Define(name, description, func(context.Context, tool.Session, struct {
			Path string `json:"path"`
		},
		) (tool.Action, error) {
			return tool.Action{}, nil
		})
	}
	tools := With([]tool.Tool{
		define("sent_log", "Always there."),
		define("show", "Reads the log.").Deferred("vcs", ""),
		define("past", "Old work.").Deferred("vcs", "log history"),
		define("vcs_log", "Commits.").Deferred("vcs", ""),
		define("log", "Lines.").Deferred("web", ""),
	})
	search := tools[len(tools)-2]
	if !strings.HasSuffix(search.Spec.Description, "vcs, web.") {
		t.Errorf("the description does not name the groups: %s", search.Spec.Description)
	}
	for query, want := range map[string]string{
		"LOG":                    "Looked up log, vcs_log, past, show",
		"select:past, SHOW,none": "Looked up show, past",
		"zebra":                  "Found no tool for “zebra”",
	} {
		result, err := new(tooltest.Session).Call(t.Context(), search, map[string]any{"query": query})
		if err != nil || result.Display.Summary != want || strings.Contains(result.Content, `"path"`) == (query == "zebra") {
			t.Errorf("%q gives %+v, %v", query, result, err)
		}
	}
}

func TestUnwrapTakesArgumentsAsTextOrAsAnObject(t *testing.T) {
	for arguments, want := range map[string]event.ToolCall{
		`{"name":"log","arguments":"{\"n\":1}"}`: {Name: "log", Arguments: `{"n":1}`},
		`{"name":"log","arguments":{"n":1}}`:     {Name: "log", Arguments: `{"n":1}`},
		`{"name":"log","arguments":null}`:        {Name: "log"},
		`{"name":"log","n":1}`:                   {Name: callToolName, Arguments: `{"name":"log","n":1}`},
		`{"name":7}`:                             {Name: callToolName, Arguments: `{"name":7}`},
		`[`:                                      {Name: callToolName, Arguments: `[`},
	} {
		if got := Unwrap(event.ToolCall{Name: callToolName, Arguments: arguments}); got != want {
			t.Errorf("%s gives %+v", arguments, got)
		}
	}
}
