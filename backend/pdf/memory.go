package pdf

import (
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/tetratelabs/wazero/experimental"
)

// largeMemory is worth a collection, which an idle program would not get to for minutes.
const largeMemory = 64 << 20

// memory is one document's. The runtime's own grows in small steps, whose copies add up to four times the limit.
type memory struct {
	bytes []byte
	limit uint64
	large atomic.Bool
}

func newMemory(_, limit uint64) experimental.LinearMemory { return &memory{limit: limit} }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		if size > largeMemory {
			m.large.Store(true)
			debug.FreeOSMemory()
		}
		room := m.limit
		for room/2 >= size && room > 1 {
			room /= 2
		}
		m.bytes = append(make([]byte, 0, room), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

// Free may come while PDFium still runs, so it waits for the document to be let go.
func (m *memory) Free() {
	if m.large.Load() {
		time.AfterFunc(time.Second, debug.FreeOSMemory)
	}
}
