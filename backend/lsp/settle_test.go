package lsp

import (
	"testing"
	"time"
)

func TestSilenceIsNotTakenForNoErrorsTooSoon(t *testing.T) {
	for name, c := range map[string]struct {
		hasPublished bool
		want         time.Duration
	}{
		"a server that is loading":          {false, silenceAfterStart},
		"a change right after it is opened": {true, silenceAfterOpen},
	} {
		server := &connection{began: time.Now(), hasPublished: c.hasPublished, awaited: map[string]time.Time{}}
		server.await("a.py", silenceAfterOpen)
		server.await("a.py", silenceAfterChange)
		if at, _ := server.doneAt(); at.Before(server.began.Add(c.want)) {
			t.Errorf("%s: done after %v, want %v", name, at.Sub(server.began), c.want)
		}
	}
}
