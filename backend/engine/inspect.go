package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/prompt"
	"transom/backend/session"
	"transom/backend/store"
)

// RawRequest returns a step's request body byte for byte; step 0 is the latest. It needs no project, only the log.
func RawRequest(db *store.Store, id string, step int) ([]byte, error) {
	requests, err := db.EventsOfType(id, event.RequestSent{}.Type())
	if err != nil {
		return nil, err
	}
	request, err := inspect.Request(requests, step)
	if err != nil {
		return nil, err
	}
	return db.RequestBody(request.Body)
}

// Preview returns the request that would be sent next, after draft unless that is empty. It stores nothing and calls no provider.
func (e *Engine) Preview(ctx context.Context, id, draft string) (*inspect.Inspection, error) {
	events, err := e.options.Store.Events(id, 0)
	if err != nil {
		return nil, err
	}
	world := e.newWorld(ctx, id)
	world.offline = true
	defer world.close()
	scratch := session.Rehearse(events)
	_ = scratch.Append(scratch.State().Telling()...)
	if strings.TrimSpace(draft) != "" {
		_ = scratch.Append(e.previewed(ctx, id, draft))
	}
	stage := e.stage(world)
	if err := stage.Prepare(ctx, scratch); err != nil {
		return nil, err
	}
	preview, state := inspect.Next(scratch.Events, stage.Model.Name), scratch.State()
	budget := compact.NewBudget(*state.Limits, stage.Model.MaxTokens)
	_, snips := budget.SnipForCost(scratch.Context(), compact.CacheExpired)
	switch {
	case state.Running:
		preview.Note = "A run is going on, so there will be more history by then."
	case budget.Full(preview.Step.Size.Tokens):
		preview.Note = "This is too much for the window, so history will be compacted before it is sent."
	case snips && state.Epoch.Pointers:
		preview.Note = "Old results may be snipped before it is sent, if that pays by then."
	}
	return preview, nil
}

func (e *Engine) previewed(ctx context.Context, id, draft string) event.UserMessage {
	ctx, cancel := context.WithTimeout(ctx, pricingPatience)
	defer cancel()
	message := event.UserMessage{Text: draft}
	attachments, _, _ := e.mentionsIn(ctx, id, draft) // the composer shows what can't be attached
	for _, each := range attachments {
		message.Mentions = append(message.Mentions, each.Mention)
	}
	_, _ = e.expandSkill(id, &message)
	return message
}

// EditContext changes what the model sees, from the next request on.
func (e *Engine) EditContext(id string, edit event.ContextEdited) error {
	return e.withLog(id, func(log *session.Log, _ bool) error { return editContext(log, edit) })
}

// EditNotebook replaces the agent's notebook.
func (e *Engine) EditNotebook(id, content string) error {
	return e.withLog(id, func(log *session.Log, _ bool) error { return editNotebook(log, content) })
}

func editNotebook(log *session.Log, content string) error {
	return log.Check(event.NotebookUpdated{Content: strings.TrimSpace(content), ByUser: true}, func(_ *prompt.Builder, state *session.State) error {
		return checkLength("The notebook", content, budgetOf(state).NotebookBytes())
	})
}

func editContext(log *session.Log, edit event.ContextEdited) error {
	edit.Name, edit.Text = strings.ToLower(strings.TrimSpace(edit.Name)), strings.TrimSpace(edit.Text)
	return log.Check(edit, func(context *prompt.Builder, state *session.State) error {
		budget := budgetOf(state)
		switch edit.Edit {
		case event.EditPin, event.EditDrop, event.EditRelease:
			return checkTarget(context, edit, budget.Pins())
		case event.EditUndo:
			if !context.IsCurrent(edit.Target) {
				return fmt.Errorf("%d is no compaction in force. If a later archive covers it, undo that one first.", edit.Target)
			}
			return nil
		case event.EditSummary:
			if archive := context.Standing().Archive; archive == nil || archive.EventID != edit.Target {
				return errors.New("Only the summary of the archive in force can be edited.")
			}
			return checkLength("The summary", edit.Text, budget.SummaryBytes())
		case event.EditModule:
			if edit.Name != prompt.LegalName(edit.Name) || edit.Name == event.Instructions {
				return fmt.Errorf("%q can't name a prompt module. /memory lists the modules.", edit.Name)
			}
			return checkLength("A module", edit.Text, budget.SummaryBytes())
		}
		return fmt.Errorf("%q is no edit of the context.", edit.Edit)
	})
}

func checkTarget(context *prompt.Builder, edit event.ContextEdited, pinBudget int) error {
	tokens, found := context.Weigh(edit.Target)
	if !found {
		return fmt.Errorf("%d is no message, reply or result of this session. The inspector and `transom context` show each block's id.", edit.Target)
	}
	for id := range context.Standing().Pinned {
		if pinned, _ := context.Weigh(id); id != edit.Target {
			tokens += pinned
		}
	}
	if edit.Edit == event.EditPin && tokens > pinBudget {
		return fmt.Errorf("With this, about %d tokens would be pinned, and this window allows %d. Release another block, or put what matters in the notebook.", tokens, pinBudget)
	}
	return nil
}

func checkLength(what, text string, most int) error {
	if len(text) > most {
		return fmt.Errorf("%s may have %d bytes with this model's window, and this has %d. Shorten it.", what, most, len(text))
	}
	return nil
}

func budgetOf(state *session.State) compact.Budget {
	if state.Limits == nil {
		return compact.NewBudget(event.LimitsObserved{Window: assumedWindow}, 0)
	}
	return compact.NewBudget(*state.Limits, 0)
}
