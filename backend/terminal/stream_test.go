package terminal

import (
	"bytes"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAProgramWaitsForItsReaderButNotForOneThatLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var announced atomic.Int32
		s := newStream(func() { announced.Add(1) })
		s.from(0)
		const pieces = 2000
		piece := []byte(strings.Repeat("y\n", 512))
		done := inBackground(func() {
			for range pieces {
				_, _ = s.Write(piece)
			}
		})

		synctest.Wait()
		first := s.from(0)
		synctest.Wait()
		if first.End != windowBytes || first.Replay || s.from(1<<40).End != 2*windowBytes || announced.Load() != 1 {
			t.Fatalf("read up to %d of %d, after %d announcements", first.End, s.end, announced.Load())
		}

		time.Sleep(readerPatience)
		<-done
		var kept []byte
		for chunk := s.from(0); len(chunk.Data) > 0; chunk = s.from(chunk.End) {
			kept = append(kept, chunk.Data...)
		}
		if len(kept) < keptBytes || len(kept) > 2*keptBytes || !bytes.HasPrefix(kept, piece) || s.end != pieces*1024 {
			t.Fatalf("kept %d bytes of %d", len(kept), s.end)
		}
	})
}

func TestOutputThatWasReadBeforeIsMarkedAsReplay(t *testing.T) {
	s := newStream(func() {})
	_, _ = s.Write([]byte("old"))
	s.from(0)
	_, _ = s.Write([]byte("new"))
	old := s.from(-5)
	fresh := s.from(old.End)
	if string(old.Data) != "old" || !old.Replay || string(fresh.Data) != "new" || fresh.Replay {
		t.Fatalf("got %+v and %+v", old, fresh)
	}
}
