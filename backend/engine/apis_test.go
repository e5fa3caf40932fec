package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestASessionMovesBetweenAPIsInTheMiddleOfItsCalls(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "one\n"})
	r.set("llm.reasoningEffort", "low")
	apis := []string{"chat", "anthropic", "responses", "anthropic", "chat"}
	calls := []scripted.Call{use("file_read", args{"path": "a.txt"}), use("dir_list", args{"path": "."})}
	for _, api := range apis {
		r.model.Add(
			scripted.Reply{Reasoning: "First in " + api, Calls: calls},
			scripted.Reply{Reasoning: "Second in " + api, Text: "Held in " + api + ".", Calls: calls, Hold: true},
		)
	}
	r.model.Add(say("Done."))
	r.send("look")
	for i, api := range apis {
		r.untilLive("Held in " + api + ".")
		r.hear(r.live.Reset)
		r.set("llm.api", apis[min(i+1, len(apis)-1)])
		r.model.Release()
	}
	r.ends(event.StatusDone)

	// Each API gets every result, and only the reasoning that it wrote since the change.
	for i, request := range r.model.Requests()[:2*len(apis)] {
		var reasoning []string
		results := 0
		for _, message := range request.Messages {
			if results += len(message.Calls); message.Reasoning != "" {
				reasoning = append(reasoning, message.Reasoning)
			}
		}
		api := apis[i/2]
		equal(t, fmt.Sprint(request.API, " ", results, " ", strings.Join(reasoning, ",")), fmt.Sprint(api, " ", 2*i, " ", strings.Repeat("First in "+api, i%2)))
		equal(t, request.CachedTokens > 0 || i%2 == 0, true)
	}
	r.expectRequestsStored()
}
