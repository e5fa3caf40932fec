package anthropic_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/anthropic"
	"transom/backend/llm/openai"
	"transom/backend/llm/scripted"
	"transom/backend/llm/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, replies ...scripted.Reply) *scripted.Server {
	server := must(scripted.Start(replies...))
	t.Cleanup(server.Close)
	return server
}

func user(text string) llm.Message { return llm.Message{Role: llm.RoleUser, Text: text} }

// step is a reply with calls, and their results.
func step(replay json.RawMessage, text string, calls ...event.ToolCall) []llm.Message {
	messages := []llm.Message{user("go"), {Role: llm.RoleAssistant, Text: text, Calls: calls, Replay: replay}}
	for _, call := range calls {
		messages = append(messages, llm.Message{Role: llm.RoleTool, CallID: call.ID, Text: "ok"})
	}
	return messages
}

func encode(config llm.Config, messages ...llm.Message) gjson.Result {
	config.BaseURL = "https://model.invalid"
	body := bytes.Join(must(must(anthropic.New(config)).Encode(llm.Request{System: "Be brief.", Messages: messages})), nil)
	if !json.Valid(body) {
		panic(string(body))
	}
	return gjson.ParseBytes(body)
}

func ask(t *testing.T, config llm.Config, messages ...llm.Message) (llm.Reply, error) {
	p := must(anthropic.New(config))
	return p.Stream(t.Context(), must(p.Encode(llm.Request{System: "Be brief.", Messages: messages})), nil)
}

func events(data ...string) scripted.Reply {
	return scripted.Reply{Status: 200, Body: "data: " + strings.Join(data, "\n\ndata: ") + "\n\n"}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAddressesAndHeaders(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "from-the-environment")
	t.Setenv("ANTHROPIC_AUTH_TOKEN", "from-the-environment")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Leak: from-the-environment")
	server := serve(t)
	root := strings.TrimSuffix(server.URL, "/v1")
	for address, key := range map[string]string{root: "k1", root + "/": "", server.URL: "k2", server.URL + "/messages": "k3"} {
		server.Add(scripted.Say("Hi."))
		must(ask(t, llm.Config{BaseURL: address, Model: "m", APIKey: key}, user("hi")))
		header := server.Requests()[len(server.Requests())-1].Header
		if expect(t, header.Get("X-Api-Key")+header.Get("Authorization"), key); strings.Contains(fmt.Sprint(header), "environment") {
			t.Errorf("sent %v", header)
		}
	}
}

func TestParametersFollowTheModel(t *testing.T) {
	const adaptive = `"thinking":{"type":"adaptive","display":"summarized"}`
	for _, c := range []struct {
		config llm.Config
		want   string
	}{
		{llm.Config{Model: "claude-3-haiku-20240307", Effort: "high"}, `4096,"temperature":1`},
		{llm.Config{Model: "anthropic.claude-3-5-sonnet-20240620-v1:0", Effort: "high"}, `8192,"temperature":1`},
		{llm.Config{Model: "claude-sonnet-4-20250514", Effort: "medium"}, `32000,"thinking":{"type":"enabled","budget_tokens":10000}`},
		{llm.Config{Model: "claude-haiku-4-5", Effort: "high", MaxOutput: 8000}, `8000,"thinking":{"type":"enabled","budget_tokens":6000}`},
		{llm.Config{Model: "claude-haiku-4-5", Effort: "high", MaxTokens: 1000}, `1000,"temperature":1`},
		{llm.Config{Model: "claude-opus-4-6"}, `32000,"temperature":1`},
		{llm.Config{Model: "anthropic/claude-opus-4.6", Effort: "xhigh"}, `32000,"thinking":{"type":"adaptive"},"output_config":{"effort":"high"}`},
		{llm.Config{Model: "claude-opus-4-8"}, `32000`},
		{llm.Config{Model: "claude-opus-4-8", Effort: "xhigh", MaxOutput: 128_000}, `64000,` + adaptive + `,"output_config":{"effort":"xhigh"}`},
		{llm.Config{Model: "claude-sonnet-5-5"}, `32000,` + adaptive},
		{llm.Config{Model: "claude-fable-5", Effort: "none"}, `32000,"thinking":{"type":"disabled"}`},
		{llm.Config{Model: "claude-fable-5", Effort: "none", Omit: []string{"thinking.disabled"}}, `32000,` + adaptive + `,"output_config":{"effort":"low"}`},
		{llm.Config{Model: "kimi-k2", Effort: "low"}, `8192,"thinking":{"type":"enabled","budget_tokens":4000}`},
		{llm.Config{Model: "kimi-k2", Effort: "low", Omit: []string{"thinking", "temperature"}}, `8192`},
	} {
		c.config.Temperature = new(1.5)
		expect(t, c.config.Model+encode(c.config, user("hi")).Get("{max_tokens,temperature,thinking,output_config}").Raw, c.config.Model+`{"max_tokens":`+c.want+"}")
	}
}

