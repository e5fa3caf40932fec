package provider

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
)

func TestALocalServersRealWindow(t *testing.T) {
	list := func(id, owner string) string {
		return fmt.Sprintf(`{"data":[{"id":%q,"owned_by":%q,"meta":{"n_ctx_train":131072}}]}`, id, owner)
	}
	for name, test := range map[string]struct {
		list, route, answer, want string
		requests                  int
	}{
		"Ollama":           {list("m:latest", "library"), "/api/ps", `{"models":[{"name":"x","context_length":1},{"name":"m:latest","context_length":4096}]}`, "Ollama 4096 $0", 2},
		"Ollama, unloaded": {list("m", "library"), "/api/ps", `{"models":[]}`, "Ollama 0 $0", 2},
		"LM Studio": {list("m", "organization_owner"), "/api/v1/models",
			`{"models":[{"key":"m","max_context_length":131072,"loaded_instances":[{"id":"m","config":{"context_length":9000}}]}]}`, "LM Studio 9000 $0", 2},
		"llama.cpp":            {list("a b.gguf", "llamacpp"), "/props", `{"default_generation_settings":{"n_ctx":16384}}`, "llama.cpp 16384 $0", 2},
		"llama.cpp, disguised": {list("m", "me"), "/props", `{"default_generation_settings":{"n_ctx":16384}}`, "llama.cpp 16384 $0", 4},
		"LiteLLM": {list("m", "openai"), "/model/info", `{"data":[{"model_name":"m","model_info":{"max_input_tokens":200000,"input_cost_per_token":3e-6}},
			{"model_name":"m","model_info":{"max_input_tokens":64000,"input_cost_per_token":1e-6}},{"model_name":"m","model_info":{"max_input_tokens":null}}]}`, " 64000 $3", 2},
		"a list that says it": {`{"data":[{"id":"m","max_model_len":32768}]}`, "", "", " 32768 $0", 1},
		"none of them":        {list("m", ""), "/api/ps", `<html>`, " 0 $0", 5},
	} {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			var seen []string
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				seen = append(seen, r.Method+" "+r.Header.Get("X-Team"))
				if body := map[string]string{"/under/v1/models": test.list, "/under" + test.route: test.answer}[r.URL.Path]; body != "" {
					_, _ = io.WriteString(w, body)
				} else {
					http.NotFound(w, r)
				}
			}))
			listing, err := Describe(t.Context(), llm.Config{BaseURL: server.URL + "/under/v1", Model: "m", Headers: http.Header{"X-Team": {"a"}}})
			server.Close()
			if got := fmt.Sprintf("%s %d $%g", listing.Server, listing.Model.ContextWindow, listing.Model.InputPrice); got != test.want || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
			if !slices.Equal(seen, slices.Repeat([]string{"GET a"}, test.requests)) {
				t.Errorf("the server saw %q", seen)
			}
			if small := listing.TooSmall(); (small != nil) != (name == "Ollama") {
				t.Errorf("too small: %v", small)
			}
		})
	}
	if asked := likelyServers([]Model{{ID: "m", Owner: "acme"}}, false); asked != nil {
		t.Errorf("an unknown server elsewhere would be asked as %v", asked[0].name)
	}
}

func TestAbilitiesByName(t *testing.T) {
	for model, want := range map[string]string{
		"gpt-5.6-terra": "images patch temperature", "openai/gpt-6": "images patch temperature", "gpt-5-2025-08-07": "images patch temperature",
		"gpt-5-chat-latest": "images patch effort", "azure/gpt-4.1-mini": "images patch effort", "gpt-4o-2024-08-06": "images effort",
		"gpt-4-1106-preview": "images effort", "gpt-35-turbo": "effort", "o3-mini": "patch temperature", "openai/o4-mini": "images patch temperature",
		"codex-mini-latest": "images patch temperature", "gpt-oss:20b": "", "claude-3-5-haiku": "images effort", "claude-sonnet-5-5": "images",
		"qwen3-coder": "", "qwen3-vl": "images", "marco-o1": "images", "unknown": "images",
	} {
		abilities := AbilitiesOf(llm.Config{Model: model}, Model{})
		got := map[bool]string{true: "images "}[abilities.Images] + map[bool]string{true: "patch "}[abilities.ApplyPatch] + strings.Join(abilities.Omit, " ")
		if strings.TrimSpace(got) != want || !abilities.Tools {
			t.Errorf("%s: got %q, want %q", model, got, want)
		}
	}
}

func TestTheListOutranksTheName(t *testing.T) {
	config := llm.Config{Model: "claude-x", BaseURL: serve(t, `{"data":[{"id":"claude-x","context_length":9,"supported_parameters":["max_tokens"],
		"architecture":{"input_modalities":["text"]},"top_provider":{"max_completion_tokens":77}}]}`)}
	listing, err := Describe(t.Context(), config)
	if got := fmt.Sprint(AbilitiesOf(config, listing.Model), err); got != "{false false false [temperature effort] 77} <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestAnAddressSaysItsAPI(t *testing.T) {
	for address, want := range map[string]string{
		"https://api.openai.com/v1": "responses false", "api.anthropic.com": "anthropic false", "https://api.openai.com.example/v1": "chat false",
		DefaultBaseURL: "chat false", "localhost:4000": "chat true", "http://[::1]:9/v1": "chat true", "http://localhost.example": "chat false", "": "chat false",
	} {
		if got := fmt.Sprint(InferAPI(address, "m"), " ", IsLocal(address)); got != want {
			t.Errorf("%q: got %s", address, got)
		}
	}
}

func TestPricesAreNeverInvented(t *testing.T) {
	set := event.Prices{Input: 4, Output: 20}
	for _, test := range []struct {
		config    llm.Config
		listed    Model
		set, want event.Prices
	}{
		{config: llm.Config{Model: "claude-sonnet-5-5"}},
		{config: llm.Config{Model: "claude"}, set: event.Prices{Input: 4}},
		{config: llm.Config{Model: "claude"}, set: set, want: event.Prices{Input: 4, CacheRead: 0.4, CacheWrite: 5, Output: 20}},
		{config: llm.Config{Model: "claude", LongCache: true}, set: set, want: event.Prices{Input: 4, CacheRead: 0.4, CacheWrite: 8, Output: 20}},
		{config: llm.Config{Model: "gpt-4o"}, set: set, want: event.Prices{Input: 4, CacheRead: 2, Output: 20}},
		{config: llm.Config{Model: "unknown"}, set: set, want: set},
		{listed: Model{InputPrice: 1, OutputPrice: 2, CacheReadPrice: 0.5}, set: event.Prices{CacheRead: 0.1}, want: event.Prices{Input: 1, CacheRead: 0.1, Output: 2}},
	} {
		if got := Prices(test.config, test.listed, test.set); got != test.want {
			t.Errorf("%s with %+v: got %+v", test.config.Model, test.set, got)
		}
	}
}
