package openai

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/llm/wire"
)

// cacheMark is the field that asks for a cache entry up to a block.
type cacheMark int

const (
	noMark cacheMark = iota
	markCacheControl
	markBreakpoint
)

// dialect is how a server departs from plain Chat Completions. The zero value suits an unknown one.
type dialect struct {
	mark        cacheMark
	replaceTail bool

	sessionID         bool // session_id keeps a session on one upstream
	openAIFields      bool // max_completion_tokens and prompt_cache_key
	noToolsIfThinking bool // tools need reasoning_effort "none"
	noStreamOptions   bool

	alwaysReasoningContent bool
	signedCalls            bool
	shortCallIDs           bool
}

func dialectFor(host, model string) dialect {
	model = strings.ToLower(model)
	at := func(domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) }
	switch {
	case at(wire.OpenRouterHost):
		if wire.ContainsAny(model, "anthropic/", "qwen/") {
			return dialect{sessionID: true, mark: markCacheControl}
		}
		return dialect{sessionID: true}
	case at(wire.OpenAIHost):
		// This API returns no reasoning to bind, and its cache survives a removed tail.
		d := dialect{openAIFields: true, replaceTail: true, noToolsIfThinking: gptAtLeast(model, 5, 4)}
		if gptAtLeast(model, 5, 6) {
			d.mark = markBreakpoint
		}
		return d
	case at(wire.DeepSeekHost):
		return dialect{alwaysReasoningContent: true}
	case at(wire.GeminiHost):
		return dialect{signedCalls: true}
	case at(wire.MistralHost):
		return dialect{shortCallIDs: true, noStreamOptions: true}
	}
	// Mistral's templates check ids wherever they are served.
	return dialect{shortCallIDs: wire.ContainsAny(model, "mistral", "ministral", "mixtral", "devstral", "codestral", "magistral")}
}

func gptAtLeast(model string, wantMajor, wantMinor int) bool {
	var major, minor int
	_, _ = fmt.Sscanf(strings.TrimPrefix(model, "ft:"), "gpt-%d.%d", &major, &minor) // a missing number stays 0
	return major > wantMajor || major == wantMajor && minor >= wantMinor
}

func (d dialect) tailForm() event.TailForm {
	if d.replaceTail {
		return event.TailReplace
	}
	return event.TailAppend
}

// callID gives Mistral its nine letters or digits, the same for a call and for its result.
func (d dialect) callID(id string) string {
	if !d.shortCallIDs || id == "" {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return base32.StdEncoding.EncodeToString(sum[:])[:9]
}
