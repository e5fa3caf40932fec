package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/prompt"
)

// How much dearer output is than input, where a provider reports a cost and lists no prices.
const usualOutputFactor = 5

// ErrNoRequest means that a session has not reached its first step.
var ErrNoRequest = errors.New("This session has sent no request yet. Resume it to take a step.")

// ErrNotStored means that a step came without its request.
var ErrNotStored = errors.New("This step was imported, and no request was stored with it.")

// find returns a step's place among the records; step 0 is the latest.
func find(steps []record, number int) (int, error) {
	switch {
	case len(steps) == 0:
		return 0, ErrNoRequest
	case number < 0 || number > len(steps):
		return 0, fmt.Errorf("This session has no step %d. Give a step from 1 to %d.", number, len(steps))
	}
	return cmp.Or(number, len(steps)) - 1, nil
}

// Request returns the event of a step; step 0 is the latest.
func Request(events []event.Event, number int) (event.RequestSent, error) {
	steps := records(events)
	i, err := find(steps, number)
	if err != nil {
		return event.RequestSent{}, err
	}
	if steps[i].request.Body == 0 {
		return event.RequestSent{}, ErrNotStored
	}
	return steps[i].request, nil
}

// At returns what the model saw at a step; step 0 is the latest.
func At(events []event.Event, number int) (*Inspection, error) {
	steps := records(events)
	i, err := find(steps, number)
	if err != nil {
		return nil, err
	}
	inspection := inspect(events, steps[:i], steps[i])
	if inspection.Steps = len(steps); steps[i].request.Body == 0 {
		inspection.Note = ErrNotStored.Error() + " This is its history as Transom would put it."
	}
	return inspection, nil
}

// Next returns the request that would follow events, which must have all that is recorded before one.
func Next(events []event.Event, model string) *Inspection {
	steps := records(events)
	next := record{index: len(events), Step: Step{Number: len(steps) + 1, Model: model, CostBasis: CostUnknown}}
	inspection := inspect(events, steps, next)
	inspection.Steps = len(steps)
	return inspection
}

func inspect(events []event.Event, earlier []record, step record) *Inspection {
	inspection := &Inspection{Step: step.Step, Bytes: step.request.Bytes, Files: []string{}, Differences: []Difference{}}
	builder, taken := &prompt.Builder{}, 0
	zonesAt := func(r record) []prompt.Zone {
		builder.Apply(events[taken:r.index]...)
		taken = r.index
		built := builder.Build()
		if r.request.Summary != nil {
			built = builder.BuildSummary(*r.request.Summary)
		}
		if r.EventID == 0 {
			r.Size = built.Size()
			inspection.Step.Size = r.Size
		}
		inspection.TailForm = built.TailForm()
		return r.zones(built)
	}
	var before []prompt.Zone
	for _, r := range slices.Backward(earlier) {
		if !r.Summary {
			inspection.Since, before = r.Number, zonesAt(r)
			break
		}
	}
	inspection.Zones = zonesAt(step)
	if before != nil {
		inspection.Differences = differences(before, inspection.Zones)
	}
	for _, block := range inspection.Zones[1].Blocks {
		if block.File != "" && !slices.Contains(inspection.Files, block.File) {
			inspection.Files = append(inspection.Files, block.File)
		}
	}
	return inspection
}

// zones shares each zone's tokens among its blocks by their estimates. The cache covers them from the start on.
func (r record) zones(built prompt.Prompt) []prompt.Zone {
	zones := []prompt.Zone{{Name: prompt.ZonePrefix}, {Name: prompt.ZoneHistory}, {Name: prompt.ZoneTail}}
	for i := range zones {
		zones[i].Blocks = []prompt.Block{}
	}
	totals := map[prompt.ZoneName]int{prompt.ZonePrefix: r.Size.Prefix, prompt.ZoneHistory: r.Size.History, prompt.ZoneTail: r.Size.Tail}
	estimated, walked := map[prompt.ZoneName]int{}, map[prompt.ZoneName]int{}
	built.Walk(func(name prompt.ZoneName, block prompt.Block) { estimated[name] += block.Tokens })
	outputFactor := float64(usualOutputFactor)
	if prices := r.limits.Prices; prices.Input > 0 {
		outputFactor = prices.Output / prices.Input
	}
	weigh := func(tokens, cached int) float64 { return float64(tokens-cached) + float64(cached)*r.limits.CacheShare }
	whole := max(weigh(r.Size.Tokens, r.CachedTokens)+float64(r.OutputTokens)*outputFactor, 1)

	given := 0
	built.Walk(func(name prompt.ZoneName, block prompt.Block) {
		zone := &zones[slices.IndexFunc(zones, func(z prompt.Zone) bool { return z.Name == name })]
		walked[name] += block.Tokens
		block.Tokens = walked[name]*totals[name]/max(estimated[name], 1) - zone.Tokens
		block.CachedTokens = min(max(r.CachedTokens-given, 0), block.Tokens)
		block.Cost = r.Cost * weigh(block.Tokens, block.CachedTokens) / whole
		given += block.Tokens
		zone.Blocks, zone.Bytes, zone.Tokens = append(zone.Blocks, block), zone.Bytes+block.Bytes, zone.Tokens+block.Tokens
	})
	return zones
}
