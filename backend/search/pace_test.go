package search_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"transom/backend/search"
)

func TestTheFirstHitsGoAtOnceAndAFloodWaitsForAPauseInTyping(t *testing.T) {
	for nextKey, want := range map[time.Duration]string{
		time.Hour:              "1 at 0s, 10 at 300ms, 10 at 400ms, 4 left",
		100 * time.Millisecond: "1 at 0s, 24 left",
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithTimeout(t.Context(), nextKey)
			defer stop()
			var log strings.Builder
			began := time.Now()
			pacer := search.Pacer{Send: func(files []search.FileHits) { fmt.Fprintf(&log, "%d at %v, ", len(files), time.Since(began)) }}
			pacer.Add(ctx, nil)
			for range 25 {
				pacer.Add(ctx, []search.FileHits{{Hits: make([]search.TextHit, 100)}})
			}
			if got := fmt.Sprint(log.String(), len(pacer.Unsent()), " left"); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
