//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"syscall"
	"testing"
	"time"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
	"transom/test/testenv"
)

const (
	openedEvents     = 10_000
	searchedSessions = 1000
	eventsPerSession = 150
)

type deaf struct{}

func (deaf) Event(event.Event)     {}
func (deaf) Delta(event.Delta)     {}
func (deaf) Unsaved(string, error) {}

// BenchmarkSessions has the built program make a long session, and then measures in this process what a window does.
func BenchmarkSessions(b *testing.B) {
	stage, _ := (&workload{tasks: 166, window: 200_000, compress: true}).run(b)
	db, err := store.Open(stage.Home)
	stage.Must(err)
	defer db.Close()
	settings, err := config.New(db, config.Options{Getenv: func(string) string { return "" }})
	stage.Must(err)
	project := engine.New(engine.Options{Store: db, Config: settings, Workspace: stage.Workspace, Listener: deaf{}})
	defer project.Close()
	listed, err := db.Sessions(stage.Root())
	stage.Must(err)
	id := listed[0].ID
	events, err := db.Events(id, 0)
	stage.Must(err)
	encoded, err := json.Marshal(events)
	stage.Must(err)
	if b.Logf("%d events, %.1f MB", len(events), float64(len(encoded))/1e6); len(events) < openedEvents {
		b.Fatal("the session is too short")
	}

	measure(b, "open", func() {
		view, err := project.Load(id, 0)
		stage.Must(err)
		stage.Must(json.NewEncoder(io.Discard).Encode(view))
	})
	measure(b, "claim", func() {
		log := session.NewLog(db, id, stage.Root(), deaf{}.Event)
		stage.Must(log.Claim())
		log.Release()
	})

	addSessions(stage, db, events)
	began := time.Now()
	_, err = project.SearchSessions(b.Context(), "", time.Hour)
	stage.Must(err)
	b.Logf("indexing %d sessions took %v", searchedSessions, time.Since(began).Round(time.Second))
	measure(b, "list", func() {
		_, err := db.Sessions(stage.Root())
		stage.Must(err)
	})
	for _, search := range []struct {
		name, query string
		hits        int
	}{
		{"rare word", "ticket777", 1}, {"absent word", "zanzibar", 0}, {"common word", "the", 50}, {"only in results", "return err", 50},
		{"two letters", "co", 50}, {"common and rare", "the ticket777", 1}, {"CJK", "购物车", 50}, {"symbols", "<=>", 0},
	} {
		measure(b, "search/"+search.name, func() {
			found, err := project.SearchSessions(b.Context(), search.query, time.Hour)
			if err != nil || len(found.Hits) != search.hits {
				b.Errorf("%q has %d hits: %v", search.query, len(found.Hits), err)
			}
		})
	}
}

// addSessions cuts the long session into short ones, each with a message of its own.
func addSessions(stage *testenv.Stage, db *store.Store, events []event.Event) {
	for i := range searchedSessions - 1 {
		message := fmt.Sprintf("Look at ticket%d: the 购物车 total is a cent off.", i)
		payloads := []event.Payload{event.SessionStarted{Dir: stage.Root()}, event.RunStarted{}, event.UserMessage{Text: message}}
		for _, e := range events[10+i*97%(len(events)-2*eventsPerSession):][:eventsPerSession] {
			payloads = append(payloads, e.Data)
		}
		_, err := db.CreateSession(store.NewSessionID(), stage.Root(), message, 0, append(payloads, event.RunEnded{Status: event.StatusDone})...)
		stage.Must(err)
	}
}

// measure also reports the CPU time of all threads, which other load on the machine changes less.
func measure(b *testing.B, name string, work func()) {
	b.Run(name, func(b *testing.B) {
		before := cpuTime()
		for b.Loop() {
			work()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(milliseconds(b.Elapsed())/float64(b.N), "ms")
		b.ReportMetric(milliseconds(cpuTime()-before)/float64(b.N), "cpu-ms")
	})
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for another first argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
