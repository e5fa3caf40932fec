//go:build !sqlite_fts5

package recall

import (
	"strings"
	"testing"

	"transom/backend/event"
)

func TestWithoutFTS5OnlySearchIsLost(t *testing.T) {
	p := newPast(t)
	id := p.add(event.UserMessage{Text: "kept"})
	if got := p.recall(args{"query": "kept"}); !strings.Contains(got, "built without SQLite's FTS5") || p.recall(args{"id": id}) != "kept" {
		t.Errorf("got %s", got)
	}
}
