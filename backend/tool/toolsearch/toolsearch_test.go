package toolsearch

import (
	"testing"

	"transom/backend/event"
)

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
