package prompt

import "transom/backend/llm"

// ZoneName names a part of a request.
type ZoneName string

// The zones, in the order of how rarely they change.
const (
	ZonePrefix  ZoneName = "prefix"
	ZoneHistory ZoneName = "history"
	ZoneTail    ZoneName = "tail"
)

// BlockKind says what a block is, and so what the user can do to it.
type BlockKind string

// The kinds of block.
const (
	BlockModule       BlockKind = "module" // Name is the module's
	BlockInstructions BlockKind = "instructions"
	BlockTool         BlockKind = "tool"
	BlockSummary      BlockKind = "summary" // EventID is the history_archived
	BlockArchive      BlockKind = "archive" // the rest of an archive
	BlockMessage      BlockKind = "message" // EventID can be pinned or dropped; one event may give several blocks
	BlockSection      BlockKind = "section" // of the tail; Name is the section's
	BlockFiller       BlockKind = "filler"  // Transom's own words
)

// Block is a piece of a request, with the event that it came from (0 for Transom's own filler).
type Block struct {
	Kind  BlockKind `json:"kind"`
	Name  string    `json:"name,omitempty"`
	Label string    `json:"label"`
	// File is set if Text is that file, or a part of it.
	File string `json:"file,omitempty"`
	// Reduced says why Text is less than the original, such as "snipped" or "dropped".
	Reduced string `json:"reduced,omitempty"`
	EventID int64  `json:"eventId"`
	Text    string `json:"text"`
	Bytes   int    `json:"bytes"`
	// Tokens is the block's estimated share of the request. The inspector adds how
	// many of them came from the cache, and what they cost in US dollars.
	Tokens       int     `json:"tokens"`
	CachedTokens int     `json:"cachedTokens"`
	Cost         float64 `json:"cost"`
}

func (b Block) measured(framing int) Block {
	b.Bytes, b.Tokens = len(b.Text), EstimateTokens(b.Text)+framing
	return b
}

func (b Block) reduced(how, text string) Block {
	b.Reduced, b.Text, b.File = how, text, ""
	return b.measured(messageFraming)
}

func messageBlock(label string, eventID int64, text string) Block {
	return Block{Kind: BlockMessage, Label: label, EventID: eventID, Text: text}.measured(messageFraming)
}

func fillerBlock(text string) Block {
	return Block{Kind: BlockFiller, Label: "Added by Transom", Text: text}.measured(messageFraming)
}

func tokensOf(blocks []Block) (tokens int) {
	for i := range blocks {
		tokens += blocks[i].Tokens
	}
	return tokens
}

// Zone is a list of blocks with their total size.
type Zone struct {
	Name   ZoneName `json:"name"`
	Blocks []Block  `json:"blocks"`
	Bytes  int      `json:"bytes"`
	Tokens int      `json:"tokens"`
}

// Walk visits the blocks in their order on the wire. Their tokens are raw estimates.
// Tails that were appended to earlier messages count as tail.
func (p Prompt) Walk(visit func(ZoneName, Block)) {
	each := func(zone ZoneName, blocks []Block) {
		for _, block := range blocks {
			visit(zone, block)
		}
	}
	each(ZonePrefix, p.prefix.blocks)
	wire := p.prefix.epoch.Wire
	movesImages, moved := wire.API == "" && !wire.XML && !wire.Transcript, false
	for i := range p.turns {
		t := &p.turns[i]
		each(ZoneHistory, t.blocks)
		each(ZoneTail, t.tails)
		moved = moved || movesImages && t.Role == llm.RoleTool && len(t.Images) > 0
		if moved && (i+1 == len(p.turns) || p.turns[i+1].Role != llm.RoleTool) {
			each(ZoneHistory, []Block{fillerBlock(llm.ImagesBridge), fillerBlock(llm.ImagesText)})
			moved = false
		}
	}
}
