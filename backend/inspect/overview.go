package inspect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/session"
)

// record is a step with what explains it.
type record struct {
	Step
	// index is the place of its request among the events.
	index    int
	request  event.RequestSent
	sent     time.Time
	answered time.Time
	reported bool
	limits   event.LimitsObserved
	wire     event.Wire
	// epoch is why one began just before this step, and saving the compactions there.
	epoch  string
	saving event.Saving
}

func records(events []event.Event) (all []record) {
	var next record
	for i, e := range events {
		switch data := e.Data.(type) {
		case event.LimitsObserved:
			next.limits = data
		case event.EpochStarted:
			next.epoch, next.wire = session.JoinReasons(next.epoch, data.Reason), data.Wire
		case event.HistorySnipped:
			next.compact(data.Saving)
		case event.HistoryArchived:
			next.compact(data.Saving)
		case event.RequestSent:
			next.index, next.request, next.sent, next.answered = i, data, e.Time, e.Time
			next.Number, next.EventID, next.Model, next.Size = data.Step, e.ID, data.Model, data.Size
			next.Summary, next.CostBasis = data.Summary != nil, CostUnknown
			all, next = append(all, next), record{limits: next.limits, wire: next.wire}
		case event.AssistantMessage:
			all[len(all)-1].answer(e.Time, data.Usage)
		case event.SummaryReceived:
			all[len(all)-1].answer(e.Time, data.Usage)
		case event.TaskEnded:
			all[len(all)-1].Milestone = cmp.Or(data.Summary, "A task ended")
		}
	}
	holdPrefix(all)
	explainMisses(all)
	return all
}

// holdPrefix sizes the prefix by the model's first report, of which it is nearly all. Shares of each step's total would make it drift.
func holdPrefix(steps []record) {
	ratios, prefix := map[string]float64{}, 0
	for i := range steps {
		step, sent := &steps[i], steps[i].request
		if ratios[step.Model] == 0 && step.reported {
			ratios[step.Model] = float64(step.Size.Tokens) / float64(max(sent.Estimate, 1))
		}
		if prefix == 0 || step.epoch != "" {
			prefix = int(float64(sent.Size.ScaledTo(sent.Estimate, "").Prefix) * ratios[step.Model])
		}
		if history := step.Size.History + step.Size.Prefix - prefix; prefix > 0 && history > 0 {
			step.Size.Prefix, step.Size.History = prefix, history
		}
	}
}

func (r *record) compact(saving event.Saving) {
	r.Compacted = true
	r.saving = event.Saving{Before: cmp.Or(r.saving.Before, saving.Before), After: saving.After}
}

func (r *record) answer(at time.Time, usage event.Usage) {
	if r.answered = at; usage.InputTokens == 0 {
		return
	}
	r.reported, r.Size = true, r.Size.ScaledTo(usage.InputTokens, event.BasisReported)
	r.CachedTokens, r.CacheWriteTokens, r.OutputTokens = usage.CachedTokens, usage.CacheWriteTokens, usage.OutputTokens
	var known bool
	r.Cost, known = cmp.Or(r.request.Prices, &r.limits.Prices).Cost(usage)
	r.CostBasis = basisOf(usage, known)
}

func basisOf(usage event.Usage, known bool) CostBasis {
	switch {
	case usage.Cost > 0:
		return CostReported
	case known:
		return CostPriced
	}
	return CostUnknown
}

// Survey returns a session's context as it stands after events.
func Survey(events []event.Event) Overview {
	state, standing := session.Replay(events), prompt.Stand(events)
	overview := Overview{
		Steps: []Step{}, Compactions: compactions(events, standing), Limits: state.Limits, CostBasis: CostUnknown,
		Pinned: sortedIDs(standing.Pinned), Dropped: sortedIDs(standing.Dropped),
		Notebook: state.Notebook, OpenDirs: append([]string{}, state.OpenDirs...),
	}
	var bases []CostBasis
	for _, step := range records(events) {
		overview.Steps, overview.Cost = append(overview.Steps, step.Step), overview.Cost+step.Cost
		if step.reported {
			bases = append(bases, step.CostBasis)
		}
	}
	for _, e := range events {
		if command, ran := e.Data.(event.CommandRan); ran && command.Aside != nil && command.Aside.Usage.InputTokens > 0 {
			overview.Cost, bases = overview.Cost+command.Aside.Cost, append(bases, basisOf(command.Aside.Usage, command.Aside.Cost > 0))
		}
		if child, ended := e.Data.(event.ChildEnded); ended && child.Usage.InputTokens > 0 {
			overview.Cost, bases = overview.Cost+*cmp.Or(child.Cost, &child.Usage.Cost), append(bases, basisOf(child.Usage, child.Cost != nil))
		}
	}
	for _, basis := range []CostBasis{CostReported, CostPriced, CostUnknown} {
		if slices.Contains(bases, basis) {
			overview.CostBasis = basis
		}
	}
	return overview
}

func sortedIDs(set map[int64]bool) []int64 {
	return append([]int64{}, slices.Sorted(maps.Keys(set))...)
}

func compactions(events []event.Event, standing prompt.Standing) []Compaction {
	all, step, archives := []Compaction{}, 1, standing.Archives
	for _, e := range events {
		compaction := Compaction{EventID: e.ID, Step: step}
		switch data := e.Data.(type) {
		case event.RequestSent:
			step = data.Step + 1
			continue
		case event.HistorySnipped:
			compaction.Saving = data.Saving
		case event.HistoryArchived:
			compaction.Saving, compaction.Archive, compaction.Brief = data.Saving, true, data.Brief
			compaction.Detailed, archives = archives[0].Detailed, archives[1:]
			for _, file := range data.Files {
				compaction.Files = append(compaction.Files, file.Path)
			}
		default:
			continue
		}
		reason := session.EpochEnd(e.Data)
		compaction.Title = strings.ToUpper(reason[:1]) + reason[1:]
		compaction.Undone, compaction.Current = standing.Undone[e.ID], standing.IsCurrent(e)
		all = append(all, compaction)
	}
	return all
}

// Short writes a count of tokens as people read it: 950, 4.2k, 31k.
func Short(tokens int) string {
	switch {
	case tokens < 1000:
		return fmt.Sprint(tokens)
	case tokens < 9950:
		return fmt.Sprintf("%.1fk", float64(tokens)/1000)
	}
	return fmt.Sprintf("%.0fk", float64(tokens)/1000)
}
