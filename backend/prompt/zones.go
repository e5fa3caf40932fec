package prompt

import "unicode/utf8"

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

// Zone is a list of blocks with their total size.
type Zone struct {
	Name   ZoneName `json:"name"`
	Blocks []Block  `json:"blocks"`
	Bytes  int      `json:"bytes"`
	Tokens int      `json:"tokens"`
}

func (z *Zone) add(label string, eventID int64, text string) {
	if text == "" {
		return
	}
	block := Block{Label: label, EventID: eventID, Text: text, Bytes: len(text), Tokens: estimateTokens(text)}
	z.Blocks = append(z.Blocks, block)
	z.Bytes += block.Bytes
	z.Tokens += block.Tokens
}

// Zones returns the prompt for a reader. Tails that were appended to earlier messages count as tail.
func (p Prompt) Zones() []Zone {
	zones := []Zone{{Name: ZonePrefix, Blocks: []Block{}}, {Name: ZoneHistory, Blocks: []Block{}}, {Name: ZoneTail, Blocks: []Block{}}}
	prefix, history, tail := &zones[0], &zones[1], &zones[2]
	for _, module := range p.epoch.Modules {
		prefix.add(module.Name, p.epochID, module.Text)
	}
	for _, spec := range p.epoch.Tools {
		prefix.add("tool "+spec.Name, p.epochID, spec.Description+paragraphBreak+string(spec.Parameters))
	}
	for _, turn := range p.turns {
		history.add("Reasoning", turn.eventID, turn.reasoning)
		history.add(turn.label, turn.eventID, turn.own)
		for _, call := range turn.Calls {
			history.add("Call to "+call.Name, turn.eventID, call.Arguments)
		}
		for _, section := range turn.tails {
			tail.add(section.Label, section.EventID, section.Text)
		}
	}
	return zones
}

// estimateTokens counts a token for four ASCII characters, two of another alphabet, or one of CJK.
func estimateTokens(text string) int {
	quarters := 0
	for _, r := range text {
		quarters += min(1<<(utf8.RuneLen(r)-1), 4)
	}
	return (quarters + 3) / 4
}
