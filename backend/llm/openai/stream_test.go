package openai

import (
	"encoding/json"
	"fmt"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

func TestStreamsAsServersSendThem(t *testing.T) {
	hi, stop := delta(`"content":"Hi"`), finish("stop")
	for name, body := range map[string]string{
		"odd types":     sse(`{"choices":null}`, delta(`"content":null,"tool_calls":null,"reasoning":{}`), hi, finish(""), stop),
		"list of parts": sse(delta(`"content":[{"type":"thinking","thinking":[{"text":"Hm"}]},{"type":"text","text":"Hi"}]`), stop),
		"refusal":       sse(delta(`"refusal":"Hi"`), stop),
	} {
		if reply, err := receive(t, body); err != nil || reply.Text != "Hi" || reply.Finish != event.FinishStop || reply.Calls != nil {
			t.Errorf("%s: got %+v, %v", name, reply, err)
		}
	}
}

func TestFinishReasons(t *testing.T) {
	for reason, want := range map[string]event.Finish{"tool_calls": "stop", "eos": "stop", "length": "length", "MAX_TOKENS": "length", "content_filter": "filtered"} {
		if got := must(receive(t, sse(finish(reason)))).Finish; got != want {
			t.Errorf("%s gave %s", reason, got)
		}
	}
}

func TestFinishReasonThatIsAFailure(t *testing.T) {
	_, err := receive(t, sse(finish("error"), "[DONE]"))
	wantProblem(t, err, event.ProblemServer, true, "gave up")
}

func TestCallPieces(t *testing.T) {
	call := func(place, name, arguments string) string {
		return delta(fmt.Sprintf(`"tool_calls":[{%s"function":{"name":%q,"arguments":%q}}]`, place, name, arguments))
	}
	const first, second = `"index":0,`, `"index":1,`
	for name, test := range map[string]struct {
		chunks []string
		want   string
	}{
		"interleaved":        {[]string{call(first+`"id":"a",`, "f", "{"), call(second+`"id":"b",`, "g", "["), call(first, "", "}"), call(second, "", "]")}, "[{a f {}} {b g []}]"},
		"no index":           {[]string{call(`"id":"a",`, "f", "{"), call("", "", "}"), call(`"id":"b",`, "f", "{}")}, "[{a f {}} {b f {}}]"},
		"no index or id":     {[]string{call("", "f", "{}"), call("", "f", ""), call("", "", "{}"), call("", "g", "")}, "[{ f {}} { f {}} { g }]"},
		"one index for all":  {[]string{call(first+`"id":"a",`, "f", "{}"), call(first+`"id":"b",`, "f", "{}"), call(first, "f", "{}")}, "[{a f {}} {b f {}} { f {}}]"},
		"one id for all":     {[]string{call(first+`"id":"a",`, "f", "{}"), call(second+`"id":"a",`, "f", "{}")}, "[{a f {}} {a f {}}]"},
		"name repeated":      {[]string{call(first, "f", `{"a":`), call(first, "f", "{}}"), call(first, "f", "")}, `[{ f {"a":{}}}]`},
		"name in pieces":     {[]string{call(first, "file", ""), call(first, "_read", ""), call(first, "", "{}")}, "[{ file_read {}}]"},
		"new id every piece": {[]string{call(first+`"id":"a",`, "f", "{"), call(first+`"id":"b",`, "", "}")}, "[{a f {}}]"},
		"object arguments":   {[]string{delta(`"tool_calls":[{"id":"a","function":{"name":"f","arguments":{"n":1}}},{"index":7}]`)}, `[{a f {"n":1}}]`},
	} {
		reply := must(receive(t, sse(append(test.chunks, finish("stop"))...)))
		var calls []string
		for _, c := range reply.Calls {
			calls = append(calls, "{"+c.ID+" "+c.Name+" "+c.Arguments+"}")
		}
		if got := fmt.Sprint(calls); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestUsageDialects(t *testing.T) {
	cached := event.Usage{InputTokens: 100, CachedTokens: 60, OutputTokens: 9}
	for chunk, want := range map[string]event.Usage{
		`"usage":{"prompt_tokens":100,"completion_tokens":9,"total_tokens":109,"cost":0.25,"prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30},"completion_tokens_details":{"reasoning_tokens":4}}`: {
			InputTokens: 100, CachedTokens: 60, CacheWriteTokens: 30, OutputTokens: 9, ReasoningTokens: 4, Cost: 0.25},
		`"usage":{"prompt_tokens":100,"completion_tokens":9,"prompt_cache_hit_tokens":60,"prompt_tokens_details":null}`: cached,
		`"usage":{"input_tokens":40,"output_tokens":9,"cache_read_input_tokens":60}`:                                    cached,
		`"timings":{"cache_n":60,"prompt_n":40,"predicted_n":9}`:                                                        cached,
		`"usage":{"prompt_tokens":100,"completion_tokens":9,"total_tokens":129}`:                                        {InputTokens: 100, OutputTokens: 29, ReasoningTokens: 20},
		`"usage":{"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":5}}`:                             {Cost: 5.25},
		`"usage":{"prompt_tokens":-1,"cost":1e999}`:                                                                     {},
	} {
		// Totals are running ones, so a repeat adds nothing.
		if got := must(receive(t, sse(finish("stop"), "{"+chunk+"}", "{"+chunk+"}", `{"usage":null}`))).Usage; got != want {
			t.Errorf("%s gave %+v", chunk, got)
		}
	}
}

func TestReasoningGoesBackAsItCame(t *testing.T) {
	details := func(fields string) string { return delta(`"reasoning_details":[{` + fields + `}]`) }
	const text = `"type":"reasoning.text","index":0,`
	for name, test := range map[string]struct {
		chunks    []string
		shown     string
		wantParts []string
	}{
		"OpenRouter": {
			[]string{
				details(text + `"text":"<a","signature":""`), details(text + `"text":"b>"`), details(text + `"signature":"S1"`),
				details(`"type":"reasoning.encrypted","data":"E1"`), details(`"type":"reasoning.encrypted","data":"E2"`),
				details(text + `"text":"","signature":"S2"`), details(text + `"text":"c"`),
			},
			"<ab>c",
			[]string{`"reasoning_details":[{"index":0,"signature":"S1","text":"<ab>","type":"reasoning.text"},` +
				`{"data":"E1","type":"reasoning.encrypted"},{"data":"E2","type":"reasoning.encrypted"},` +
				`{"index":0,"signature":"S2","text":"","type":"reasoning.text"},{"index":0,"text":"c","type":"reasoning.text"}]`, `!"reasoning":`},
		},
		"DeepSeek": {[]string{delta(`"reasoning_content":"a"`), delta(`"reasoning_content":"b","reasoning":"b"`)}, "ab", []string{`"reasoning_content":"ab"`, `!"reasoning":`}},
		"Ollama":   {[]string{delta(`"reasoning":"a"`)}, "a", []string{`"reasoning":"a"`, "!reasoning_content"}},
		"LiteLLM": {
			[]string{
				delta(`"reasoning_content":"a","thinking_blocks":[{"type":"thinking","thinking":"a"}]`),
				delta(`"thinking_blocks":[{"type":"thinking","thinking":"","signature":"S"}]`),
			},
			"a", []string{`"thinking_blocks":[{"signature":"S","thinking":"a","type":"thinking"}]`},
		},
		"Gemini": {
			[]string{delta(`"tool_calls":[{"function":{"name":"read","arguments":"{}"},"extra_content":{"google":{"thought_signature":"S"}}}]`)},
			"", []string{`"arguments":"{}"},"extra_content":{"google":{"thought_signature":"S"}}}`, "!skip_thought", "!call_extras"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			config := llm.Config{BaseURL: "https://" + wire.GeminiHost, Model: "m"}
			reply := must(ask(t, impersonate(t, config, answer(sse(append(test.chunks, finish("stop"))...))), hello()))
			if reply.Reasoning != test.shown {
				t.Errorf("showed %q", reply.Reasoning)
			}
			stored := must(json.Marshal(reply.Replay)) // the log escapes HTML
			wantText(t, bodyOf(must(New(config)), withTurn(hello(), 1, stored)), test.wantParts...)
		})
	}
}
