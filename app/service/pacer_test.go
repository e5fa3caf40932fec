package service

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"transom/backend/event"
)

func TestDeltasAreJoinedAndNothingOvertakesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent []string
		p := pacer{send: func(push Push) {
			if push.Delta == nil {
				sent = append(sent, string(push.Kind))
			} else {
				sent = append(sent, push.Delta.Session+":"+push.Delta.Text)
			}
		}}
		say := func(session string, kind event.DeltaKind, texts ...string) {
			for _, text := range texts {
				p.push(Push{Kind: PushDelta, Delta: &event.Delta{Session: session, Kind: kind, Text: text}})
			}
		}
		expect := func(want ...string) {
			t.Helper()
			p.mu.Lock()
			defer p.mu.Unlock()
			if !slices.Equal(sent, want) {
				t.Fatalf("got %q, want %q", sent, want)
			}
			sent = nil
		}

		say("a", event.DeltaReasoning, "1", "2")
		say("b", event.DeltaText, "x")
		say("a", event.DeltaReasoning, "3")
		say("a", event.DeltaText, "4", "5")
		expect("a:1")
		time.Sleep(deltaInterval + 1)
		expect("a:23", "b:x", "a:45")

		say("a", event.DeltaCall, "shell", "shell")
		p.push(Push{Kind: PushEvent})
		expect("a:shell", "a:shell", "event")

		time.Sleep(deltaInterval)
		say("a", event.DeltaText, "6")
		expect("a:6")

		say("a", event.DeltaProgress, "1 of 3", "2 of 3")
		time.Sleep(deltaInterval + 1)
		expect("a:2 of 3")
	})
}
