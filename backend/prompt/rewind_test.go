package prompt_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/prompt"
)

func TestARewoundConversationIsAsItWasAndUndoingThatBringsAllBack(t *testing.T) {
	epoch := event.EpochStarted{TailForm: event.TailAppend}
	nextRequest := func(events []event.Event) []llm.Message {
		last := event.Event{ID: 1 << 40, Data: event.AssistantMessage{Text: "drops any hint"}}
		return prompt.Build(append(slices.Clip(events), last, event.Event{ID: last.ID + 1, Data: epoch})).Request().Messages
	}
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		events := randomLog(random, event.TailAppend)
		add := func(payload event.Payload) {
			events = append(events, event.Event{ID: int64(len(events) + 1), Data: payload})
		}
		for range 6 {
			add(event.UserMessage{Text: "more"})
			add(event.RunEnded{Status: event.StatusDone, Text: "done"})
			if random.IntN(2) == 0 {
				add(event.HistoryArchived{Through: int64(len(events) - 1), Detailed: "summary", SummaryBudget: 100, WordsBudget: 1000})
			}
			places := slices.DeleteFunc(slices.Clone(events), func(e event.Event) bool {
				return !slices.Contains([]event.Type{"user_message", "request_sent", "rewound"}, e.Data.Type())
			})
			from := places[len(places)-1-random.IntN(12)].ID
			add(event.Rewound{From: from, Conversation: true})
			got, want := nextRequest(events), nextRequest(events[:from-1])
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: rewound to %d, the history is\n%+v\nbut it was\n%+v", seed, from, got, want)
			}
		}
	}
}
