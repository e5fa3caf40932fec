package openai

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

const openRouterURL = "https://openrouter.ai/api/v1"

func withTurn(request llm.Request, calls int, replay json.RawMessage) llm.Request {
	turn := []llm.Message{{Role: llm.RoleAssistant, Replay: replay}}
	for i := range calls {
		id := fmt.Sprint("call_", len(request.Messages)+i)
		turn[0].Calls = append(turn[0].Calls, event.ToolCall{ID: id, Name: "read", Arguments: "{}"})
		turn = append(turn, llm.Message{Role: llm.RoleTool, CallID: id, Text: "result"})
	}
	request.Messages = append(request.Messages, turn...)
	return request
}

func TestSegments(t *testing.T) {
	request := withTurn(hello(), 1, nil)
	request.Messages[2].Transient = "<tail>&"
	var got []string
	for _, segment := range must(must(New(llm.Config{BaseURL: "https://models.example/v1", Model: "m"})).Encode(request)) {
		got = append(got, string(segment))
	}
	want := []string{
		`{"model":"m","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"read","description":"Reads <a> file.","parameters":{"type":"object"}}}],"messages":[{"role":"system","content":"Be brief."}`,
		`,{"role":"user","content":"Hi"}`,
		`,{"role":"assistant","content":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"read","arguments":"{}"}}]}`,
		`,{"role":"tool","tool_call_id":"call_1","content":"result\n\n<tail>&"}`,
		`]}`,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestDialects(t *testing.T) {
	const control, breakpoint = `"cache_control":{"type":"ephemeral"}}`, `"prompt_cache_breakpoint":{"mode":"explicit"}}`
	plain := []string{`"max_tokens":99`, `"temperature":0,`, `"content":"result\n\ntail"`, "!cache", "!session_id", "!reasoning_effort"}
	for _, test := range []struct {
		address, model string
		tail           event.TailForm
		want           []string
	}{
		{openRouterURL, "anthropic/claude-sonnet-5.5", event.TailAppend, []string{
			`"session_id":"s1"`, `"text":"Be brief.",` + control, `"content":"Hi"`, `"text":"result",` + control + `,{"type":"text","text":"tail"}]`, "!prompt_cache"}},
		{openRouterURL, "qwen/qwen3-coder", event.TailAppend, []string{control}},
		{openRouterURL, "openai/gpt-5.6-sol", event.TailAppend, []string{`"session_id":"s1"`, "!cache", "!reasoning_effort"}},
		{"https://api.openai.com/v1", "gpt-4o", event.TailReplace, []string{`"max_completion_tokens":99`, `"prompt_cache_key":"s1"`, `!"max_tokens"`, "!reasoning_effort", "!explicit"}},
		{"https://api.openai.com/v1", "gpt-5.4-mini", event.TailReplace, []string{`"reasoning_effort":"none"`, "!explicit"}},
		{"https://api.openai.com/v1", "gpt-6-sol", event.TailReplace, []string{
			`"reasoning_effort":"none"`, `"prompt_cache_options":{"mode":"explicit"}`, `"text":"Hi",` + breakpoint, `"text":"result",` + breakpoint, "!cache_control"}},
		{"https://api.deepseek.com", "deepseek-flash", event.TailAppend, append(plain, `"content":null,"reasoning_content":""`)},
		{"https://generativelanguage.googleapis.com/v1beta/openai/", "gemini-flash-latest", event.TailAppend, append(plain, "skip_thought_signature_validator", "!store")},
		{"https://api.mistral.ai/v1", "any", event.TailAppend, append(plain, "!stream_options", "!call_1")},
		{"https://gateway.example/v1", "Devstral-Small", event.TailAppend, append(plain, "!call_1")},
		{"https://gateway.example/v1", "qwen/qwen3-claude-distill", event.TailAppend, append(plain, "!reasoning_content", "!extra_content")},
		{"https://gateway.example/v1", "anthropic/claude-sonnet-5.5", event.TailAppend, []string{`"text":"Be brief.",` + control, `"content":"result\n\ntail",` + control, "!session_id"}},
		{"https://notopenrouter.ai/v1", "qwen/qwen3-coder", event.TailAppend, plain},
	} {
		t.Run(test.address+" "+test.model, func(t *testing.T) {
			sent := make(chan string, 1)
			config := llm.Config{BaseURL: test.address, APIKey: testKey, Model: test.model, MaxTokens: 99, Temperature: new(0.0), Session: "s1"}
			provider := impersonate(t, config, func(w http.ResponseWriter, r *http.Request) {
				sent <- string(must(io.ReadAll(r.Body)))
				answer(sse(finish("stop"), "[DONE]"))(w, r)
			})
			request := withTurn(hello(), 1, nil)
			request.Messages[2].Transient = "tail"
			must(ask(t, provider, request))
			wantText(t, <-sent, test.want...)
			if provider.TailForm() != test.tail {
				t.Errorf("the tail is %s", provider.TailForm())
			}
		})
	}
}

func TestOptionsInEachServersForm(t *testing.T) {
	const openAI, deepSeek, unknown = "api.openai.com/v1", "api.deepseek.com", "models.example/v1"
	for _, test := range []struct{ address, model, effort, omit, want string }{
		{openRouterURL, "anthropic/claude", "high", "", `"reasoning":{"effort":"high"} "ttl":"1h" !reasoning_effort`},
		{openRouterURL, "anthropic/claude", "high", "effort ttl session_id", `cache_control !effort !ttl !session_id`},
		{openRouterURL, "qwen/qwen3", "", "", `cache_control !ttl !reasoning`},
		{openAI, "gpt-5", "low", "", `"reasoning_effort":"low" "prompt_cache_retention":"24h"`},
		{openAI, "gpt-5", "", "max_completion_tokens prompt_cache_key prompt_cache_retention", `"max_tokens":99 !max_completion !prompt_cache`},
		{openAI, "gpt-5.6", "high", "", `"reasoning_effort":"none" explicit !ttl !retention`},
		{openAI, "gpt-5.6", "high", "effort prompt_cache_breakpoint", `!effort !explicit`},
		{wire.GeminiHost, "gemini", "xhigh", "", `"reasoning_effort":"high" !cache`},
		{deepSeek, "deepseek", "none", "", `"thinking":{"type":"disabled"} !effort`},
		{deepSeek, "deepseek", "low", "", `"reasoning_effort":"low" !thinking`},
		{unknown, "m", "xhigh", "", `"reasoning_effort":"xhigh" !cache`},
		{unknown, "m", "", "max_tokens stream_options", `"max_completion_tokens":99 !max_tokens !stream_options`},
		{unknown, "m", "", "max_tokens max_completion_tokens", `!tokens`},
		{unknown, "claude", "", "", `"ttl":"1h"`},
		{unknown, "claude", "", "cache_control", `"content":"Hi" !cache`},
	} {
		provider := must(New(llm.Config{
			BaseURL: test.address, Model: test.model, Effort: test.effort, Omit: strings.Fields(test.omit), LongCache: true, MaxTokens: 99, Session: "s1",
		}))
		wantText(t, bodyOf(provider, hello()), strings.Fields(test.want)...)
	}
}

func TestLongTurnKeepsAMarkOnThePreviousEntry(t *testing.T) {
	provider := must(New(llm.Config{BaseURL: openRouterURL, Model: "anthropic/claude"}))
	for calls, want := range map[int]int{8: 2, 9: 3} {
		if got := strings.Count(bodyOf(provider, withTurn(hello(), calls, nil)), "cache_control"); got != want {
			t.Errorf("%d calls: %d marks, want %d", calls, got, want)
		}
	}
}

func TestMistralIDsAreShortAndPaired(t *testing.T) {
	provider := must(New(llm.Config{BaseURL: "https://api.mistral.ai/v1", Model: "m"}))
	var sent struct{ Messages []wireMessage }
	if err := json.Unmarshal([]byte(bodyOf(provider, withTurn(hello(), 2, nil))), &sent); err != nil {
		t.Fatal(err)
	}
	calls := sent.Messages[2].Calls
	if len(calls[0].ID) != 9 || calls[0].ID == calls[1].ID || calls[0].ID != sent.Messages[3].CallID || calls[1].ID != sent.Messages[4].CallID {
		t.Errorf("got %+v", sent.Messages)
	}
}

func TestUnchangedMessagesShareTheirSegments(t *testing.T) {
	provider := must(New(llm.Config{BaseURL: openRouterURL, Model: "anthropic/claude"}))
	request := withTurn(hello(), 3, nil)
	before, after := must(provider.Encode(request)), must(provider.Encode(withTurn(request, 1, nil)))
	for i := range len(request.Messages) { // the head, and all but the message that held the mark
		if &before[i][0] != &after[i][0] {
			t.Errorf("segment %d was encoded again", i)
		}
	}
}

func TestReuseNeverChangesTheBytes(t *testing.T) {
	config := llm.Config{BaseURL: openRouterURL, Model: "anthropic/claude"}
	text := rapid.SampledFrom([]string{"", "a", "\"\xff\u2028"})
	rapid.Check(t, func(t *rapid.T) {
		provider, request := must(New(config)), hello()
		for range 8 {
			i := rapid.IntRange(0, len(request.Messages)-1).Draw(t, "message")
			switch message := &request.Messages[i]; rapid.IntRange(0, 6).Draw(t, "change") {
			case 0:
				request.System = text.Draw(t, "system")
			case 1:
				request.Tools = request.Tools[:rapid.IntRange(0, 1).Draw(t, "tools")]
			case 2:
				message.Text, message.Transient = text.Draw(t, "text"), text.Draw(t, "transient")
			case 3:
				request.Messages = request.Messages[:i+1]
			case 4:
				message.Replay = nil
				clear(message.Calls)
			default:
				request = withTurn(request, rapid.IntRange(0, 10).Draw(t, "calls"), json.RawMessage(`{"reasoning":"why"}`))
			}
			if got, want := bodyOf(provider, request), bodyOf(must(New(config)), request); got != want || !json.Valid([]byte(got)) {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	})
}

func BenchmarkEncodeStepOfLongSession(b *testing.B) {
	provider, request := must(New(llm.Config{BaseURL: openRouterURL, Model: "anthropic/claude"})), hello()
	for range 500 {
		request = withTurn(request, 1, nil)
		request.Messages[len(request.Messages)-1].Text = strings.Repeat("a line of code\n", 130)
	}
	for i := 0; b.Loop(); i++ {
		request.Messages[len(request.Messages)-1].Transient = fmt.Sprint(i)
		must(provider.Encode(request))
	}
}
