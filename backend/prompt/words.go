package prompt

import (
	"cmp"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/tag"
)

const (
	request = "request"
	// Less than this of a message tells the model nothing.
	leastExcerpt = 100
)

// words is something that the user said: a message, an answer, a note with a decision, or a notice of what happened meanwhile.
type words struct {
	id, group int64
	what      string
	text      string
	tokens    int
	// done says, in an archive, that a run has finished after it.
	done bool
}

func (p *past) recordWords(e event.Event) {
	add := func(what, text string) {
		if text != "" && len(p.entries) > 0 {
			text = tag.Escape(text)
			p.words = append(p.words, words{id: e.ID, group: p.entries[len(p.entries)-1].group, what: what, text: text, tokens: EstimateTokens(text) + callFraming})
		}
	}
	switch data := e.Data.(type) {
	case event.UserMessage:
		add(request, data.Told())
	case event.QuestionAnswered:
		add("answer to your question", data.Answer)
	case event.PermissionDecided:
		if data.Allowed {
			add("note with an allowed call", data.Note)
		} else {
			add("note with a refused call", data.Note)
		}
	case event.AgentTold:
		add("notice from Transom", data.Text)
	case event.RunEnded:
		// A run with no last words, such as /compact, has finished nothing.
		if data.Status == event.StatusDone && data.Text != "" {
			p.finishes = append(p.finishes, e.ID)
		}
	}
}

// keptWords returns the user's words that the archive shows. Of those said more than once, it takes the last.
func (p *past) keptWords(standing Standing) (blocks []Block, leftOut int) {
	var said, kept []words
	var newest int64
	repeated, finish := map[string]bool{}, p.lastFinish()
	for _, w := range slices.Backward(p.words) {
		w.done = w.id < finish
		if w.what == request && newest == 0 {
			newest = w.id
		}
		switch {
		case w.group > standing.Archive.Through || standing.Dropped[w.id]:
		case standing.Pinned[w.id]:
			kept = append(kept, w)
		case !repeated[w.text]:
			repeated[w.text] = true
			said = append(said, w)
		}
	}
	fitting := withinBudget(said, standing.Archive.WordsBudget)
	kept = append(kept, fitting...)
	slices.SortFunc(kept, func(a, b words) int { return cmp.Compare(a.id, b.id) })
	for _, w := range kept {
		blocks = append(blocks, w.block(w.id == newest))
	}
	return blocks, len(said) - len(fitting)
}

// withinBudget takes the shortest words first, up to half the budget, since a standing rule is short
// more often than a pasted log is. Unfinished requests share the rest, if need be in part. Others get what is left.
func withinBudget(said []words, budget int) (kept []words) {
	slices.SortFunc(said, func(a, b words) int { return cmp.Or(cmp.Compare(a.tokens, b.tokens), cmp.Compare(a.id, b.id)) })
	reserve := budget / 2
	var open, others []words
	for _, w := range said {
		switch {
		case budget-w.tokens >= reserve:
			kept, budget = append(kept, w), budget-w.tokens
		case w.what == request && !w.done:
			open = append(open, w)
		default:
			others = append(others, w)
		}
	}
	// With too many to share among, the newest count.
	for len(open) > max(budget/leastExcerpt, 1) {
		oldest := slices.MinFunc(open, func(a, b words) int { return cmp.Compare(a.id, b.id) })
		open = slices.DeleteFunc(open, func(w words) bool { return w.id == oldest.id })
	}
	for i, w := range slices.Concat(open, others) {
		share := budget / max(len(open)-i, 1)
		if w.tokens > share {
			if share < leastExcerpt {
				continue
			}
			w.text, w.tokens = excerpt(w.text, share-callFraming, w.id), share
		}
		kept, budget = append(kept, w), budget-w.tokens
	}
	return kept
}

func (w words) block(newest bool) Block {
	state := "not finished; it still holds"
	if w.done {
		state = "done; its rules still hold"
	} else if newest {
		state = "current"
	}
	block := messageBlock("You, in the archive", w.id, fmt.Sprintf("<transom-request kind=%q state=%q>\n%s\n</transom-request>", w.what, state, w.text))
	if w.what != request {
		block.Kind = BlockArchive
	}
	return block
}
