package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"transom/backend/llm"
	"transom/backend/llm/provider"
	"transom/backend/llm/scripted"
)

// subject is a provider under test.
type subject struct {
	api llm.API
	xml bool
	vocabulary
}

// vocabulary is the least that a server says in an API, for the streams that the scripted model would never send.
type vocabulary struct {
	route, keyHeader string
	// limit and effort are the fields that carry Config.MaxTokens and Config.Effort.
	limit, effort string
	// idle adds nothing to a reply. whole is the reply "Hi" of a server that does not stream.
	begin, idle, finish, whole string
	// text and thought are formats. call is a whole call, with a format for its number.
	text, thought, call string
}

var vocabularies = map[llm.API]vocabulary{
	llm.APIChat: {
		route: "/chat/completions", keyHeader: "Authorization", limit: "max_tokens", effort: "reasoning_effort",
		begin:   `{"choices":[{"delta":{"role":"assistant"}}]}`,
		idle:    `{"error":null,"choices":[{"delta":{"content":""},"error":{}}]}`,
		text:    `{"choices":[{"delta":{"content":"%s"}}]}`,
		thought: `{"choices":[{"delta":{"reasoning":"%s"}}]}`,
		call:    `{"choices":[{"delta":{"tool_calls":[{"index":%d,"function":{"name":"read","arguments":"{}"}}]}}]}`,
		finish:  `{"choices":[{"delta":{},"finish_reason":"stop"}]}`,
		whole:   `{"choices":[{"message":{"content":"Hi"},"finish_reason":"stop"}]}`,
	},
	llm.APIResponses: {
		route: "/responses", keyHeader: "Authorization", limit: "max_output_tokens", effort: "reasoning",
		begin:   `{"type":"response.created","response":{"error":null}}`,
		idle:    `{"type":"response.in_progress","response":{"error":null}}`,
		text:    `{"type":"response.output_text.delta","output_index":1,"delta":"%s"}`,
		thought: `{"type":"response.reasoning_summary_text.delta","output_index":0,"delta":"%s"}`,
		call:    `{"type":"response.output_item.done","output_index":%d,"item":{"type":"function_call","name":"read","arguments":"{}"}}`,
		finish:  `{"type":"response.completed","response":{"status":"completed","error":null}}`,
		whole:   `{"status":"completed","error":null,"output":[{"type":"message","content":[{"type":"output_text","text":"Hi"}]}]}`,
	},
	llm.APIAnthropic: {
		route: "/messages", keyHeader: "X-Api-Key", limit: "max_tokens", effort: "output_config",
		begin:   `{"type":"message_start","message":{"content":[]}}`,
		idle:    `{"type":"ping"}`,
		text:    `{"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"%s"}}`,
		thought: `{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"%s"}}`,
		call:    `{"type":"content_block_start","index":%d,"content_block":{"type":"tool_use","name":"read","input":{}}}`,
		finish:  `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`,
		whole:   `{"type":"message","content":[{"type":"text","text":"Hi"}],"stop_reason":"end_turn"}`,
	},
}

func subjects() (all []subject) {
	for _, api := range []llm.API{llm.APIChat, llm.APIResponses, llm.APIAnthropic} {
		all = append(all, subject{api, false, vocabularies[api]}, subject{api, true, vocabularies[api]})
	}
	return all
}

func (s subject) String() string {
	if s.xml {
		return string(s.api) + "+xml"
	}
	return string(s.api)
}

func forEach(t *testing.T, test func(*testing.T, subject)) {
	for _, s := range subjects() {
		t.Run(s.String(), func(t *testing.T) { test(t, s) })
	}
}

// forEachAPI is for the slow tests of what lies below XML tool calls.
func forEachAPI(t *testing.T, test func(*testing.T, subject)) {
	t.Parallel()
	for api, words := range vocabularies {
		t.Run(string(api), func(t *testing.T) {
			t.Parallel()
			test(t, subject{api, false, words})
		})
	}
}

func (s subject) new(config llm.Config) (llm.Provider, error) {
	config.API, config.XML, config.Model = s.api, s.xml, cmp.Or(config.Model, "m")
	return provider.New(config)
}

func (s subject) connect(config llm.Config) llm.Provider { return must(s.new(config)) }

// start runs a scripted model that calls tools in the subject's way.
func (s subject) start(t *testing.T, replies ...scripted.Reply) *scripted.Server {
	server := must(scripted.Start())
	t.Cleanup(server.Close)
	for _, reply := range replies {
		if s.xml {
			reply.Text, reply.Calls = reply.Text+inXML(reply.Calls), nil
		}
		server.Add(reply)
	}
	return server
}

func (s subject) script(t *testing.T, replies ...scripted.Reply) (*scripted.Server, llm.Provider) {
	server := s.start(t, replies...)
	return server, s.connect(llm.Config{BaseURL: server.URL, APIKey: testKey})
}

// receive gives the outcome of a request that is answered with body.
func (s subject) receive(t *testing.T, body string) (llm.Reply, error) {
	return ask(t, s.connect(llm.Config{BaseURL: serve(t, answer(body))}), hello())
}

func (v vocabulary) say(text string) string { return fmt.Sprintf(v.text, text) }

func (v vocabulary) hi() string { return sse(v.begin, v.say("Hi"), v.finish) }

func inXML(calls []scripted.Call) string {
	var text strings.Builder
	for _, call := range calls {
		var arguments struct{ Path string }
		_ = json.Unmarshal([]byte(call.Arguments), &arguments) // the tests' calls have a path at most
		fmt.Fprintf(&text, "\n<function_call><tool_name>%s</tool_name><parameters><path>%s</path></parameters></function_call>", call.Name, arguments.Path)
	}
	return text.String()
}
