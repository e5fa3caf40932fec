// Package recall is the history_recall tool: it finds and returns whatever
// happened in a session, however much of it has left the model's context.
package recall

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/tool"
)

const (
	toolName      = "history_recall"
	maxQueryBytes = 1000
)

//go:embed history_recall.md
var description string

type arguments struct {
	Query string `json:"query,omitempty" jsonschema:"A few distinctive words, identifiers or paths"`
	ID    int64  `json:"id,omitempty" jsonschema:"From a stub or a match"`
}

// Tool returns history_recall, which reads the sessions in db.
func Tool(db *store.Store) tool.Tool {
	return tool.Define(toolName, description, func(_ context.Context, session tool.Session, args arguments) (tool.Action, error) {
		h, query := history{db, session.ID()}, strings.TrimSpace(args.Query)
		switch {
		case args.ID != 0:
			return tool.Action{
				Intent: event.Intent{Effect: event.EffectNone, Summary: fmt.Sprintf("Recall id %d from history", args.ID)},
				Run:    func(context.Context) (tool.Result, error) { return h.original(args.ID) },
			}, nil
		case query == "":
			return tool.Action{}, errors.New("give a query to search for, or the id that a stub or a match names")
		case len(query) > maxQueryBytes:
			return tool.Action{}, fmt.Errorf("the query is over %d bytes long; give a few distinctive words", maxQueryBytes)
		}
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Search history for “" + oneLine(query, maxLabel) + "”"},
			Run: func(ctx context.Context) (tool.Result, error) {
				return h.search(ctx, query, session.Limits().ResultBytes)
			},
		}, nil
	}).Parallel()
}

// history is one session's past.
type history struct {
	db      *store.Store
	session string
}

func (h history) original(id int64) (tool.Result, error) {
	e, err := h.db.FindEvent(h.session, id)
	if err != nil {
		return tool.Result{}, err
	}
	what, text := describe(e.Data)
	if what == "" {
		return tool.Result{}, fmt.Errorf("this session has nothing to recall with id %d. Take the id from a stub, or search with query", id)
	}
	step, err := h.step(e)
	if text == "" {
		text = "[It holds no text.]"
	}
	return tool.Result{Content: text, Display: event.Display{Summary: fmt.Sprintf("Recalled from step %d: %s", step, what)}}, err
}

// step is the step that made an event, or for a user's message, the first that saw it.
func (h history) step(e event.Event) (step int, err error) {
	source := e
	if _, isReply := e.Data.(event.AssistantMessage); !isReply {
		source, err = h.db.Preceding(e.ID, event.RequestSent{}.Type(), event.AssistantMessage{}.Type())
	}
	switch data := source.Data.(type) {
	case event.RequestSent:
		step = data.Step
	case event.AssistantMessage:
		step = data.Step
	}
	if _, fromUser := e.Data.(event.UserMessage); fromUser {
		step++
	}
	return step, err
}
