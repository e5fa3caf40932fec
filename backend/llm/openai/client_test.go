package openai

import (
	"errors"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
	"transom/backend/llm/wire"
)

func TestReasoningIsBoundToItsConversation(t *testing.T) {
	_, provider := script(t, scripted.Reply{Reasoning: "Hm", Calls: []scripted.Call{scripted.Use("read", nil)}})
	request := withTurn(hello(), 1, must(ask(t, provider, hello())).Replay)
	request.System = "Another prompt."
	_, err := ask(t, provider, request)
	wantProblem(t, err, event.ProblemReasoning, false, "bound to a different conversation")
}

func TestKnownHostsRouteIsSuggested(t *testing.T) {
	_, err := ask(t, impersonate(t, llm.Config{BaseURL: wire.OpenRouterHost, Model: "m"}, answer("<html>")), hello())
	wantProblem(t, err, event.ProblemUnreachable, false, "Try "+openRouterURL+" as llm.baseUrl")
}

func TestRefusalsNameTheParameter(t *testing.T) {
	for message, want := range map[string]string{
		"Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.": "max_tokens",
		"Unsupported value: 'temperature' does not support 0.5 with this model.":                                     "temperature",
		"Unrecognized request argument supplied: stream_options":                                                     "stream_options",
		"'llama3' does not support thinking":                                                                         "effort",
		"Function tools with reasoning_effort are not supported. Please use /v1/responses instead.":                  "effort",
		"system.0.cache_control.ttl: Extra inputs are not permitted":                                                 "ttl",
		"A maximum of 4 blocks with cache_control may be provided.":                                                  "cache_control",
		"Unknown name prompt_cache_key":                                                                              "",
	} {
		server, _ := script(t, scripted.Reply{Status: 400, Body: `{"error":{"message":"` + message + `"}}`})
		config := llm.Config{BaseURL: server.URL, Model: "claude", Temperature: new(0.5), MaxTokens: 99, Effort: "low", LongCache: true, Session: "s1"}
		_, err := ask(t, must(New(config)), hello())
		if failure, ok := errors.AsType[*llm.Error](err); !ok || failure.Parameter != want {
			t.Errorf("%s gave %#v", message, err)
		}
	}
}