func TestARefusedParameterIsNamedAndThenLeftOut(t *testing.T) {
	for _, c := range []struct{ model, effort, complaint, name, sent string }{
		{"claude-fable-5", "none", `"thinking.type.disabled" is not supported for this model.`, "thinking.disabled", `"disabled"`},
		{"claude-opus-5", "xhigh", "This model does not support effort level 'xhigh'.", "effort.xhigh", "xhigh"},
		{"claude-opus-5", "", "thinking.adaptive.display: Extra inputs are not permitted", "thinking.display", "display"},
		{"claude-opus-5", "low", "output_config: Extra inputs are not permitted", "effort", "output_config"},
		{"alias", "low", `"thinking.type.enabled" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort".`, "effort", "thinking"},
		{"claude-opus-5", "", "adaptive thinking is not supported on this model", "thinking", "thinking"},
		{"alias", "", "`temperature` is deprecated for this model.", "temperature", "temperature"},
		{"alias", "", "system.0.cache_control.ephemeral.ttl: Extra inputs are not permitted", "cache_control.ttl", "ttl"},
		{"alias", "", "system.0.cache_control: Extra inputs are not permitted", "cache_control", "cache_control"},
	} {
		server := serve(t, scripted.Reply{Status: 400, Body: fmt.Sprintf(`{"type":"error","error":{"type":"invalid_request_error","message":%q}}`, c.complaint)})
		config := llm.Config{BaseURL: server.URL, Model: c.model, Effort: c.effort, Temperature: new(0.2), LongCache: true}
		_, err := ask(t, config, user("hi"))
		failure, _ := errors.AsType[*llm.Error](err)
		expect(t, failure.Parameter, c.name)
		if config.Omit = []string{c.name}; strings.Contains(encode(config, user("hi")).Raw, c.sent) {
			t.Errorf("%s is still sent", c.name)
		}
	}
}

