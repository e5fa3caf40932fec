package responses

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestSegments(t *testing.T) {
	request := after(llm.Reply{Text: "Look", Calls: []event.ToolCall{{ID: "a", Name: "read", Arguments: "{}"}}})
	request.Messages[2].Transient = "<tail>"
	var got []string
	for _, segment := range must(must(New(llm.Config{BaseURL: openAIURL, Model: "gpt-5.6-terra", Effort: "high", Session: "s1"})).Encode(request)) {
		got = append(got, string(segment))
	}
	const mark = `,"prompt_cache_breakpoint":{"mode":"explicit"}}`
	want := []string{
		`{"model":"gpt-5.6-terra","stream":true,"store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"high","summary":"auto"},` +
			`"prompt_cache_key":"s1","prompt_cache_options":{"mode":"explicit"},` +
			`"tools":[{"type":"function","name":"read","description":"Reads <a> file.","parameters":{"type":"object"},"strict":false}],` +
			`"input":[{"type":"message","role":"system","content":[{"type":"input_text","text":"Be brief."` + mark + `]}`,
		`,{"type":"message","role":"user","content":[{"type":"input_text","text":"Hi"` + mark + `]}`,
		`,{"type":"message","role":"assistant","content":"Look"},{"type":"function_call","call_id":"a","name":"read","arguments":"{}"}`,
		`,{"type":"function_call_output","call_id":"a","output":[{"type":"input_text","text":"result"` + mark + `,{"type":"input_text","text":"<tail>"}]}`,
		`]}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestOptions(t *testing.T) {
	const gateway = "https://gateway.example/v1"
	for _, test := range []struct {
		address, model, effort, omit, want string
		tail                               event.TailForm
	}{
		{openAIURL, "gpt-6", "", "", `"ttl":"12h" "reasoning":{"summary":"auto"} "max_output_tokens":99 !retention`, event.TailReplace},
		{openAIURL, "gpt-6", "none", "ttl", `"reasoning":{"effort":"none"} explicit "24h" !12h`, event.TailReplace},
		{openAIURL, "gpt-6", "low", "prompt_cache_breakpoint reasoning.summary", `"effort":"low" !explicit !summary`, event.TailAppend},
		{openAIURL, "gpt-5.1", "low", "", `"prompt_cache_retention":"24h" !explicit`, event.TailReplace},
		{openAIURL, "gpt-4.1", "low", "", `"store":false !reasoning !include`, event.TailReplace},
		{gateway, "m", "xhigh", "effort.xhigh", `"effort":"high"`, event.TailAppend},
		{gateway, "m", "minimal", "effort.minimal", `!effort`, event.TailAppend},
		{gateway, "m", "low", "effort.minimal", `"effort":"low"`, event.TailAppend},
		{gateway, "gpt-6", "low", "effort", `"24h" !explicit !effort`, event.TailAppend},
		{gateway, "m", "low", "include reasoning max_output_tokens prompt_cache_key prompt_cache_retention", `"store":false !reasoning !tokens !cache`, event.TailAppend},
	} {
		config := llm.Config{BaseURL: test.address, Model: test.model, Effort: test.effort, Omit: strings.Fields(test.omit), LongCache: true, MaxTokens: 99, Session: "s1"}
		body := bodyOf(config, hello())
		for want := range strings.FieldsSeq(test.want) {
			if bare, absent := strings.CutPrefix(want, "!"); strings.Contains(body, bare) == absent {
				t.Errorf("want %s in %s", want, body)
			}
		}
		if tail := must(New(config)).TailForm(); tail != test.tail {
			t.Errorf("%+v: the tail is %s", test, tail)
		}
	}
}

func TestRefusalsNameTheParameter(t *testing.T) {
	server := must(scripted.Start())
	defer server.Close()
	for refusal, want := range map[string]string{
		`"Your organization must be verified to generate reasoning summaries.","param":"reasoning.summary"`: "reasoning.summary",
		`"Encrypted content is not supported with this model.","param":"include"`:                           "include",
		`"Unsupported value: 'xhigh' is not supported with this model.","param":"reasoning.effort"`:         "effort.xhigh",
		`"prompt_cache_retention is not supported on this model"`:                                           "prompt_cache_retention",
		`"Unsupported parameter: max_output_tokens"`:                                                        "max_output_tokens",
		`"Unsupported parameter: store"`:                                                                    "",
	} {
		server.Add(scripted.Reply{Status: 400, Body: `{"error":{"message":` + refusal + `}}`})
		_, err := ask(t, llm.Config{BaseURL: server.URL, Model: "m", Effort: "xhigh", LongCache: true, MaxTokens: 99}, hello())
		if failure, ok := errors.AsType[*llm.Error](err); !ok || failure.Parameter != want {
			t.Errorf("%s gave %#v", refusal, err)
		}
	}
}
