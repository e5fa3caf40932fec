package prompt

import (
	"fmt"
	"strconv"

	"transom/backend/event"
	"transom/backend/tag"
)

// MentionTokens is what a mention adds to a request, by the estimate.
func MentionTokens(mention event.Mention) int { return mentionBlock(0, mention).Tokens }

// MentionText is a mention as the model gets it.
func MentionText(mention event.Mention) string {
	quoted := func(text string) string { return strconv.Quote(tag.Escape(text)) }
	return fmt.Sprintf("<transom-attachment kind=%s name=%s>\n%s\n</transom-attachment>", quoted(string(mention.Kind)), quoted(mention.Label), tag.Escape(mention.Content))
}

func mentionBlock(eventID int64, mention event.Mention) Block {
	block := Block{Kind: BlockMessage, Label: "@" + mention.Label, EventID: eventID, Text: MentionText(mention)}
	if mention.Kind != event.MentionFolder && !mention.Binary {
		block.File = mention.Path
	}
	return block.measured(0)
}

func mentionBlocks(eventID int64, mentions []event.Mention) (blocks []Block) {
	for _, mention := range mentions {
		blocks = append(blocks, mentionBlock(eventID, mention))
	}
	return blocks
}

// addMentions puts what a message mentions after its words. A snip takes it as it takes a read.
func (h *history) addMentions(message entry) {
	for _, block := range message.mentions {
		h.last().write(h.standing.reduceResult(block))
	}
}
