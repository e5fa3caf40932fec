package prompt

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/tag"
)

// Words that Transom puts in the history to keep it valid for every provider.
const (
	// Some providers refuse a user's message unless the one before is the assistant's.
	bridgeText   = "(Reading the user's new message.)"
	continueText = "Continue."
)

const reasoningLabel = "Reasoning"

// turn is a message with the blocks that it is made of.
type turn struct {
	llm.Message
	group  int64
	blocks []Block
	tails  []Block
	unread []unreadImage
	// tokens is the estimate for blocks, and tailTokens that for tails.
	tokens, tailTokens int
}

func newTurn(role llm.Role, group int64, blocks ...Block) turn {
	t := turn{Message: llm.Message{Role: role}, group: group}
	t.write(blocks...)
	return t
}

// write adds blocks to the message's text.
func (t *turn) write(blocks ...Block) {
	for _, block := range blocks {
		if t.Text != "" {
			t.Text += paragraphBreak
		}
		t.Text += block.Text
	}
	t.attach(blocks...)
}

// attach counts blocks that travel beside the text.
func (t *turn) attach(blocks ...Block) {
	t.blocks = slices.Concat(t.blocks, blocks)
	t.tokens += tokensOf(blocks)
}

func (t *turn) keepTail(sections []Block) {
	if len(sections) > 0 {
		t.Text += paragraphBreak + wrapTail(sections)
		t.tails, t.tailTokens = slices.Concat(t.tails, sections), t.tailTokens+tokensOf(sections)
	}
}

func (t *turn) showTail(sections []Block) {
	if len(sections) > 0 {
		t.Transient, t.tails, t.tailTokens = wrapTail(sections), sections, tokensOf(sections)
	}
}

// history is the second zone, as one epoch shows it.
type history struct {
	standing        Standing
	pointers, blind bool
	turns           []turn
	archiveTokens   int
	// sent counts the turns that a request has carried; those never change within an epoch.
	sent int
	// reads has, by file and first line, the latest read whose text is in the history and that no edit came after.
	reads map[string]map[string]heldRead
	// transcribed is the past's.
	transcribed map[string]event.ImageTranscribed
}

type heldRead struct{ text, where string }

// firstLine is the number with which a read's text begins.
func firstLine(read Block) string {
	number, _, _ := strings.Cut(read.Text, "\t")
	return number
}

func (h *history) last() *turn { return &h.turns[len(h.turns)-1] }

func (h *history) add(e entry) {
	switch e.role {
	case llm.RoleUser:
		h.addUser(e.group, h.standing.reduceMessage(e.block))
		h.addMentions(e)
		h.addImages(h.last(), e)
	case llm.RoleAssistant:
		h.addReply(e)
	case llm.RoleTool:
		h.setResult(e)
	}
}

func (h *history) addUser(group int64, blocks ...Block) {
	if len(h.turns) > h.sent && h.last().Role == llm.RoleUser {
		h.last().write(blocks...)
		h.last().group = group
		return
	}
	if len(h.turns) > 0 && h.last().Role != llm.RoleAssistant {
		h.turns = append(h.turns, newTurn(llm.RoleAssistant, group, fillerBlock(bridgeText)))
	}
	h.turns = append(h.turns, newTurn(llm.RoleUser, group, blocks...))
}

func (h *history) addReply(e entry) {
	h.yieldToModel() // as the request for this reply did
	e = h.standing.reduceReply(e)
	reply := newTurn(llm.RoleAssistant, e.group)
	if e.reasoning != "" {
		reply.attach(messageBlock(reasoningLabel, e.id(), e.reasoning))
	}
	if e.block.Text != "" {
		reply.write(e.block)
	}
	reply.attach(e.callBlocks...)
	reply.Calls, reply.Replay = e.calls, e.replay
	h.turns = append(h.turns, reply)
}

// setResult adds a result, or fills the place that was kept for it.
func (h *history) setResult(e entry) {
	for _, file := range e.edited {
		delete(h.reads, file)
	}
	result := newTurn(llm.RoleTool, e.group, h.pointTo(h.standing.reduceResult(e.block)))
	result.CallID = e.call.ID
	h.addImages(&result, e)
	for i := len(h.turns) - 1; i >= h.sent && h.turns[i].Role == llm.RoleTool; i-- {
		if h.turns[i].CallID == result.CallID {
			h.turns[i] = result
			return
		}
	}
	h.turns = append(h.turns, result)
}

// pointTo shortens a read of what the history already holds. It is decided
// anew for each epoch, so a pointer never outlives the text that it points to.
func (h *history) pointTo(read Block) Block {
	if !h.pointers || read.File == "" || read.Tokens < minReducedTokens || h.standing.Pinned[read.EventID] {
		return read
	}
	if earlier := h.reads[read.File][firstLine(read)]; earlier.text == read.Text {
		return read.reduced("unchanged", fmt.Sprintf("[Unchanged: the same text is above, in %s.]", earlier.where))
	}
	h.holds(read, "your last read of "+tag.Escape(read.File))
	return read
}

func (h *history) holds(read Block, where string) {
	if h.reads == nil {
		h.reads = map[string]map[string]heldRead{}
	}
	if h.reads[read.File] == nil {
		h.reads[read.File] = map[string]heldRead{}
	}
	h.reads[read.File][firstLine(read)] = heldRead{text: read.Text, where: where}
}

// yieldToModel makes sure that it is the model's turn to speak.
func (h *history) yieldToModel() {
	if len(h.turns) == 0 {
		h.addUser(0, fillerBlock(continueText))
	} else if h.last().Role == llm.RoleAssistant {
		h.addUser(h.last().group, fillerBlock(continueText))
	}
}
