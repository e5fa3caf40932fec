package provider

import (
	"strings"
	"unicode"
)

const (
	usualCacheReadShare = 0.1
	claude              = "claude sonnet opus haiku"
)

// families is searched in order, so a narrower name comes first. Where a family's
// members or hosts differ, it has the smallest window that is in common use.
var families = []struct {
	names          string
	window         int
	cacheReadShare float64
}{
	{claude, 200_000, usualCacheReadShare},

	{"gpt-5-chat gpt-5-1-chat gpt-5-2-chat gpt-5-3-chat gpt-5-3-codex-spark gpt-oss", 128_000, usualCacheReadShare},
	{"gpt-5", 272_000, usualCacheReadShare}, // the part of its 400,000 that input may take
	{"gpt-4-1", 1_000_000, 0.25},
	{"gpt-4-o chatgpt-4-o gpt-4-turbo gpt-4-5 gpt-4-1106 gpt-4-0125 o-1-mini o-1-preview", 128_000, 0.5},
	{"gpt-4", 8_192, usualCacheReadShare},
	{"gpt-3-5 gpt-35", 16_385, usualCacheReadShare},
	{"o-1 o-3-mini", 200_000, 0.5},
	{"o-3 o-4", 200_000, 0.25},

	{"gemini", 1_000_000, 0.25},

	{"deepseek-coder", 16_384, usualCacheReadShare},
	{"distill-qwen distill-llama", 32_768, usualCacheReadShare},
	{"deepseek", 128_000, usualCacheReadShare},

	{"qwen-3-coder qwen-3-max qwen-3-next", 256_000, usualCacheReadShare},
	{"qwen-plus qwen-turbo qwen-flash", 128_000, usualCacheReadShare},
	{"qwen qwq", 32_768, usualCacheReadShare},

	{"kimi-k-2-5 kimi-k-2-thinking kimi-k-2-0905", 256_000, 0.25},
	{"kimi", 128_000, 0.25},

	{"glm-4-5-v", 64_000, 0.2},
	{"glm-4-6-v", 128_000, 0.2},
	{"glm-4-6 glm-4-7 glm-5", 200_000, 0.2},
	{"glm", 128_000, 0.2},

	{"mistral-large mistral-medium mistral-nemo devstral", 128_000, usualCacheReadShare},
	{"mistral mixtral ministral magistral codestral", 32_000, usualCacheReadShare},

	{"llama-4 llama-3-1 llama-3-2 llama-3-3 llama-v-3-p", 128_000, usualCacheReadShare},
	{"llama-3", 8_192, usualCacheReadShare},
	{"llama-2", 4_096, usualCacheReadShare},

	{"grok-4 grok-code", 256_000, 0.25},
	{"grok", 131_072, 0.25},
}

// Catalogue returns a model's window in tokens, and the price of cached input as a share of
// that of fresh input. For an unknown model the window is 0 and the share is the usual tenth.
func Catalogue(model string) (window int, cacheReadShare float64, known bool) {
	name := nameOf(model)
	for _, family := range families {
		if name.is(family.names) {
			return family.window, family.cacheReadShare, true
		}
	}
	return 0, usualCacheReadShare, false
}

// name is a model's id in the form that dashed gives it.
type name string

// nameOf leaves out what comes before a slash: a gateway or a maker, whose other models may differ.
func nameOf(model string) name { return name(dashed(model[strings.LastIndexByte(model, '/')+1:])) }

// is reports whether the name holds one of these, which have spaces between them.
func (n name) is(members string) bool {
	for member := range strings.FieldsSeq(members) {
		if strings.Contains(string(n), "-"+member+"-") {
			return true
		}
	}
	return false
}

// dashed puts a dash around each run of letters or digits, so "Llama3.1" and "llama-3-1" are alike.
func dashed(name string) string {
	var out strings.Builder
	previous := '-'
	for _, r := range strings.ToLower(name) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if previous == '-' || unicode.IsDigit(r) != unicode.IsDigit(previous) {
				out.WriteByte('-')
			}
			out.WriteRune(r)
		} else {
			r = '-'
		}
		previous = r
	}
	return out.String() + "-"
}
