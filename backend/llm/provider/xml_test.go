package provider

import (
	"bytes"
	"testing"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestCheckPassesWithAServerThatRefusesTools(t *testing.T) {
	server, err := scripted.Start(scripted.Say("OK"))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Refuse(scripted.Refusals{Tools: true})
	if err := Check(t.Context(), llm.Config{BaseURL: server.URL, Model: scripted.Model}); err != nil {
		t.Fatal(err)
	}
	if requests := server.Requests(); len(requests) != 2 || len(requests[1].Tools) != 0 {
		t.Fatalf("got %+v", requests)
	}
}

func TestLlamaCppHasToolsOnlyIfItsTemplateDoes(t *testing.T) {
	for props, want := range map[string]bool{
		`{"chat_template_caps":{"supports_tools":false}}`: false,
		`{"chat_template_caps":{"supports_tools":true}}`:  true,
		`{}`: true,
	} {
		models := []Model{{ID: "m"}}
		readLlamaCpp(func(string) gjson.Result { return gjson.Parse(props) }, models, "m")
		if got := AbilitiesOf(llm.Config{Model: "m"}, models[0]).Tools; got != want {
			t.Errorf("%s gave %t", props, got)
		}
	}
}

func TestATranscriptHasABlockForEachTurnWhereTheCacheIsMarked(t *testing.T) {
	model, err := New(llm.Config{BaseURL: "http://127.0.0.1:1/v1", Model: "claude-sonnet-4-5", API: llm.APIAnthropic, Transcript: true})
	if err != nil {
		t.Fatal(err)
	}
	body, err := model.Encode(llm.Request{Messages: []llm.Message{{Role: llm.RoleUser, Text: "a"}, {Role: llm.RoleAssistant, Text: "b"}, {Role: llm.RoleUser, Text: "c"}}})
	if err != nil {
		t.Fatal(err)
	}
	messages := gjson.GetBytes(bytes.Join(body, nil), "messages")
	if messages.Get("#.content.#").Raw != "[3]" || messages.Get("0.content.1.text").Str != "<transom-assistant>\nb\n</transom-assistant>\n" || !messages.Get("0.content.2.cache_control").Exists() {
		t.Errorf("got %s", messages)
	}
}

func TestACallIsCutOffAtTheLimitThoughResponsesSaysItIsComplete(t *testing.T) {
	const text = "<function_call><tool_name>write</tool_name><parameters><content>half"
	server, err := scripted.Start(scripted.Say(text))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	model, err := New(llm.Config{BaseURL: server.URL, Model: scripted.Model, API: llm.APIResponses, XML: true, MaxTokens: len(text) / 4})
	if err != nil {
		t.Fatal(err)
	}
	body, err := model.Encode(llm.Request{Tools: []event.ToolSpec{{Name: "write"}}, Messages: []llm.Message{{Role: llm.RoleUser, Text: "Go."}}})
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := model.Stream(t.Context(), body, nil); err != nil || reply.Finish != event.FinishLength || len(reply.Calls) != 1 || reply.Calls[0].Fault == "" {
		t.Fatalf("got %+v, %v", reply, err)
	}
}
