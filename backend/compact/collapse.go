package compact

import (
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/textfile"
)

const (
	bytesPerWord  = 10 // generous, so that a summary that is somewhat too long still fits
	maxBriefBytes = 300
)

//go:embed summary.md
var summaryInstruction string

// Collapses plans the requests for a summary, each of half the span of the one
// before, to be tried in turn. Unless all is set, the latest steps stay out of it.
func (b Budget) Collapses(context *prompt.Builder, all bool, focus string) (requests []event.SummaryRequest) {
	instruction := fmt.Sprintf(strings.TrimSpace(summaryInstruction), min(b.SummaryBytes()/bytesPerWord, 1200))
	if focus != "" {
		instruction += "\n\nThe user asks you to focus on: " + focus
	}
	boundaries, span := context.Boundaries(), 0
	if !all && len(boundaries) > 0 {
		boundaries = boundaries[:len(boundaries)-1]
	}
	for _, boundary := range boundaries {
		if b.Full(boundary.Before + prompt.EstimateTokens(instruction)) {
			break
		}
		if span++; !all && boundary.After <= b.Limit/5 {
			break
		}
	}
	for ; span > 0; span /= 2 {
		requests = append(requests, event.SummaryRequest{Through: boundaries[span-1].Through, Instruction: instruction})
	}
	return requests
}

// Archive makes an archive of a summary. Without a brief one, the summary's first line serves.
func (b Budget) Archive(context *prompt.Builder, cause event.Cause, through int64, detailed, brief string, files []event.Snapshot) event.HistoryArchived {
	if detailed, brief = strings.TrimSpace(detailed), strings.TrimSpace(brief); brief == "" {
		brief, _, _ = strings.Cut(detailed, "\n")
	}
	archive := event.HistoryArchived{
		Through: through, Files: files, WordsBudget: b.Words(), SummaryBudget: b.summaryTokens(),
		Detailed: detailed, Brief: textfile.Cut(strings.Trim(brief, "#* \r"), maxBriefBytes),
	}
	archive.Saving = Measure(context, cause, archive)
	return archive
}

// summaryTokens lets a summary of SummaryBytes through whole, in any script.
func (b Budget) summaryTokens() int { return b.SummaryBytes() * 2 / 5 }

// Refit plans the archive in force anew, without its files, if it was made for a larger window.
func (b Budget) Refit(context *prompt.Builder, cause event.Cause) (archive event.HistoryArchived, smaller bool) {
	old := context.Standing().Archive
	if old == nil || old.WordsBudget <= b.Words() {
		return archive, false
	}
	archive = b.Archive(context, cause, old.Through, old.Detailed, old.Brief, nil)
	return archive, archive.After < archive.Before
}

const noSummary = "Later steps were archived without a summary. Go by your notebook and the user's requests, and use history_recall for the rest."

// ArchiveUnsummarised plans an archive of all but the last step that needs no model. It keeps the summary before it.
func (b Budget) ArchiveUnsummarised(context *prompt.Builder, cause event.Cause) (archive event.HistoryArchived, possible bool) {
	boundaries := context.Boundaries()
	if len(boundaries) < 2 {
		return archive, false
	}
	detailed := noSummary
	if old := context.Standing().Archive; old != nil {
		detailed = strings.TrimSuffix(old.Detailed, noSummary) + "\n" + noSummary
	}
	archive = b.Archive(context, cause, boundaries[len(boundaries)-2].Through, detailed, "The model gave no summary, so old steps were archived without one.", nil)
	return archive, archive.After < archive.Before
}
