package openai

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"path"
	"strings"

	"transom/backend/event"
	"transom/backend/llm/wire"
)

// cacheMark is the field that asks for a cache entry up to a block.
type cacheMark int

const (
	noMark cacheMark = iota
	markCacheControl
	// markGateway puts a tool result's cache_control on the message, from where LiteLLM moves it to where Anthropic takes it.
	markGateway
	markBreakpoint
)

// effortForm is how a server wants to be told how hard to think.
type effortForm int

const (
	effortField    effortForm = iota // reasoning_effort
	effortObject                     // reasoning.effort
	effortUpToHigh                   // reasoning_effort, which has no xhigh
	effortOrSwitch                   // reasoning_effort, or thinking switched off for none
)

// dialect is how a server departs from plain Chat Completions. The zero value suits an unknown one.
type dialect struct {
	mark        cacheMark
	markTTL     bool // a mark may ask for an hour
	replaceTail bool
	effort      effortForm

	sessionID         bool // session_id keeps a session on one upstream
	openAIFields      bool // max_completion_tokens, prompt_cache_key and prompt_cache_retention
	noToolsIfThinking bool // tools need reasoning_effort "none"
	noStreamOptions   bool

	alwaysReasoningContent bool
	signedCalls            bool
	shortCallIDs           bool
}

func dialectFor(c *wire.Client) (d dialect) {
	switch model := strings.ToLower(c.Config.Model); {
	case c.At(wire.OpenRouterHost):
		d = dialect{sessionID: true, effort: effortObject, markTTL: strings.Contains(model, "anthropic/")}
		if wire.ContainsAny(model, "anthropic/", "qwen/") {
			d.mark = markCacheControl
		}
	case c.At(wire.OpenAIHost):
		// This API returns no reasoning to bind, and its cache survives a removed tail.
		d = dialect{openAIFields: true, replaceTail: true, noToolsIfThinking: GPTAtLeast(model, 5, 4)}
		if GPTAtLeast(model, 5, 6) {
			d.mark, d.replaceTail = markBreakpoint, !c.Omits(Breakpoints.Name)
		}
	case c.At(wire.DeepSeekHost):
		d = dialect{alwaysReasoningContent: true, effort: effortOrSwitch}
	case c.At(wire.GeminiHost):
		d = dialect{signedCalls: true, effort: effortUpToHigh}
	case c.At(wire.MistralHost):
		d = dialect{shortCallIDs: true, noStreamOptions: true}
	case strings.HasPrefix(path.Base(model), "claude") || strings.Contains(model, "anthropic.claude"):
		// Claude caches nothing without marks. A gateway that refuses them says so, and they are left out.
		d = dialect{mark: markGateway, markTTL: true}
	default:
		// Mistral's templates check ids wherever they are served.
		d.shortCallIDs = wire.ContainsAny(model, "mistral", "ministral", "mixtral", "devstral", "codestral", "magistral")
	}
	if c.Omits("cache_control") || c.Omits(Breakpoints.Name) {
		d.mark = noMark
	}
	d.markTTL = d.markTTL && c.Config.LongCache && !c.Omits("ttl")
	return d
}

// GPTAtLeast reports whether a model is a GPT of this version or a later one.
func GPTAtLeast(model string, wantMajor, wantMinor int) bool {
	var major, minor int
	_, _ = fmt.Sscanf(strings.TrimPrefix(strings.ToLower(model), "ft:"), "gpt-%d.%d", &major, &minor) // a missing number stays 0
	return major > wantMajor || major == wantMajor && minor >= wantMinor
}

func (d dialect) tailForm() event.TailForm {
	if d.replaceTail {
		return event.TailReplace
	}
	return event.TailAppend
}

func (d dialect) cacheControl() object {
	if d.markTTL {
		return object{"type": "ephemeral", "ttl": "1h"}
	}
	return object{"type": "ephemeral"}
}

// callID gives Mistral its nine letters or digits, the same for a call and for its result.
func (d dialect) callID(id string) string {
	if !d.shortCallIDs || id == "" {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return base32.StdEncoding.EncodeToString(sum[:])[:9]
}
