package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/worktree"
)

const resumeEntryPrompt = "You were interrupted. Finish the request, and then give your whole summary."

// heat is one run of a contest: the first, or one that takes up what did not finish.
type heat struct {
	*contest
	engine  *Engine
	active  *run
	message event.UserMessage
	// start is the commit from which every entry begins.
	start string
}

func entryTree(entry event.ContestEntry) string { return "entry-" + entry.Child }

// contest has each unfinished entry work in its worktree. One that fails spoils no other.
func (e *Engine) contest(active *run) (err error) {
	h := &heat{engine: e, active: active}
	if h.contest, err = e.findContest(active.log.ID(), ""); err != nil {
		return err
	}
	if h.message, _, err = e.composeTyped(active.log.ID(), h.Request); err != nil {
		return err
	}
	var working sync.WaitGroup
	failures := make([]error, len(h.Entries))
	numbers := h.unfinished()
	opens := make([]func() (*Engine, error), len(numbers))
	for i, number := range numbers {
		opens[i] = sync.OnceValues(func() (*Engine, error) { return h.open(number) })
	}
	for i, number := range numbers {
		// Once one worktree has fixed the snapshot, the rest are set up at once. The entries still start in order.
		if h.start == "" && h.findStart() {
			for _, open := range opens[i:] {
				working.Go(func() { _, _ = open() })
			}
		}
		side, err := opens[i]()
		if active.ctx.Err() != nil && err != nil {
			continue
		}
		working.Go(func() { failures[number-1] = h.runEntry(number, side, err) })
	}
	working.Wait()
	if err := cmp.Or(errors.Join(failures...), active.log.Append(event.ContestEnded{Contest: h.Contest, Text: h.comparison(), Notice: h.endedNotice()})); err != nil {
		return err
	}
	return cmp.Or(active.ctx.Err(), h.outcome())
}

// findStart takes start from an entry's worktree, and reports whether there is one yet.
func (h *heat) findStart() bool {
	for _, entry := range h.Entries {
		if tree, err := h.engine.sides.shelf.Find(entryTree(entry)); err == nil && tree.Ready {
			h.start = tree.Start
			break
		}
	}
	return h.start != ""
}

func (h *heat) open(number int) (*Engine, error) {
	return h.engine.openWorktree(h.active.ctx, h.active, worktree.Order{
		Name: entryTree(h.Entries[number-1]), Title: h.title(number), Purpose: worktree.ForContest, Start: h.start,
	})
}

func (h *heat) title(number int) string {
	return fmt.Sprintf("%d. %s", number, h.Entries[number-1].Title)
}

// runEntry records what an entry comes to, which is failure if it got no worktree. Its error is the log's.
func (h *heat) runEntry(number int, side *Engine, failure error) error {
	ctx, log := h.active.ctx, h.active.log
	ended := event.EntryEnded{Contest: h.Contest, Number: number}
	if failure == nil {
		defer side.closeWorktree()
		if err := log.Append(event.EntryStarted{Contest: h.Contest, Number: number}); err != nil {
			return err
		}
		ended.Result, failure = h.engine.runChild(ctx, h.active, h.order(number, side))
		// What a stopped entry has done can still be looked at, and kept.
		failure = cmp.Or(failure, side.showWork(context.WithoutCancel(ctx), &ended))
	}
	if failure != nil {
		ended.Result.Status, ended.Result.Problem = agent.Outcome(failure, ctx.Err() != nil)
	}
	if earlier := h.results[number-1]; earlier != nil {
		addSpending(&ended.Result, earlier.Result)
	}
	h.results[number-1] = &ended
	return log.Append(ended)
}

func (h *heat) order(number int, side *Engine) childOrder {
	entry := h.Entries[number-1]
	order := childOrder{Agent: cmp.Or(entry.Agent, entryAgent), Title: h.title(number), Model: entry.Model, In: side, Checks: h.Checks}
	if h.engine.role(entry.Child) != nil {
		order.Resume, order.Prompt = entry.Child, resumeEntryPrompt
		return order
	}
	order.Session, order.Images, order.Mentions = entry.Child, h.message.Images, h.message.Mentions
	order.Prompt = strings.TrimSpace(h.message.Told() + "\n\n" + entry.Prompt)
	return order
}

func addSpending(total *event.ChildEnded, earlier event.ChildEnded) {
	total.Usage, total.DurationMs = total.Usage.Add(earlier.Usage), total.DurationMs+earlier.DurationMs
	if total.Cost != nil && earlier.Cost != nil {
		total.Cost = new(*total.Cost + *earlier.Cost)
	} else if earlier.Usage.InputTokens > 0 {
		total.Cost = nil
	}
}

// outcome is a failure only if no entry finished.
func (h *heat) outcome() error {
	if len(h.unfinished()) < len(h.Entries) {
		return nil
	}
	for _, ended := range h.results {
		if ended != nil && ended.Result.Problem != nil {
			problem := *ended.Result.Problem
			problem.Cause = "No entry finished. " + problem.Cause
			return &problem
		}
	}
	return nil
}
