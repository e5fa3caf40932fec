package engine_test

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/checkpoint"
	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/store"
	"transom/backend/transfer"
)

// Each folder in testdata is a home that a release wrote, with one session of every event type
// that it had, and the SHA-256 of each request that it sent. None is ever changed.
func TestEveryStoredFormatStillOpensWhole(t *testing.T) {
	homes, _ := filepath.Glob("testdata/format-*")
	equal(t, len(homes) > 0, true)
	for _, fixture := range homes {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			r := newRig(t, nil, say("Resumed."))
			openFixture(r, filepath.Base(fixture))
			sessions, err := r.db.Sessions("/tmp/shop")
			r.Must(err)
			r.session = sessions[0].ID

			sums, err := os.ReadFile(filepath.Join(fixture, "requests.sha256"))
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

func openFixture(r *rig, format string) {
	home := r.t.TempDir()
	r.Must(os.CopyFS(home, os.DirFS(filepath.Join("testdata", format))))
	r.Must(r.db.Close())
	var err error
	r.db, err = store.Open(home)
	r.Must(err)
}

func TestFormatTwoKeepsItsForksAndItsTrash(t *testing.T) {
	r := newRig(t, nil)
	openFixture(r, "format-2")
	sessions, err := r.db.Sessions("/tmp/shop")
	r.Must(err)
	trash, err := r.db.Trash("/tmp/shop")
	r.Must(err)
	leaf := sessions[1]
	equal(t, fmt.Sprint(len(sessions), len(trash), leaf.Title, leaf.Named, leaf.Pinned, leaf.ForkStep, leaf.Steps), "2 1Third waytrue true 3 4")
	// Its origin was deleted for good.
	body, err := engine.RawRequest(r.db, leaf.ID, 3)
	r.Must(err)
	contains(t, string(body), "Try another way.")

	r.session = sessions[0].ID
	rewinds := stored[event.Rewound](r)
	changes, err := checkpoint.Load(r.db, rewinds[0].Changes)
	r.Must(err)
	restored, err := r.db.Blob(changes[0].After.Blob)
	r.Must(err)
	equal(t, string(restored), "tea 4\n")
}

func TestFormatThreeKeepsTheRecordOfItsTools(t *testing.T) {
	r := newRig(t, nil)
	openFixture(r, "format-3")
	r.Must(r.db.AddToolUse("/tmp/shop", map[string]store.ToolUse{"shell": {Calls: 1, Runs: 1, Millis: 5}}))
	use, err := r.db.ToolUse("/tmp/shop")
	r.Must(err)
	equal(t, fmt.Sprint(use["shell"].MeanMillis(), use["mcp__demo__echo"].SuccessRate(), use["mcp__demo__echo"].MeanMillis()), "20 0.5 8")
}

func TestFormatFourKeepsItsSubAgentsAndSoDoesItsExport(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	openFixture(r, "format-4")
	r.Engine = r.start(false)
	sessions, err := r.db.Sessions("/tmp/shop")
	r.Must(err)
	equal(t, fmt.Sprint(len(sessions), sessions[0].Worktree != "", sessions[1].Worktree != ""), "3 false true")
	export := func(info store.SessionInfo, format transfer.ExportFormat) string {
		var out strings.Builder
		_, err := transfer.Export(r.db, info, format, &out)
		r.Must(err)
		return out.String()
	}
	outcome := r.Importer().Read("export", strings.NewReader(export(sessions[0], transfer.JSONL)))
	equal(t, outcome.Problem, "")
	imported, err := r.db.FindSession(outcome.Session)
	r.Must(err)
	for _, info := range []store.SessionInfo{sessions[0], imported} {
		children, err := r.db.Children(info.ID)
		r.Must(err)
		equal(t, len(children), 11)
		contains(t, export(info, transfer.Markdown), "Sub-agent explorer: Read a.", "It says old.", "Not merged: a.", "You kept entry 2", "Evaluation 1 of 3: approved", "Step 1 was committed")
	}
}

func TestMigrationFindsWhereEachForkBegan(t *testing.T) {
	r := newRig(t, nil)
	home := t.TempDir()
	r.Must(os.CopyFS(home, os.DirFS("testdata/format-1")))
	old, err := sql.Open("sqlite3", filepath.Join(home, "transom.db"))
	r.Must(err)
	_, err = old.Exec(`INSERT INTO sessions VALUES ('fork', '/forks', 'Fork', 1), ('leaf', '/forks', 'Leaf', 1);
		INSERT INTO events (session, parent, time, type, data) SELECT 'fork', id, 1, 'session_started', '{}' FROM events WHERE type = 'assistant_message' AND data ->> 'step' = 2;
		INSERT INTO events (session, parent, time, type, data) VALUES ('leaf', last_insert_rowid(), 1, 'session_started', '{}')`)
	r.Must(errors.Join(err, old.Close()))
	db, err := store.Open(home)
	r.Must(err)
	defer db.Close()
	roots, err := db.Sessions("/tmp/shop")
	r.Must(err)
	forks, err := db.Sessions("/forks")
	r.Must(err)
	var got []string
	for _, info := range append(forks, roots...) {
		got = append(got, fmt.Sprintf("%s@%d %d %s", info.ForkedFrom, info.ForkStep, info.Steps, info.State))
	}
	equal(t, strings.Join(got, ", "), "fork@2 2 idle, "+roots[0].ID+"@2 2 idle, @0 13 idle")
}
