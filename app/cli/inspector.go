package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"transom/backend/inspect"
	"transom/backend/prompt"
)

// page is the context inspector as text.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// quote indents text, so that none of it can pass for a heading.
func (p *page) quote(text string) {
	for line := range strings.Lines(text) {
		p.line("  │ %s", strings.TrimSuffix(line, "\n"))
	}
}

func percent(part, whole int) string { return fmt.Sprintf("%d%%", part*100/max(whole, 1)) }

func dollars(cost float64, basis inspect.CostBasis) string {
	switch basis {
	case inspect.CostReported:
		return fmt.Sprintf("$%.4f", cost)
	case inspect.CostPriced:
		return fmt.Sprintf("~$%.4f", cost)
	}
	return "cost unknown"
}

func (p *page) heading(inspection *inspect.Inspection) {
	step := inspection.Step
	if step.EventID == 0 {
		p.line("Next request · %s · %d tokens (%s) · tail form: %s", step.Model, step.Size.Tokens, step.Size.Basis, inspection.TailForm)
	} else {
		p.line("Step %d of %d · %s · %d tokens (%s) · %s cached%s · %s · %d bytes · tail form: %s", step.Number, inspection.Steps, step.Model,
			step.Size.Tokens, step.Size.Basis, percent(step.CachedTokens, step.Size.Tokens), cacheWrites(step.CacheWriteTokens), dollars(step.Cost, step.CostBasis), inspection.Bytes, inspection.TailForm)
	}
	for _, note := range append(notes(step), inspection.Note) {
		if note != "" {
			p.line("%s", note)
		}
	}
}

func notes(step inspect.Step) (all []string) {
	if step.Summary {
		all = append(all, "It asks for a summary.")
	}
	if step.Miss != nil {
		all = append(all, step.Miss.Text)
	}
	if step.Milestone != "" {
		all = append(all, "Task ended: "+oneLine(step.Milestone))
	}
	return all
}

func (p *page) outline(inspection *inspect.Inspection, pinned []int64) {
	for _, zone := range inspection.Zones {
		p.line("\n%s · %d bytes · ~%d tokens", strings.ToUpper(string(zone.Name[:1]))+string(zone.Name[1:]), zone.Bytes, zone.Tokens)
		for _, block := range zone.Blocks {
			facts := describeBlock(block)
			if block.Kind == prompt.BlockMessage && slices.Contains(pinned, block.EventID) {
				facts += " · pinned"
			}
			p.line("\n  %s", facts)
			p.quote(block.Text)
		}
	}
}

func describeBlock(block prompt.Block) string {
	facts := []string{oneLine(block.Label), fmt.Sprintf("~%d tokens", block.Tokens)}
	if block.CachedTokens > 0 {
		facts = append(facts, percent(block.CachedTokens, block.Tokens)+" cached")
	}
	if block.Cost > 0 {
		facts = append(facts, fmt.Sprintf("~$%.5f", block.Cost))
	}
	if block.Kind == prompt.BlockMessage || block.Kind == prompt.BlockSummary {
		facts = append(facts, fmt.Sprint("id ", block.EventID))
	}
	if block.Reduced != "" {
		facts = append(facts, block.Reduced)
	}
	return strings.Join(facts, " · ")
}

func (p *page) differences(inspection *inspect.Inspection) {
	if inspection.Since == 0 {
		p.line("\nThere is no step before it.")
		return
	}
	p.line("\nChanges since step %d: %d", inspection.Since, len(inspection.Differences))
	for _, difference := range inspection.Differences {
		p.line("\n  %s in the %s: %s", difference.Kind, difference.Zone, describeBlock(difference.Block))
		// Of a new stub, the diff would be all the text that went.
		if difference.Diff != nil && difference.Block.Reduced == "" {
			p.quote(difference.Diff.Unified)
		} else if difference.Kind != inspect.DifferenceRemoved {
			p.quote(difference.Block.Text)
		}
	}
}

func (p *page) overview(overview inspect.Overview) {
	if limits := overview.Limits; limits != nil {
		p.line("%s · window %d tokens (%s) · %d steps · %s\n", limits.Model, limits.Window, limits.Source, len(overview.Steps), dollars(overview.Cost, overview.CostBasis))
	}
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Step\tTokens\tBasis\t~Prefix\t~History\t~Tail\tCached\tCost\tNotes")
	for _, step := range overview.Steps {
		fmt.Fprintf(table, "%d\t%d\t%s\t%d\t%d\t%d\t%s\t%s\t%s\n", step.Number, step.Size.Tokens, step.Size.Basis, step.Size.Prefix, step.Size.History, step.Size.Tail,
			percent(step.CachedTokens, step.Size.Tokens), dollars(step.Cost, step.CostBasis), strings.Join(notes(step), " "))
	}
	_ = table.Flush() // into memory
	for _, compaction := range overview.Compactions {
		state := ""
		if compaction.Undone {
			state = " · undone"
		} else if compaction.Current {
			state = " · in force"
		}
		p.line("\nBefore step %d · %s · %s → %s · id %d%s", compaction.Step, compaction.Title, inspect.Short(compaction.Before), inspect.Short(compaction.After), compaction.EventID, state)
		if compaction.Archive {
			p.line("  Brief: %s", oneLine(compaction.Brief))
			if len(compaction.Files) > 0 {
				p.line("  Files: %s", oneLine(strings.Join(compaction.Files, ", ")))
			}
			p.quote(compaction.Detailed)
		}
	}
}
