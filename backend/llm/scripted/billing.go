package scripted

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"transom/backend/event"
)

const (
	bytesPerToken = 4
	// tokensPerMessage is what a chat template puts around a message.
	tokensPerMessage = 4
	tokensPerImage   = 800
	// cachedRequests is how many of the latest requests the cache remembers.
	cachedRequests = 64
	// firstWideCharacter is where the CJK blocks begin; emoji lie beyond them.
	firstWideCharacter = 0x2E80
)

// tokens counts one for each CJK character or emoji, and one for every four bytes of the rest.
func tokens(texts ...string) int {
	weight := 0
	for _, text := range texts {
		for _, r := range text {
			if r >= firstWideCharacter {
				weight += bytesPerToken
			} else {
				weight += utf8.RuneLen(r)
			}
		}
	}
	return (weight + bytesPerToken - 1) / bytesPerToken
}

// unit is a part of a request that is cached whole or not at all: the model with its tools, or a message.
type unit struct {
	key    uint64
	tokens int
}

func sumTokens(units []unit) (sum int) {
	for _, u := range units {
		sum += u.tokens
	}
	return sum
}

// prefixCache holds the units of recent requests.
type prefixCache [][]unit

// hit returns the tokens of the longest prefix that a recent request shares.
func (c *prefixCache) hit(units []unit) int {
	longest := 0
	for _, earlier := range *c {
		shared := 0
		for shared < min(len(earlier), len(units)) && earlier[shared] == units[shared] {
			shared++
		}
		longest = max(longest, shared)
	}
	return sumTokens(units[:longest])
}

func (c *prefixCache) add(units []unit) {
	*c = append(slices.Delete(*c, 0, max(len(*c)+1-cachedRequests, 0)), units)
}

// bill is what a reply used. With a CacheWrite price, all fresh input counts as written to the cache.
func (t turn) bill(reply Reply) event.Usage {
	written := []string{reply.Text, reply.Reasoning}
	for _, call := range reply.Calls {
		written = append(written, call.Name, call.Arguments)
	}
	output, fresh, p := tokens(written...), t.inputTokens-t.cachedTokens, t.prices
	usage := event.Usage{InputTokens: t.inputTokens, CachedTokens: t.cachedTokens, OutputTokens: output, ReasoningTokens: tokens(reply.Reasoning)}
	if p.CacheWrite > 0 {
		usage.CacheWriteTokens = fresh
	}
	usage.Cost = (float64(fresh)*cmp.Or(p.CacheWrite, p.Input) + float64(t.cachedTokens)*cmp.Or(p.CacheRead, p.Input) + float64(output)*p.Output) / 1e6
	return usage
}
