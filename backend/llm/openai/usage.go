package openai

import (
	"cmp"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// updateUsage takes the counts of a chunk. They are running totals, so later ones replace earlier ones.
func updateUsage(usage *event.Usage, chunk gjson.Result) {
	for _, path := range []string{"usage", "x_groq.usage", "choices.0.usage"} {
		if reported := chunk.Get(path); reported.IsObject() {
			ReadUsage(usage, reported)
			break
		}
	}
	if timings := chunk.Get("timings"); timings.IsObject() { // llama.cpp
		usage.CachedTokens = cmp.Or(count(timings, "cache_n"), usage.CachedTokens)
		usage.InputTokens = max(usage.InputTokens, count(timings, "prompt_n")+usage.CachedTokens)
		usage.OutputTokens = max(usage.OutputTokens, count(timings, "predicted_n"))
	}
}

// ReadUsage takes the counts of a usage object, by the names that either of OpenAI's APIs or any imitation gives them.
func ReadUsage(usage *event.Usage, reported gjson.Result) {
	set := func(field *int, paths ...string) { *field = cmp.Or(count(reported, paths...), *field) }
	set(&usage.CachedTokens, "prompt_tokens_details.cached_tokens", "input_tokens_details.cached_tokens",
		"prompt_cache_hit_tokens", "cache_read_input_tokens", "cached_tokens")
	set(&usage.CacheWriteTokens, "prompt_tokens_details.cache_write_tokens", "input_tokens_details.cache_write_tokens", "cache_creation_input_tokens")
	set(&usage.OutputTokens, "completion_tokens", "output_tokens")
	set(&usage.ReasoningTokens, "completion_tokens_details.reasoning_tokens", "output_tokens_details.reasoning_tokens")

	// Anthropic's own counts leave the cache out.
	anthropicInput := count(reported, "input_tokens") + count(reported, "cache_read_input_tokens") + count(reported, "cache_creation_input_tokens")
	usage.InputTokens = cmp.Or(count(reported, "prompt_tokens"), anthropicInput, usage.InputTokens)

	// Gemini counts its thinking only in the total.
	if thinking := count(reported, "total_tokens") - usage.InputTokens - usage.OutputTokens; thinking > 0 && usage.InputTokens > 0 {
		usage.OutputTokens += thinking
		usage.ReasoningTokens = max(usage.ReasoningTokens, thinking)
	}

	// Some gateways pass Anthropic's count on as prompt_tokens.
	if cache := usage.CachedTokens + usage.CacheWriteTokens; cache > usage.InputTokens {
		usage.InputTokens += cache
	}

	cost := cmp.Or(reported.Get("cost").Float(), reported.Get("cost.total_cost").Float())
	if reported.Get("is_byok").Bool() { // OpenRouter's cost is then only its fee
		cost += reported.Get("cost_details.upstream_inference_cost").Float()
	}
	if cost > 0 && cost < implausibleCost {
		usage.Cost = cost
	}
}

// An infinite cost could not be stored as JSON.
const implausibleCost = 1e9

// count is the first positive number among the paths.
func count(value gjson.Result, paths ...string) int {
	for _, path := range paths {
		if n := value.Get(path).Int(); n > 0 {
			return int(n)
		}
	}
	return 0
}
