package web

import (
	"context"
	"errors"
	"io"
	"runtime/metrics"
	"strings"

	"golang.org/x/net/html"
)

// maxTreeBytes is far more than an honest page of MaxBytes takes.
const maxTreeBytes = 512 << 20

// parse reads HTML as a browser without scripts does, in about room bytes of memory.
func parse(ctx context.Context, source string, room uint64) (*html.Node, error) {
	root, err := html.ParseWithOptions(feeder{ctx, strings.NewReader(source), heapBytes() + room}, html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, errors.New("its HTML is too large or nested too deeply")
	}
	return root, nil
}

// feeder watches the parser, which copies every unclosed tag into each later paragraph and has no limit for that.
type feeder struct {
	ctx     context.Context
	source  io.Reader
	maxHeap uint64
}

func (f feeder) Read(into []byte) (int, error) {
	if f.ctx.Err() != nil || heapBytes() > f.maxHeap {
		return 0, io.ErrShortBuffer
	}
	return f.source.Read(into[:min(len(into), 2048)])
}

func heapBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
