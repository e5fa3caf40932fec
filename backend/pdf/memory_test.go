package pdf

import "testing"

func TestAMemoryGrowsInFewStepsAndNeverPastItsLimit(t *testing.T) {
	const page, limit = 1 << 10, 768 << 10
	m, allocated, room := newMemory(0, limit), 0, 0
	m.Reallocate(page)[0] = 7
	for size := page; size <= limit; size += page {
		bytes := m.Reallocate(uint64(size))
		if len(bytes) != size || bytes[0] != 7 || cap(bytes) > limit {
			t.Fatalf("for %d it has %d of %d bytes", size, len(bytes), cap(bytes))
		}
		if cap(bytes) != room {
			room, allocated = cap(bytes), allocated+cap(bytes)
		}
	}
	if allocated > 2*limit {
		t.Errorf("it allocated %d bytes", allocated)
	}
}