func TestBlocksGoBackExactlyAndInOrder(t *testing.T) {
	start := func(index int, block string) string {
		return fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, block)
	}
	delta := func(index int, delta string) string {
		return fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":%s}`, index, delta)
	}
	server := serve(t, events(
		`{"type":"message_start","message":{"usage":{"input_tokens":5,"cache_read_input_tokens":100,"cache_creation_input_tokens":20,"output_tokens":1}}}`,
		start(0, `{"type":"thinking","thinking":""}`), delta(0, `{"signature":"s0"}`),
		start(1, `{"type":"redacted_thinking","data":"d1"}`),
		start(2, `{"type":"text","text":"é"}`), delta(2, `{"text":"1"}`),
		start(3, `{"type":"tool_use","id":"a","name":"look","input":{}}`),
		start(4, `{"type":"thinking","thinking":""}`), delta(4, `{"thinking":"<hm>"}`), delta(4, `{"signature":"s4"}`),
		start(5, `{"type":"text","text":"2"}`), start(6, `{"type":"news"}`), `{"type":"news"}`,
		start(7, `{"type":"tool_use","id":"b","name":"look","input":{}}`), delta(7, `{"partial_json":"{\"n\":1}"}`),
		start(8, `{"type":"thinking","thinking":" cut off"}`),
		`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"input_tokens":null,"output_tokens":9}}`,
	))
	config := llm.Config{BaseURL: server.URL, Model: "claude-opus-5"}
	reply := must(ask(t, config, user("go")))
	if want := (event.Usage{InputTokens: 125, CachedTokens: 100, CacheWriteTokens: 20, OutputTokens: 9}); reply.Usage != want {
		t.Errorf("got %+v", reply.Usage)
	}
	expect(t, reply.Reasoning, "<hm>\n\n cut off")
	history := step(reply.Replay, reply.Text, reply.Calls...)
	expect(t, encode(config, history...).Get("messages.1.content").Raw,
		`[{"type":"thinking","thinking":"","signature":"s0"},{"type":"redacted_thinking","data":"d1"},{"type":"text","text":"é1"},`+
			`{"type":"tool_use","id":"a","name":"look","input":{}},{"type":"thinking","thinking":"<hm>","signature":"s4"},{"type":"text","text":"2"},`+
			`{"type":"tool_use","id":"b","name":"look","input":{"n":1}}]`)
	expect(t, encode(config, step(reply.Replay, "rewritten", reply.Calls...)...).Get("messages.1.content.#.text").Raw, `["rewritten"]`)

	const bare = `["text","tool_use","tool_use"]`
	expect(t, encode(llm.Config{Model: "claude-sonnet-5"}, history...).Get("messages.1.content.#.type").Raw, bare)
	for _, foreign := range []string{`{"thinking_blocks":[{"type":"thinking","signature":"x"}]}`, `[{"type":"reasoning"}]`, `"`} {
		expect(t, encode(config, step([]byte(foreign), "x", reply.Calls...)...).Get("messages.1.content.#.type").Raw, bare)
	}
}

func TestABudgetWaitsForATurnThatBeginsWithThinking(t *testing.T) {
	look := scripted.Use("look", nil)
	server := serve(t, scripted.Reply{Reasoning: "Hm.", Calls: []scripted.Call{look}}, scripted.Say("A."), scripted.Say("B."), scripted.Say("C."))
	config := llm.Config{BaseURL: server.URL, Model: "claude-haiku-4-5", Effort: "low"}
	reply := must(ask(t, config, user("go")))
	foreign := step(nil, "", event.ToolCall{ID: "functions.look:0", Name: "look", Arguments: "not JSON"})
	foreign[0].Text = "asked of another model"
	must(ask(t, config, step(reply.Replay, "", reply.Calls...)...))
	must(ask(t, config, foreign...))
	must(ask(t, config, append(foreign, llm.Message{Role: llm.RoleAssistant, Text: " "}, user("more"))...))
	var kinds []string
	for _, request := range server.Requests() {
		kinds = append(kinds, gjson.GetBytes(request.Raw, "thinking.type").Str)
	}
	expect(t, strings.Join(kinds, ","), "enabled,enabled,,enabled")
}

func TestCacheMarks(t *testing.T) {
	marks := func(count int) string {
		var calls []event.ToolCall
		for i := range count {
			calls = append(calls, event.ToolCall{ID: fmt.Sprint("c", i), Name: "look"})
		}
		messages := step(nil, "", calls...)
		messages[len(messages)-1].Transient = "tail"
		body := encode(llm.Config{Model: "m", LongCache: true}, messages...)
		return body.Get(`[system.0.cache_control.ttl,messages.#,messages.#.content.#(cache_control.ttl=="1h")#.[type,tool_use_id],messages.2.content.@reverse.0.text]`).Raw
	}
	expect(t, marks(2), `["1h",3,[[],[],[["tool_result","c1"]]],"tail"]`)
	expect(t, marks(10), `["1h",3,[[["text"]],[],[["tool_result","c9"]]],"tail"]`)
}

