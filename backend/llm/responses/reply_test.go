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

const (
	thoughtItem = `{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"A"},{"type":"summary_text","text":"B"}],"encrypted_content":"whole"}`
	textItem    = `{"type":"message","id":"msg_1","role":"assistant","status":"completed","phase":"commentary","content":[{"type":"output_text","text":"Hé","annotations":[]}]}`
	callWhole   = `{"type":"function_call","id":"fc_1","call_id":"a","name":"read","arguments":"{}"}`
)

// turnOf is how a reply goes back.
func turnOf(reply llm.Reply) string {
	return string(must(must(New(llm.Config{BaseURL: openAIURL, Model: "m"})).Encode(after(reply)))[2][1:])
}

func TestContentCountsOnceHoweverOftenItComes(t *testing.T) {
	deltas := func(thought, text, call string) []string {
		return []string{
			on("output_item.added", thought+`"item":{"type":"reasoning","id":"rs_1","encrypted_content":"partial"}`),
			on("reasoning_summary_text.delta", thought+`"summary_index":0,"delta":"A"`), on("reasoning_summary_text.delta", thought+`"summary_index":1,"delta":"B"`),
			on("output_text.delta", text+`"delta":"H"`), on("output_text.delta", text+`"delta":"é"`),
			on("output_item.added", call+`"item":{"type":"function_call","call_id":"a","name":"read","arguments":""}`),
			on("function_call_arguments.delta", call+`"delta":"{"`), on("function_call_arguments.delta", call+`"delta":"}"`),
		}
	}
	done := func(thought, text, call string) []string {
		return []string{on("output_item.done", thought+`"item":`+thoughtItem), on("output_item.done", text+`"item":`+textItem), on("output_item.done", call+`"item":`+callWhole)}
	}
	const first, second, third, changed = `"output_index":0,`, `"output_index":1,`, `"output_index":2,`, `"item_id":"changed",`
	all, none := []string{completed(thoughtItem, textItem, callWhole)}, []string{completed()}
	for name, events := range map[string][]string{
		"three times":        slices.Concat(deltas(first, second, third), done(first, second, third), all),
		"no indexes":         slices.Concat(deltas("", "", ""), done("", "", ""), all),
		"one index":          slices.Concat(deltas(first, first, first), done(first, first, first), all),
		"ids that change":    slices.Concat(deltas(first+changed, second+changed, third+changed), done(first, second, third), all),
		"no finished items":  slices.Concat(deltas(first, second, third), all),
		"only finished ones": slices.Concat(done(first, second, third), none),
		"only the response":  all,
	} {
		reply := must(receive(t, events...))
		if reply.Text != "Hé" || reply.Reasoning != "A\n\nB" || !slices.Equal(reply.Calls, []event.ToolCall{{ID: "a", Name: "read", Arguments: "{}"}}) {
			t.Errorf("%s: got %+v", name, reply)
		}
		if got := turnOf(reply); got != thoughtItem+","+textItem+","+callWhole {
			t.Errorf("%s: goes back as %s", name, got)
		}
	}
}

func TestEachMessageKeepsItsPhaseAndPlace(t *testing.T) {
	answer := strings.NewReplacer("msg_1", "msg_2", "commentary", "final_answer", "Hé", "Done").Replace(textItem)
	items := []string{textItem, thoughtItem, callWhole, answer}
	if reply := must(receive(t, completed(items...))); reply.Text != "Hé\n\nDone" || turnOf(reply) != strings.Join(items, ",") {
		t.Errorf("%q goes back as %s", reply.Text, turnOf(reply))
	}
}

func TestReasoningWithoutEncryptedContent(t *testing.T) {
	const bare, open = `{"type":"reasoning","id":"rs_1","summary":[]}`, `{"type":"reasoning","id":"rs_1","summary":[],"content":[{"type":"reasoning_text","text":"Hm"}]}`
	if got := turnOf(must(receive(t, completed(bare, textItem)))); got != `{"type":"message","role":"assistant","phase":"commentary","content":"Hé"}` {
		t.Errorf("a bare id goes back as %s", got)
	}
	if reply := must(receive(t, completed(open, callWhole))); reply.Reasoning != "Hm" || turnOf(reply) != open+","+callWhole {
		t.Errorf("%q goes back as %s", reply.Reasoning, turnOf(reply))
	}
}

func TestChangedTurnIsStillAccepted(t *testing.T) {
	for name, change := range map[string]func(*llm.Reply){
		"shorter text": func(r *llm.Reply) { r.Text = "L" },
		"longer text":  func(r *llm.Reply) { r.Text = "Looké" },
		"no text":      func(r *llm.Reply) { r.Text = "" },
		"fewer calls":  func(r *llm.Reply) { r.Calls = r.Calls[1:] },
		"new call id":  func(r *llm.Reply) { r.Calls[0].ID = "other" },
	} {
		call := scripted.Use("read", nil)
		server := must(scripted.Start(scripted.Reply{Reasoning: "Hm", Text: "Look.", Calls: []scripted.Call{call, call}}, scripted.Say("Done.")))
		t.Cleanup(server.Close)
		config := llm.Config{BaseURL: server.URL, Model: "m"}
		reply := must(ask(t, config, hello()))
		change(&reply)
		must(ask(t, config, after(reply)))
		if turn := server.Requests()[1].Messages[2]; turn.Text != reply.Text || turn.Reasoning != "Hm" || len(turn.Calls) != len(reply.Calls) || turn.Calls[0].ID != reply.Calls[0].ID {
			t.Errorf("%s: went back as %+v", name, turn)
		}
	}
}

func TestFailures(t *testing.T) {
	failed := func(code string) string {
		return on("failed", `"response":{"error":{"code":"`+code+`","message":"No"}}`)
	}
	for last, want := range map[string]event.ProblemCode{
		failed("server_error"):                            event.ProblemServer,
		failed("rate_limit_exceeded"):                     event.ProblemRateLimit,
		failed("context_length_exceeded"):                 event.ProblemOverflow,
		failed("insufficient_quota"):                      event.ProblemQuota,
		failed("invalid_prompt"):                          event.ProblemRequest,
		on("failed", `"response":{"error":null}`):         event.ProblemServer,
		on("completed", `"response":{"status":"failed"}`): event.ProblemServer,
		`{"type":"error","code":"rate_limit_exceeded"}`:   event.ProblemRateLimit,
	} {
		reply, err := receive(t, on("output_item.done", `"item":`+callWhole), last)
		if failure, ok := errors.AsType[*llm.Error](err); !ok || failure.Code != want || reply.Calls != nil {
			t.Errorf("%s gave %+v, %#v", last, reply, err)
		}
	}
}

func TestReplyCutInsideACall(t *testing.T) {
	reply := must(receive(t, on("output_item.added", `"item":{"type":"function_call","call_id":"a","name":"read"}`),
		on("function_call_arguments.delta", `"delta":"{"`), on("incomplete", `"response":{"incomplete_details":{"reason":"max_output_tokens"}}`)))
	if reply.Finish != event.FinishLength || len(reply.Calls) != 1 || reply.Calls[0].Arguments != "{" {
		t.Errorf("got %+v", reply)
	}
}
