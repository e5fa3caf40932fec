package engine

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/textfile"
)

const (
	tableTitleBytes   = 48
	tableSummaryBytes = 300
	noticeTextBytes   = 2_000
)

var entryStates = map[event.Status]string{
	event.StatusDone: "done", event.StatusError: "failed", event.StatusCancelled: "stopped", event.StatusLimit: "limit", event.StatusNeedsInput: "blocked",
}

func onOneLine(text string, limit int) string {
	return textfile.Shorten(strings.Join(strings.Fields(text), " "), limit)
}

// table compares the entries in plain text, with what each has to say below.
func (c *contest) table() string {
	var text strings.Builder
	var summaries []string
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, strings.Join([]string{"#", "Entry", "Status", "Changes", "Checks", "Tokens", "Cost", "Time"}, "\t"))
	for i, entry := range c.Entries {
		cells := []string{"not ended", "-", "-", "-", "-", "-"}
		if ended := c.results[i]; ended != nil {
			cells = figures(*ended)
			summaries = append(summaries, fmt.Sprintf("%d. %s", i+1, onOneLine(lastWords(ended.Result), tableSummaryBytes)))
		}
		fmt.Fprintf(columns, "%d\t%s\t%s\n", i+1, onOneLine(entry.Title, tableTitleBytes), strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a builder takes everything
	return strings.TrimSpace(text.String() + "\n" + strings.Join(summaries, "\n"))
}

func figures(ended event.EntryEnded) []string {
	result, changes, checks, cost := ended.Result, "none", "-", "-"
	if ended.Files == 1 {
		changes = fmt.Sprintf("1 file +%d -%d", ended.Added, ended.Removed)
	} else if ended.Files > 1 {
		changes = fmt.Sprintf("%d files +%d -%d", ended.Files, ended.Added, ended.Removed)
	}
	if len(result.Checks) > 0 {
		passed := 0
		for _, check := range result.Checks {
			if check.Outcome == event.OutcomeOK {
				passed++
			}
		}
		checks = fmt.Sprintf("%d/%d pass", passed, len(result.Checks))
	}
	if result.Cost != nil {
		cost = fmt.Sprintf("$%.4f", *result.Cost)
	}
	took := (time.Duration(result.DurationMs) * time.Millisecond).Round(100 * time.Millisecond)
	return []string{entryStates[result.Status], changes, checks, inspect.Short(result.Usage.InputTokens + result.Usage.OutputTokens), cost, took.String()}
}

func lastWords(result event.ChildEnded) string {
	if result.Problem != nil {
		return result.Problem.Cause
	}
	return cmp.Or(result.Text, "It said nothing.")
}

// comparison is the table for the user, with what comes next.
func (c *contest) comparison() string {
	next := "Keep one with /keep N, or discard all with /keep none."
	if c.decided != nil {
		next = describeDecision(*c.decided)
	}
	return c.table() + "\n\n" + next
}

func describeDecision(decided event.ContestDecided) string {
	switch {
	case decided.Kept == 0:
		return "All entries were discarded."
	case len(decided.Conflicts) > 0:
		return fmt.Sprintf("Entry %d was kept. These files conflict, and were left as they are: %s. `transom worktree list` shows where its versions are.", decided.Kept, someOf(decided.Conflicts))
	}
	return fmt.Sprintf("Entry %d was kept, and its changes are in the project.", decided.Kept)
}

func (c *contest) endedNotice() string {
	return fmt.Sprintf("The user gave this request, not to you but to %d other agents, each in a copy of the project:\n%s\nTheir results, of which none is in the project until the user keeps one:\n%s",
		len(c.Entries), textfile.Fenced("", bothEnds(c.Request, noticeTextBytes)), textfile.Fenced("", c.table()))
}

// decidedNotice names the request again, since much may have been said meanwhile.
func (c *contest) decidedNotice(decided event.ContestDecided) string {
	request := fmt.Sprintf("%q", onOneLine(c.Request, tableSummaryBytes))
	if decided.Kept == 0 {
		return "The user discarded every attempt at the request " + request + ". No file was changed."
	}
	// The merge has a notice of its own, which names the files.
	summary := bothEnds(lastWords(c.results[decided.Kept-1].Result), noticeTextBytes)
	return fmt.Sprintf("Of the attempts at the request %s, the user kept number %d. Its agent's summary:\n%s", request, decided.Kept, textfile.Fenced("", summary))
}
