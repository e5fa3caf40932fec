package prompt

import (
	"cmp"
	"math"
	"unicode/utf8"

	"transom/backend/event"
)

// What a provider's template adds around a message and around a call, in tokens.
const (
	messageFraming = 8
	callFraming    = 20
)

// EstimateTokens counts a token for four letters, for two and a half signs or
// digits, for two letters of another alphabet, or for one of CJK.
func EstimateTokens(text string) int {
	const unit = 20
	total := 0
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == ' ':
			total += 5
		case r < utf8.RuneSelf:
			total += 8
		case r < 0x800:
			total += 10
		case r < 0x10000:
			total += unit
		default:
			total += 2 * unit
		}
	}
	return (total + unit - 1) / unit
}

// ledger ties estimates to what the provider reports.
type ledger struct {
	// ratio is this model's reported tokens for an estimated one, or 0 before a report.
	ratio float64
	// sent is the estimate of the last request. reported is the epoch's last report, and estimated the estimate of that request.
	sent, reported, estimated int
}

func (l *ledger) report(tokens int) {
	const lowest, highest = 0.5, 2
	// A far lower figure comes from a server that cut the prompt, or that counts only what it had not cached.
	if ratio := float64(tokens) / float64(max(l.sent, 1)); ratio >= lowest {
		l.ratio, l.reported, l.estimated = min(ratio, highest), tokens, l.sent
	}
}

func (l ledger) calibrated(tokens int) int {
	return int(math.Round(float64(tokens) * cmp.Or(l.ratio, 1)))
}

// Estimate is the prompt's size before calibration.
func (p Prompt) Estimate() event.Size {
	size := event.Size{Basis: event.BasisEstimated, Prefix: p.prefix.tokens}
	for i := range p.turns {
		size.History += p.turns[i].tokens
		size.Tail += p.turns[i].tailTokens
	}
	size.Tokens = size.Prefix + size.History + size.Tail
	return size
}

// Size is the best count that there is of the prompt's tokens.
func (p Prompt) Size() event.Size {
	size := p.Estimate()
	if p.ledger.reported == 0 {
		return size.ScaledTo(p.ledger.calibrated(size.Tokens), event.BasisEstimated)
	}
	return size.ScaledTo(p.ledger.reported+p.ledger.calibrated(size.Tokens-p.ledger.estimated), event.BasisExtended)
}