func TestStopReasons(t *testing.T) {
	for reason, want := range map[string]event.Finish{
		"end_turn": event.FinishStop, "stop_sequence": event.FinishStop, "refusal": event.FinishFiltered,
		"max_tokens": event.FinishLength, "model_context_window_exceeded": event.FinishLength, "pause_turn": event.FinishLength,
	} {
		whole := scripted.Reply{Status: 200, Body: `{"type":"message","content":[{"type":"text","text":"x"}],"stop_reason":"` + reason + `"}`}
		server := serve(t, scripted.Reply{Text: "x", Finish: reason}, whole)
		for range 2 {
			reply := must(ask(t, llm.Config{BaseURL: server.URL, Model: "m"}, user("hi")))
			expect(t, reason+reply.Text+string(reply.Finish), reason+"x"+string(want))
		}
	}
}

func TestTheScriptedModelRefusesWhatAnthropicWould(t *testing.T) {
	const (
		mark   = `{"type":"text","text":"x","cache_control":{"type":"ephemeral"}},`
		hi     = `{"role":"user","content":"hi"}`
		uses   = hi + `,{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"n","input":{}},{"type":"tool_use","id":"b","name":"n","input":{}}]}`
		result = `,{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"x"}]}`
	)
	server := serve(t, scripted.Reply{Reasoning: "Hm.", Text: "Yes."})
	config := llm.Config{BaseURL: server.URL, Model: "m"}
	for messages, want := range map[string]string{
		`{"role":"user","content":[` + strings.Repeat(mark, 5) + `{"type":"text","text":"x"}]}`: "maximum of 4",
		`{"role":"user","content":[{"type":"text","text":"x"},{"type":"text","text":" "}]}`:     "must not be empty",
		`{"role":"system","content":"x"}`: "Unexpected role",
		uses + result:                     "have no result",
		uses + result + strings.Replace(result, `"a"`, `"b"`, 1): "directly after",
	} {
		body := llm.Body{[]byte(`{"model":"m","stream":true,"max_tokens":9,"messages":[` + messages + `]}`)}
		if _, err := must(anthropic.New(config)).Stream(t.Context(), body, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	reply := must(ask(t, config, user("hi")))
	_, err := ask(t, config, user("changed"), llm.Message{Role: llm.RoleAssistant, Text: reply.Text, Replay: reply.Replay}, user("more"))
	if failure, _ := errors.AsType[*llm.Error](err); failure == nil || failure.Code != event.ProblemReasoning {
		t.Errorf("got %v", err)
	}
}

func TestListModelsReadsEveryPage(t *testing.T) {
	pages := map[string]string{
		"": `{"has_more":true,"last_id":"old","data":[{"id":"claude-opus-5","display_name":"Opus","max_input_tokens":1000000,"max_tokens":128000,
			"capabilities":{"image_input":{"supported":true},"thinking":{"supported":true}}},{"id":"old","lifecycle":"retired"}]}`,
		"old": `{"has_more":false,"last_id":"plain","data":[{"id":"plain","capabilities":null}]}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/models" && r.Header.Get("X-Api-Key") == "key" && r.Header.Get("Anthropic-Version") != "" {
			fmt.Fprint(w, pages[r.FormValue("after_id")])
		}
	}))
	defer server.Close()
	got := must(anthropic.ListModels(t.Context(), must(wire.NewEndpoint(llm.Config{BaseURL: server.URL, APIKey: "key"}))))
	want := []openai.Model{
		{ID: "claude-opus-5", Name: "Opus", ContextWindow: 1_000_000, MaxOutput: 128_000, Images: new(true), Reasoning: new(true), Temperature: new(false)},
		{ID: "plain", Name: "plain"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
