package prompt

import (
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// Snippable says which events a snip may name.
type Snippable struct {
	// KeepSteps is the number of the latest steps to leave whole.
	KeepSteps int
	// Needed includes what the user brought back by undoing a snip.
	Needed bool
	// Harsh includes errors, all of a reply, and a user's message that has images or more than LongMessage tokens.
	Harsh       bool
	LongMessage int
}

// Stale returns the events that a snip could turn into stubs.
func (b *Builder) Stale(which Snippable) (ids []int64) {
	standing := &b.history.standing
	entries := b.live()
	for kept := 0; kept < which.KeepSteps && len(entries) > 0; entries = entries[:len(entries)-1] {
		if entries[len(entries)-1].role == llm.RoleAssistant {
			kept++
		}
	}
	for i := range entries {
		e := &entries[i]
		how, harsh := standing.reduction(e.id())
		settled := how != "" && (harsh || !which.Harsh || e.role == llm.RoleTool)
		if !settled && !standing.Pinned[e.id()] && (which.Needed || !standing.spared[e.id()]) && which.covers(e) {
			ids = append(ids, e.id())
		}
	}
	return ids
}

func (s Snippable) covers(e *entry) bool {
	switch e.role {
	case llm.RoleUser:
		return tokensOf(e.mentions) >= minReducedTokens || s.Harsh && (len(e.images) > 0 || e.block.Tokens > max(s.LongMessage, excerptTokens))
	case llm.RoleTool:
		return (e.block.Tokens >= minReducedTokens || len(e.images) > 0) && (s.Harsh || e.outcome == event.OutcomeOK && e.call.Name != askTool && !loadsSkill(e.call))
	}
	for i, call := range e.calls {
		if (s.Harsh || call.Name == writeTool) && e.callBlocks[i].Tokens >= 2*minReducedTokens {
			return true
		}
	}
	return s.Harsh && e.block.Tokens >= minReducedTokens
}

// Shed is a quick upper estimate of what snipping ids would save, old tails and reasoning
// included, and of the tokens that the cache would lose: all from the first change on.
func (b *Builder) Shed(ids []int64) (saved, uncached int) {
	named := make(map[int64]bool, len(ids))
	for _, id := range ids {
		named[id] = true
	}
	saved = -tokensOf(b.tail.whole())
	for i := range b.history.turns {
		turn := &b.history.turns[i]
		shed := turn.tailTokens
		for j := range turn.blocks {
			if block := &turn.blocks[j]; block.Label == reasoningLabel || block.Reduced == "" && named[block.EventID] {
				shed += block.Tokens
			}
		}
		if saved += shed; shed > 0 || uncached > 0 {
			uncached += turn.tokens + turn.tailTokens - shed + 1
		}
	}
	return b.ledger.calibrated(saved), b.ledger.calibrated(uncached)
}

// live returns the entries that no archive covers.
func (b *Builder) live() []entry {
	if archive := b.history.standing.Archive; archive != nil {
		return b.past.after(archive.Through)
	}
	return b.past.entries
}

// Boundary is a place where history can be cut: after the message or reply Through.
// Before counts the request's tokens up to there, and After the history's from there on.
type Boundary struct {
	Through       int64
	Before, After int
}

// Boundaries lists the places where a new archive could end, oldest first.
func (b *Builder) Boundaries() (boundaries []Boundary) {
	var archived int64
	if archive := b.history.standing.Archive; archive != nil {
		archived = archive.Through
	}
	turns, tokens := b.history.turns, b.prefix.tokens
	for i := range turns {
		tokens += turns[i].tokens + turns[i].tailTokens
		if turns[i].group > archived && (i == len(turns)-1 || turns[i+1].group != turns[i].group) {
			boundaries = append(boundaries, Boundary{Through: turns[i].group, Before: tokens})
		}
	}
	for i, boundary := range boundaries {
		boundaries[i].Before, boundaries[i].After = b.ledger.calibrated(boundary.Before), b.ledger.calibrated(tokens-boundary.Before)
	}
	return boundaries
}

// Standing adds up all compactions and edits, also those that wait for the next epoch.
func (b *Builder) Standing() Standing { return Stand(b.past.edits) }

// Weigh returns the tokens of a message, reply or result in full, and whether the session has it.
func (b *Builder) Weigh(id int64) (tokens int, found bool) {
	i := slices.IndexFunc(b.past.entries, func(e entry) bool { return id != 0 && e.id() == id })
	if i < 0 {
		return 0, false
	}
	e := &b.past.entries[i]
	for _, image := range e.images {
		tokens += ImageTokens(image, b.history.blind)
	}
	return b.ledger.calibrated(tokens + e.block.Tokens + tokensOf(e.callBlocks) + tokensOf(e.mentions)), true
}

// IsCurrent reports whether id is a compaction that still shapes the history.
func (b *Builder) IsCurrent(id int64) bool {
	standing := b.Standing()
	i := slices.IndexFunc(b.past.edits, func(e event.Event) bool { return e.ID == id })
	return i >= 0 && standing.IsCurrent(b.past.edits[i])
}

// Fixed is the part of a request that no snip or collapse takes away: the prefix, the archive and the tail.
func (b *Builder) Fixed() int {
	return b.ledger.calibrated(b.prefix.tokens + b.history.archiveTokens + tokensOf(b.tail.whole()))
}
