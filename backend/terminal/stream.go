package terminal

import (
	"bytes"
	"sync"
	"time"
)

const (
	// keptBytes is how much output a page that comes late can replay, at least.
	keptBytes = 512 << 10
	// windowBytes is how far a program may be ahead of the page, and so what still scrolls by after Ctrl+C.
	windowBytes = 32 << 10
	// readerPatience is how long a program waits for a page that has stopped reading.
	readerPatience = 5 * time.Second
)

// Chunk is a piece of output. The next begins at End.
type Chunk struct {
	Data []byte
	End  int64
	// Replay is set if it was read before, so that any question to the terminal in it has had its answer.
	Replay bool
}

// stream keeps the latest output for readers, who fetch it at their own pace.
type stream struct {
	// announce is called for new output, but only once after a reader has found none.
	announce func()
	patience time.Duration
	progress chan struct{}

	mu       sync.Mutex
	kept     []byte
	end      int64
	read     int64 // the furthest that any reader has come
	followed bool
	awaited  bool
	released bool
}

func newStream(announce func()) *stream {
	return &stream{announce: announce, patience: readerPatience, progress: make(chan struct{}, 1)}
}

// Write waits while a reader is far behind. It is for one goroutine.
func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	s.kept = append(s.kept, data...)
	s.end += int64(len(data))
	// Sliding only at twice the limit keeps the copying linear.
	if excess := len(s.kept) - keptBytes; excess > keptBytes {
		// A line's start is seldom inside a character or an escape code.
		excess -= min(excess-bytes.LastIndexByte(s.kept[:excess], '\n')-1, windowBytes)
		s.kept = append(s.kept[:0], s.kept[excess:]...)
	}
	news := s.awaited && len(data) > 0
	s.awaited = s.awaited && !news
	s.mu.Unlock()
	if news {
		s.announce()
	}
	for s.isAhead() {
		select {
		case <-s.progress:
		case <-time.After(s.patience):
			s.mu.Lock()
			s.followed = false
			s.mu.Unlock()
		}
	}
	return len(data), nil
}

func (s *stream) isAhead() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.followed && !s.released && s.end-s.read >= windowBytes
}

// from returns output from an offset on, or from the oldest that is kept.
func (s *stream) from(offset int64) Chunk {
	s.mu.Lock()
	defer s.mu.Unlock()
	oldest := s.end - int64(len(s.kept))
	start := min(max(offset, oldest), s.end)
	chunk := Chunk{End: min(start+windowBytes, s.end), Replay: start < s.read}
	if chunk.Replay {
		chunk.End = min(chunk.End, s.read)
	}
	chunk.Data = bytes.Clone(s.kept[start-oldest : chunk.End-oldest])
	s.read, s.followed = max(s.read, chunk.End), true
	s.awaited = s.awaited || start == s.end
	s.wakeWriter()
	return chunk
}

// release keeps Write from waiting ever again.
func (s *stream) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.released = true
	s.wakeWriter()
}

func (s *stream) wakeWriter() {
	select {
	case s.progress <- struct{}{}:
	default:
	}
}
