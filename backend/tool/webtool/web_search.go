package webtool

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	defaultHits = 8
	maxHits     = 20
	// maxQuery is what Brave and Tavily take.
	maxQuery = 400
)

//go:embed web_search.md
var searchDescription string

type searchArgs struct {
	Query string `json:"query"`
	Limit int    `json:"limit,omitempty" jsonschema:"Default 8, at most 20"`
}

func (t *tools) prepareSearch(ctx context.Context, session tool.Session, args searchArgs) (tool.Action, error) {
	query := strings.Join(strings.Fields(args.Query), " ")
	if query == "" || utf8.RuneCountInString(query) > maxQuery {
		return tool.Action{}, fmt.Errorf("give a query of 1 to %d characters", maxQuery)
	}
	service, err := t.Service(ctx, session.ID())
	if err != nil {
		return tool.Action{}, err
	}
	subject := "“" + textfile.Shorten(query, 100) + "”"
	intent := event.Intent{Effect: event.EffectFetch, Summary: "Search the web for " + subject}
	if !strings.Contains(subject, query) { // the user approves all that is sent
		arguments, _ := json.Marshal(searchArgs{Query: query})
		intent.Arguments = string(arguments)
	}
	return tool.Action{Intent: intent, Run: func(ctx context.Context) (tool.Result, error) {
		hits, err := t.Network.Search(ctx, service, query, min(cmp.Or(max(args.Limit, 0), defaultHits), maxHits))
		entries := make([]string, len(hits))
		for i, hit := range hits {
			entries[i] = strings.TrimSpace(fmt.Sprintf("%d. %s\n%s\n%s", i+1, hit.Title, hit.Address, strings.TrimSpace(hit.Date+" "+hit.Snippet)))
		}
		return tool.Result{
			Content: cmp.Or(strings.Join(entries, "\n\n"), "Nothing was found. Try fewer or other words."),
			Display: event.Display{Summary: "Searched the web for " + subject},
		}, err
	}}, nil
}
