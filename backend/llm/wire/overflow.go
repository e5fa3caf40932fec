package wire

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

func (c complaint) isOverflow() bool {
	return c.status == http.StatusRequestEntityTooLarge ||
		c.mentions("input token count") && c.mentions("exceeds the maximum") ||
		c.mentions("token count") && c.mentions("exceeds the limit") ||
		c.mentions("exceeds the context window", "maximum context length", "context_length_exceeded", "prompt is too long",
			"request_too_large", "contextwindowexceedederror", "exceeds the available context size",
			"greater than the context length", "prompt too long", "exceed context limit", "maximum prompt length",
			"exceeded model token limit", "range of input length", "longer than the model's context length",
			"reduce the length of the messages", "input is too long", "context window exceeds limit",
			"maximum allowed input length", "context length of only", "context length is only", "maximum model length")
}

// windowWordings are how providers name their limit, with # for the number. The same
// messages also name the request's size, so a number counts only beside these words.
var windowWordings = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(strings.Join([]string{
		`context (?:length|size|window) (?:is |of |\()(?:only )?#`,
		`maximum (?:prompt|model|allowed input) length (?:is|of) #`, // xAI, vLLM
		`> # maximum`,                          // Anthropic
		`context limit: [\d +]+> #`,            // Anthropic, with the output's share
		`number of tokens allowed \(?#`,        // Gemini
		`model with # maximum context length`,  // Mistral
		`(?:token limit:|limit of|limit is) #`, // Kimi, OpenAI, Copilot, Cerebras
		`input length should be \[1, #`,        // Qwen
		`max input tokens=#`,                   // LiteLLM
		`n_ctx"?: ?#`,                          // llama.cpp, LM Studio
	}, "|"), "#", `(\d{1,3}(?:,\d{3})+|\d+)`))
})

// window is the limit in tokens that an overflow names, or 0.
func (c complaint) window() int {
	const least, most = 256, 100_000_000
	// A proxy's limit on the body is in bytes.
	if c.status == http.StatusRequestEntityTooLarge && !c.mentions("token", "context") {
		return 0
	}
	for _, match := range windowWordings().FindAllStringSubmatch(c.clues, -1) {
		digits := strings.ReplaceAll(strings.Join(match[1:], ""), ",", "")
		if tokens, err := strconv.Atoi(digits); err == nil && tokens >= least && tokens <= most {
			return tokens
		}
	}
	return 0
}
