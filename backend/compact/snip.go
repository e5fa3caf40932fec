package compact

import (
	"transom/backend/event"
	"transom/backend/prompt"
)

const (
	usualCacheShare = 0.1
	// At the usual price, this many stale tokens are worth a cache miss.
	usualStale            = 20_000
	leastStale, mostStale = 4_000, 80_000
	keptSteps, repaySteps = 10, 20
)

// Moment says how cheap a cache miss is just now.
type Moment int

// The moments, from the dearest.
const (
	AgentMayCompress Moment = iota
	MidTask
	TaskEnd
	CacheExpired
)

// worthAMiss is the number of stale tokens that pays for a cache miss at this model's prices.
func (b Budget) worthAMiss() int {
	return min(max(int(usualStale*usualCacheShare/b.cacheShare), leastStale), mostStale)
}

// CompressingPays reports whether a request's history is long enough to suggest compress_history.
func (b Budget) CompressingPays(size event.Size) bool {
	return size.History >= min(b.worthAMiss()/2, b.Limit/3)
}

// SnipForCost plans a snip if its saving outweighs the cache miss.
func (b Budget) SnipForCost(context *prompt.Builder, moment Moment) (snip event.HistorySnipped, pays bool) {
	least := map[Moment]int{AgentMayCompress: b.worthAMiss() * 2, MidTask: b.worthAMiss(), TaskEnd: b.worthAMiss() * 2 / 3, CacheExpired: leastStale}[moment]
	ids := context.Stale(prompt.Snippable{KeepSteps: keptSteps})
	saved, uncached := context.Shed(ids)
	repaid := float64(saved)*b.cacheShare*repaySteps >= float64(uncached)*(1-b.cacheShare)
	if saved < least || !repaid && moment != CacheExpired {
		return snip, false
	}
	snip = plan(context, event.CauseCost, ids, false)
	// A pointer grows back to the full text when the read that it points to goes.
	return snip, snip.Before-snip.After >= least*3/4
}

// SnipForRoom plans the mildest snip that leaves the window roomy. If none does, it returns the strongest, and false.
func (b Budget) SnipForRoom(context *prompt.Builder, cause event.Cause) (snip event.HistorySnipped, enough bool) {
	for _, steps := range []int{keptSteps, 6, 3, 1} {
		if snip = plan(context, cause, context.Stale(prompt.Snippable{KeepSteps: steps, Needed: true}), false); b.roomy(snip.After, context.Fixed()) {
			return snip, true
		}
	}
	return snip, false
}

// SnipToFit plans the last resort, which may take results that the model has not seen yet.
func (b Budget) SnipToFit(context *prompt.Builder, cause event.Cause) event.HistorySnipped {
	harsh := prompt.Snippable{KeepSteps: 1, Needed: true, Harsh: true, LongMessage: b.Limit / 4}
	if snip := plan(context, cause, context.Stale(harsh), true); !b.Full(snip.After) {
		return snip
	}
	harsh.KeepSteps = 0
	return plan(context, cause, context.Stale(harsh), true)
}

func plan(context *prompt.Builder, cause event.Cause, ids []int64, harsh bool) event.HistorySnipped {
	snip := event.HistorySnipped{IDs: append([]int64{}, ids...), Harsh: harsh}
	snip.Saving = Measure(context, cause, snip)
	return snip
}

// Measure returns the size of the next request without and with a compaction.
func Measure(context *prompt.Builder, cause event.Cause, compaction event.Payload) event.Saving {
	return event.Saving{Cause: cause, Before: context.Build().Size().Tokens, After: context.Try(compaction).Size().Tokens}
}
