//go:build sqlite_fts5

package store

import (
	"fmt"
	"sync"
	"testing"

	"transom/backend/event"
	"transom/backend/secret"
)

func TestIndexIsIncrementalAndSharedBetweenProcesses(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	home, stores := t.TempDir(), make([]*Store, 3)
	for i := range stores {
		var err error
		stores[i], err = Open(home)
		must(err)
		defer stores[i].Close()
	}
	var payloads []event.Payload
	for i := range 3*indexBatch + 1 {
		payloads = append(payloads, event.UserMessage{Text: fmt.Sprint("common word", i)})
	}
	events, err := stores[0].CreateSession("s", "/", "", 0, payloads...)
	must(err)
	words := func(e event.Event) (string, error) { return e.Data.(event.UserMessage).Text, nil }
	var indexing sync.WaitGroup
	for _, s := range stores {
		indexing.Go(func() {
			if err := s.IndexEvents(t.Context(), "s", words); err != nil {
				t.Error(err)
			}
		})
	}
	indexing.Wait()

	_, err = stores[0].Append("s", events[len(events)-1].ID, event.UserMessage{Text: "common and new"})
	must(err)
	read := 0
	must(stores[1].IndexEvents(t.Context(), "s", func(e event.Event) (string, error) { read++; return words(e) }))
	all, err := stores[2].SearchEvents("s", [][]Phrase{{{Words: []string{"comm"}, Prefix: true}}}, 1000)
	if err != nil || read != 1 || len(all) != len(payloads)+1 {
		t.Errorf("read %d events and found %d: %v", read, len(all), err)
	}
	if found, err := stores[2].SearchEvents("s", [][]Phrase{{{Words: []string{`x"`, "OR", `"common`}}}}, 10); err != nil || len(found) > 0 {
		t.Errorf("words were read as syntax: %d, %v", len(found), err)
	}
}

func TestTheIndexTakesNothingThatWasReadBeforeARedaction(t *testing.T) {
	const password = "tr0ub4dorxk29qz"
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	matcher, _ := secret.NewMatcher(password)
	if _, err := s.CreateSession("s", "/", "", 0, event.UserMessage{Text: "use " + password}); err != nil {
		t.Fatal(err)
	}
	redact := sync.OnceValues(func() ([]event.Event, error) { return s.Redact(matcher, map[string]int{"s": 1}, nil) })
	if err := s.IndexEvents(t.Context(), "s", func(e event.Event) (string, error) {
		message, _ := e.Data.(event.UserMessage)
		_, err := redact()
		return message.Text, err
	}); err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]int{password: 0, "use": 1} {
		if found, err := s.SearchEvents("s", [][]Phrase{{{Words: []string{word}}}}, 10); err != nil || len(found) != want {
			t.Errorf("%s is in %d events, want %d: %v", word, len(found), want, err)
		}
	}
}
