package engine_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/store"
)

// Each folder in testdata is a home that a release wrote, with one session of every event type
// that it had, and the SHA-256 of each request that it sent. None is ever changed.
func TestEveryStoredFormatStillOpensWhole(t *testing.T) {
	homes, _ := filepath.Glob("testdata/format-*")
	equal(t, len(homes) > 0, true)
	for _, fixture := range homes {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			r := newRig(t, nil, say("Resumed."))
			home := t.TempDir()
			r.Must(os.CopyFS(home, os.DirFS(fixture)))
			err := r.db.Close()
			r.Must(err)
			r.db, err = store.Open(home)
			r.Must(err)
			sessions, err := r.db.Sessions("/tmp/shop")
			r.Must(err)
			r.session = sessions[0].ID

			sums, err := os.ReadFile(filepath.Join(home, "requests.sha256"))
			r.Must(err)
			for i, want := range strings.Fields(string(sums)) {
				body, err := engine.RawRequest(r.db, r.session, i+1)
				r.Must(err)
				equal(t, fmt.Sprintf("%x", sha256.Sum256(body)), want)
				_, err = inspect.At(r.log(), i+1)
				r.Must(err)
			}
			equal(t, slices.ContainsFunc(inspect.Survey(r.log()).Compactions, func(c inspect.Compaction) bool { return c.Brief == "Fixed the total." }), true)

			r.config, err = config.New(r.db, config.Options{Getenv: func(string) string { return "" }, Flags: []string{"llm.baseUrl=" + r.model.URL}})
			r.Must(err)
			r.Engine = r.start(false)
			r.session, err = r.Fork(sessions[0])
			r.Must(err)
			r.run("go on", event.StatusDone)
			contains(t, r.sent(), "Fix the total. 请用制表符。", "The plan.")
			contains(t, string(r.lastRequest().Raw), `"temperature":0.5`)
			equal(t, r.lastRequest().Header.Get("Authorization"), "Bearer not-a-real-key")
		})
	}
}
