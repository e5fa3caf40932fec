package knowledgetool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/tool"
)

//go:embed knowledge_search.md
var searchDescription string

type searchArgs struct {
	Query string   `json:"query,omitempty" jsonschema:"A few words"`
	Paths []string `json:"paths,omitempty" jsonschema:"Files or globs that the work touches"`
	Tags  []string `json:"tags,omitempty"`
}

func (p Project) prepareSearch(_ context.Context, session tool.Session, args searchArgs) (tool.Action, error) {
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Search the project's knowledge"},
		Run: func(context.Context) (tool.Result, error) {
			found := p.Search(session.ID(), knowledge.Query{Text: args.Query, Paths: args.Paths, Tags: args.Tags, Search: true, MaxBytes: session.Limits().ResultBytes})
			return tool.Result{
				Content: cmp.Or(found.Text, "Nothing that the project has recorded matches."),
				Display: event.Display{Summary: fmt.Sprintf("Searched the project's knowledge: %d found", len(found.Picks)+found.Omitted)},
			}, nil
		},
	}, nil
}
