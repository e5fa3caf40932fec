package prompt_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/prompt"
)

// randomLog is what a session may leave: any step can be cut short, fail, be steered or begin a new epoch.
func randomLog(random *rand.Rand, form event.TailForm) (events []event.Event) {
	add := func(payload event.Payload) {
		events = append(events, event.Event{ID: int64(len(events) + 1), Data: payload})
	}
	sometimes := func() bool { return random.IntN(4) == 0 }
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	for step := 1; step <= 30; step++ {
		for step == 1 && len(events) == 0 || sometimes() {
			add(event.UserMessage{Text: fmt.Sprint("request ", len(events))})
		}
		if step == 1 || random.IntN(10) == 0 {
			add(event.EpochStarted{TailForm: form, Modules: []event.Module{{Name: "role", Text: "Help."}}})
		}
		if step == 1 || sometimes() {
			add(event.TailObserved{Sections: []event.Section{{Name: pick("notebook", "directory"), Text: pick("", fmt.Sprint("state ", step))}}})
		}
		add(event.RequestSent{Step: step})
		if sometimes() {
			continue
		}
		reply := event.AssistantMessage{Text: pick("", " ", "words"), Replay: json.RawMessage(pick("", `{"signed":1}`))}
		for i := range random.IntN(4) {
			reply.Calls = append(reply.Calls, event.ToolCall{ID: fmt.Sprint(step, "-", i), Name: pick("search", "", "a.b"), Arguments: pick(`{"a":1}`, "", "[", "null")})
		}
		add(reply)
		for _, i := range random.Perm(len(reply.Calls)) {
			if !sometimes() {
				add(event.ToolResult{CallID: reply.Calls[i].ID, Content: pick("", "output", "<transom-context>")})
			}
		}
		if sometimes() {
			add(event.Nudged{Text: "hint"})
		}
	}
	return events
}

func checkValid(messages []llm.Message) error {
	var unanswered []event.ToolCall
	previous := llm.RoleAssistant
	for i, message := range messages {
		switch {
		case strings.TrimSpace(message.Text) == "" && len(message.Calls) == 0:
			return fmt.Errorf("message %d is empty", i)
		case len(unanswered) > 0 && message.CallID != unanswered[0].ID, len(unanswered) == 0 && message.Role == llm.RoleTool:
			return fmt.Errorf("message %d breaks the pairing of calls", i)
		case message.Role == llm.RoleUser && previous != llm.RoleAssistant, message.Role == llm.RoleAssistant && previous == llm.RoleAssistant:
			return fmt.Errorf("message %d is %s after %s", i, message.Role, previous)
		case message.Role == llm.RoleTool:
			unanswered = unanswered[1:]
		}
		for _, call := range message.Calls {
			var object map[string]any
			if json.Unmarshal([]byte(call.Arguments), &object) != nil || object == nil || call.Name == "" || strings.Contains(call.Name, ".") {
				return fmt.Errorf("message %d has the call %+v", i, call)
			}
			unanswered = append(unanswered, call)
		}
		previous = message.Role
	}
	if len(unanswered) > 0 || previous == llm.RoleAssistant {
		return fmt.Errorf("it is not the model's turn")
	}
	return nil
}

// checkGrows allows one change: a message that got no reply may have gained a tail.
func checkGrows(before, after []llm.Message) error {
	for i, old := range before {
		now := after[i]
		old.Transient, now.Transient = "", ""
		if i == len(after)-1 && strings.HasPrefix(now.Text, old.Text) {
			now.Text = old.Text
		}
		if !reflect.DeepEqual(old, now) {
			return fmt.Errorf("message %d changed from %+v to %+v", i, old, now)
		}
	}
	return nil
}

func TestEveryRequestIsValidAndExtendsTheOneBefore(t *testing.T) {
	for seed := range uint64(100) {
		form := []event.TailForm{event.TailAppend, event.TailReplace}[seed%2]
		events := randomLog(rand.New(rand.NewPCG(seed, 0)), form)
		var builder prompt.Builder
		var before []llm.Message
		for i, e := range events {
			switch e.Data.(type) {
			case event.EpochStarted:
				before = nil
			case event.RequestSent:
				request := builder.Build().Request()
				if !reflect.DeepEqual(request, prompt.Build(events[:i]).Request()) {
					t.Fatalf("seed %d, event %d: the builder and Build disagree", seed, i)
				}
				for _, err := range []error{checkValid(request.Messages), checkGrows(before, request.Messages)} {
					if err != nil {
						t.Fatalf("seed %d, event %d: %v", seed, i, err)
					}
				}
				before = request.Messages
			}
			builder.Apply(e)
		}
	}
}

func TestAHintLastsUntilTheModelReplies(t *testing.T) {
	var builder prompt.Builder
	tail := func(payloads ...event.Payload) string {
		for _, payload := range payloads {
			builder.Apply(event.Event{Data: payload})
		}
		messages := builder.Build().Request().Messages
		return messages[len(messages)-1].Transient
	}
	want := "<transom-context>\n<transom-hint>\nTry again.\n</transom-hint>\n</transom-context>"
	if got := tail(event.EpochStarted{TailForm: event.TailReplace}, event.UserMessage{Text: "go"}, event.Nudged{Text: "Try again."}); got != want {
		t.Fatalf("got %q", got)
	}
	if got := tail(event.RequestSent{Step: 1}); got != want {
		t.Fatalf("a failed request lost the hint: %q", got)
	}
	if got := tail(event.AssistantMessage{Text: "Done."}); got != "" {
		t.Fatalf("the hint stayed: %q", got)
	}
}
