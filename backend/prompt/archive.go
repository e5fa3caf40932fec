package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/tag"
)

const archiveOpening = `<transom-archive>
The history before this point was compressed. history_recall searches all of it, and returns any part by id.`

const request = "request"

// words is something that the user said: a message, an answer, or a note with a denial.
type words struct {
	id, group int64
	what      string
	text      string
	tokens    int
	// done is set once a run has finished after it.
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
		add(request, data.Text)
	case event.QuestionAnswered:
		add("answer to your question", data.Answer)
	case event.PermissionDecided:
		add("note with a refused call", data.Note)
	case event.RunEnded:
		// A run with no last words, such as /compact, has finished nothing.
		for i := len(p.words) - 1; data.Status == event.StatusDone && data.Text != "" && i >= 0 && !p.words[i].done; i-- {
			p.words[i].done = true
		}
	}
}

// archiveBlocks puts the user's words last, so that the current request is the last thing that the archive says.
func (p *past) archiveBlocks(standing Standing) []Block {
	archive := standing.Archive
	part := func(label, text string) Block {
		return Block{Kind: BlockArchive, Label: label, EventID: archive.EventID, Text: text}.measured(0)
	}
	blocks := []Block{part("Archive", archiveOpening+earlierBriefs(standing))}
	summary := part("Archive: summary", tagged("summary", "", archive.Detailed))
	summary.Kind = BlockSummary
	blocks = append(blocks, summary)
	for _, file := range archive.Files {
		snapshot := part("Archive: "+file.Path, tagged("file", file.Path, file.Text))
		snapshot.File = file.Path
		blocks = append(blocks, snapshot)
	}
	blocks = append(blocks, p.pinnedBlocks(standing)...)
	kept, leftOut := p.keptWords(standing)
	if leftOut > 0 {
		blocks = append(blocks, part("Archive: left out", fmt.Sprintf("%d older messages of the user did not fit here; history_recall finds them.", leftOut)))
	}
	return append(append(blocks, kept...), part("Archive: end", "</transom-archive>"))
}

// earlierBriefs keeps a trace of older archives, in case the newest summary forgot them.
func earlierBriefs(standing Standing) string {
	const most = 5
	var lines []string
	for _, earlier := range slices.Backward(standing.Archives) {
		if len(lines) < most && earlier.Through < standing.Archive.Through && !standing.Undone[earlier.EventID] {
			lines = append(lines, fmt.Sprintf("\nEarlier archive, id %d: %s", earlier.EventID, tag.Escape(earlier.Brief)))
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "")
}

func (p *past) pinnedBlocks(standing Standing) (blocks []Block) {
	if len(standing.Pinned) == 0 {
		return nil
	}
	for _, e := range p.entries[:len(p.entries)-len(p.after(standing.Archive.Through))] {
		if !standing.Pinned[e.id()] || e.role == llm.RoleUser {
			continue
		}
		lines := []string{"The user pinned this: " + tag.Escape(e.block.Label), e.block.Text}
		for _, call := range e.calls {
			lines = append(lines, call.Name+" "+tag.Escape(call.Arguments))
		}
		pinned := messageBlock(e.block.Label, e.id(), strings.Join(lines, "\n"))
		pinned.File = e.block.File
		blocks = append(blocks, pinned)
	}
	return blocks
}

func (p *past) keptWords(standing Standing) (blocks []Block, leftOut int) {
	var said []words
	var newest int64
	for _, w := range p.words {
		if w.what == request {
			newest = w.id
		}
		if w.group <= standing.Archive.Through && !standing.Dropped[w.id] {
			said = append(said, w)
		}
	}
	for _, w := range withinBudget(said, newest, standing) {
		blocks = append(blocks, w.block(w.id == newest))
	}
	return blocks, len(said) - len(blocks)
}

// withinBudget takes the newest request and the first, if need be in part. Then
// it takes the shortest, since a standing rule is short more often than a pasted log is.
func withinBudget(said []words, newest int64, standing Standing) (kept []words) {
	rank := func(w words) int {
		switch w.id {
		case newest:
			return -2
		case said[0].id:
			return -1
		}
		return w.tokens
	}
	budget := standing.Archive.WordsBudget
	for _, w := range slices.SortedStableFunc(slices.Values(said), func(a, b words) int { return cmp.Compare(rank(a), rank(b)) }) {
		switch {
		case standing.Pinned[w.id]:
		case w.tokens <= budget:
			budget -= w.tokens
		case rank(w) < 0:
			budget /= 2
			w.text = excerpt(w.text, budget, w.id)
		default:
			continue
		}
		kept = append(kept, w)
	}
	slices.SortFunc(kept, func(a, b words) int { return cmp.Compare(a.id, b.id) })
	return kept
}

func (w words) block(newest bool) Block {
	state := "earlier; its rules still hold"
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
