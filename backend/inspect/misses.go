package inspect

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Providers cache nothing shorter.
const smallestCached = 1024

func explainMisses(steps []record) {
	everCached := slices.ContainsFunc(steps, func(r record) bool { return r.CachedTokens > 0 })
	// last is the request that the cache should hold. A summary's request shares only its beginning.
	var last *record
	epoch := ""
	for i := range steps {
		step := &steps[i]
		if step.epoch != "" {
			epoch = step.epoch
		}
		// An imported step has no body, and nothing is known of its cache.
		if last != nil && step.request.Body != 0 && step.missed(last, epoch != "") {
			step.Miss = step.explain(epoch, step.sent.Sub(steps[i-1].answered), everCached)
		}
		if !step.Summary {
			last, epoch = step, ""
		}
	}
}

func (r *record) missed(last *record, changed bool) bool {
	expected := last.Size.Tokens - last.Size.Tail
	if r.Summary {
		expected = min(expected, r.Size.Tokens)
	}
	if !r.reported {
		return changed
	}
	return expected >= smallestCached && r.CachedTokens < expected*4/5
}

func (r *record) explain(epoch string, idle time.Duration, everCached bool) *Miss {
	opening := fmt.Sprintf("Step %d missed the cache: ", r.Number)
	switch {
	case epoch != "":
		return &Miss{Kind: MissChanged, Text: opening + epoch + r.payback() + "."}
	case idle > r.wire.CacheLifetime():
		return &Miss{Kind: MissExpired, Text: opening + fmt.Sprintf("it has probably expired, after %.0f minutes with no request.", idle.Minutes())}
	case !everCached:
		return &Miss{Kind: MissUnexplained, Text: opening + "nothing changed on our side, and this provider has reported no cached tokens at all."}
	}
	return &Miss{Kind: MissUnexplained, Text: opening + "nothing changed on our side."}
}

// payback sets the price of the miss against what each later step saves.
func (r *record) payback() string {
	saved, share := r.saving.Before-r.saving.After, r.limits.CacheShare
	if !r.Compacted {
		return ""
	}
	text := fmt.Sprintf(" (%s → %s", Short(r.saving.Before), Short(r.saving.After))
	if saved > 0 && share > 0 && r.reported {
		steps := max(int(math.Ceil(float64(r.Size.Tokens-r.CachedTokens)*(1-share)/(float64(saved)*share))), 1)
		if text += fmt.Sprintf("; repaid after %d step", steps); steps > 1 {
			text += "s"
		}
	}
	return text + ")"
}
