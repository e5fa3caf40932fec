// Package compact decides when history shrinks, and by how much. It only plans: the agent records the result.
package compact

import (
	"cmp"

	"transom/backend/event"
)

const (
	bytesPerToken  = 4
	maxReplyTokens = 16_000
)

// Budget shares out a model's window. Its sizes are in tokens, unless they say bytes.
type Budget struct {
	Window int
	// Limit is the largest request, which leaves room for the reply.
	Limit int
	// cacheShare is the price of a cached token against a fresh one.
	cacheShare float64
}

// NewBudget takes llm.maxTokens, which some providers count against the window.
func NewBudget(limits event.LimitsObserved, maxTokens int) Budget {
	reply := min(cmp.Or(maxTokens, min(limits.Window/8, maxReplyTokens)), limits.Window/2)
	return Budget{Window: limits.Window, Limit: limits.Window - reply, cacheShare: cmp.Or(limits.CacheShare, usualCacheShare)}
}

// Full reports whether a request is so near the limit that an error in its estimate would pass it.
func (b Budget) Full(tokens int) bool { return tokens > b.Limit*9/10 }

// roomy reports whether a request leaves space for enough steps to be worth a cache miss. Fixed of its tokens can't shrink.
func (b Budget) roomy(tokens, fixed int) bool {
	return tokens <= max(b.Limit*2/3, fixed+(b.Limit*9/10-fixed)*2/3) && !b.Full(tokens)
}

// ResultBytes is the size of each result of a reply with that many calls.
func (b Budget) ResultBytes(calls int) int {
	const least, most = 2_000, 48_000
	return max(min(b.Window/2, b.Limit*3/2/max(calls, 1), most), least)
}

// Words is what an archive keeps of the user's messages.
func (b Budget) Words() int { return min(b.Limit/7, 20_000) }

// Files is what an archive keeps of files.
func (b Budget) Files() int { return min(b.Limit/5, 20_000) }

// SummaryBytes is the longest summary.
func (b Budget) SummaryBytes() int { return min(b.Limit/3, 32_000) }

// Pins is what the user may pin in all.
func (b Budget) Pins() int { return b.Limit / 5 }

// NotebookBytes is the longest notebook.
func (b Budget) NotebookBytes() int { return min(b.Limit/3, 16_000) }

// DirectoryBytes is the longest directory view.
func (b Budget) DirectoryBytes() int { return min(b.Limit/6, 12_000) }

// InstructionBytes is what instruction files may take of a window.
func InstructionBytes(window int) int { return min(window/10*bytesPerToken, 64_000) }
