package prompt

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm"
	"transom/backend/tag"
)

const archiveOpening = `<transom-archive>
The history before this point was compressed. history_recall searches all of it, and returns any part by id.`

// archiveBlocks puts the user's words last, so that the current request is the last thing that the archive says.
func (p *past) archiveBlocks(standing Standing) []Block {
	archive := standing.Archive
	part := func(label, text string) Block {
		return Block{Kind: BlockArchive, Label: label, EventID: archive.EventID, Text: text}.measured(0)
	}
	blocks := []Block{part("Archive", archiveOpening+earlierBriefs(standing))}
	summary := part("Archive: summary", tagged("summary", "", excerpt(archive.Detailed, archive.SummaryBudget, archive.EventID)))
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
		if !standing.Pinned[e.id()] {
			continue
		}
		if e.role == llm.RoleUser {
			blocks = append(blocks, e.mentions...) // its words are among the user's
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
