package engine_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/undo"
)

const forever = time.Hour

// sql runs a statement on the database, and returns the first value that it yields.
func (r *rig) sql(statement string, arguments ...any) (value string) {
	r.t.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(r.db.Home(), "transom.db")+"?_busy_timeout=30000")
	r.Must(err)
	defer db.Close()
	rows, err := db.Query(statement, arguments...)
	r.Must(err)
	defer rows.Close()
	if rows.Next() {
		r.Must(rows.Scan(&value))
	}
	r.Must(rows.Err())
	return value
}

func (r *rig) purge(ids ...string) {
	r.t.Helper()
	for _, id := range ids {
		r.Must(r.Delete(id))
	}
	r.Must(r.Purge(r.t.Context(), ids...))
}

// homeFiles returns the names in the home folder, and the size of the database's files.
func (r *rig) homeFiles() (names string, databaseBytes int64) {
	r.Must(filepath.Walk(r.db.Home(), func(name string, info fs.FileInfo, err error) error {
		if names += name + "\n"; err == nil && strings.HasPrefix(info.Name(), "transom.db") {
			databaseBytes += info.Size()
		}
		return err
	}))
	return names, databaseBytes
}

func (r *rig) holds(content string) bool {
	return !r.db.LacksBlob(fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return fmt.Sprintf("%x", data)
}

func TestDeletingForGoodFreesAllThatNoOtherSessionNeeds(t *testing.T) {
	large := noise(400_000)
	r := newRig(t, map[string]string{"large.txt": large, "common.txt": "common\n"})
	doomed, survivor := r.session, store.NewSessionID()
	r.Must(r.config.Set(config.Scope{Session: doomed}, config.LayerSession, "llm.apiKey", "key-of-the-doomed"))
	drafts := store.Shelf{Kind: store.WindowState, Owner: r.Root()}
	r.Must(r.db.SetPreference(drafts, "review.comments."+doomed, "[]"))
	r.work("zanzibar", running("rm large.txt; seq 50000"), writing("new.txt", "common\n"))
	image, err := r.db.PutBlob([]byte("an image"))
	r.Must(err)
	_, err = r.db.Append(doomed, r.log()[len(r.log())-1].ID, event.MessageQueued{Images: []event.Image{{Blob: image}}})
	r.Must(err)
	r.session = survivor
	r.work("tidy up", running("rm common.txt"))
	equal(t, r.found("zanzibar"), "zanzibar: [zanzibar]")
	names, before := r.homeFiles()
	contains(t, names, ".txt\n", ".key\n", doomed)

	r.ExpectError(r.Purge(t.Context(), doomed), "not in the trash")
	r.Must(r.Delete(doomed))
	r.ExpectError(r.Send(doomed, "hello", event.DeliverNextStep), "is in the trash")
	equal(t, r.found("zanzibar"), "")
	r.Must(r.Restore(doomed))
	equal(t, r.found("zanzibar"), "zanzibar: [zanzibar]")
	r.purge(doomed)

	equal(t, fmt.Sprint(r.holds(large), r.holds("an image"), r.holds("common\n")), "false false true")
	names, after := r.homeFiles()
	for _, gone := range []string{".txt\n", ".key\n", doomed} {
		lacks(t, names, gone)
	}
	equal(t, after < before-400_000, true)
	database, err := os.ReadFile(filepath.Join(r.db.Home(), "transom.db"))
	r.Must(err)
	equal(t, strings.Contains(string(database), "zanzibar") || strings.Contains(string(database), doomed), false)
	_, err = engine.RawRequest(r.db, survivor, 2)
	r.Must(err)
	r.goBack(filesTo(1))
	r.Expect("common.txt", "common\n")

	r.purge(survivor)
	for table := range strings.FieldsSeq("sessions events blobs request_links stored_blobs leftovers indexed_events indexed_sessions event_words") {
		equal(t, table+" "+r.sql("SELECT count(*) FROM "+table), table+" 0")
	}
	equal(t, r.sql("PRAGMA freelist_count"), "0")
	r.ExpectError(r.Send(survivor, "hello", event.DeliverNextStep), "deleted for good")
}

func TestAForkKeepsThePastOfADeletedOrigin(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "alpha\n", "b.txt": "beta\n"})
	origin := r.session
	r.work("shared", running("rm a.txt"))
	r.work("private", running("rm b.txt"))
	fork := r.forkAt(origin, 2)
	r.purge(origin)

	equal(t, fmt.Sprint(r.holds("alpha\n"), r.holds("beta\n")), "true false")
	equal(t, r.sql(`SELECT count(*) FROM events WHERE instr(data, '"private"')`), "0")
	_, err := r.db.FindSession(origin)
	r.ExpectError(err, "no session")
	r.Must(r.Rename(fork, "Copy"))
	equal(t, r.found("shared"), "Copy: [shared]")
	r.talk(fork, "go on", "Fine.")
	_, err = engine.RawRequest(r.db, fork, 1)
	r.Must(err)
	r.goBack(filesTo(1))
	r.Expect("a.txt", "alpha\n")

	r.purge(fork)
	equal(t, r.sql("SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM sessions) + (SELECT count(*) FROM blobs)"), "0")
}

func TestASweepSparesWhatALiveProcessIsAboutToName(t *testing.T) {
	r := newRig(t, nil)
	unlock, err := r.db.LockSession(store.NewSessionID())
	r.Must(err)
	segments := [][]byte{[]byte("prefix"), []byte("message")}
	body, err := r.db.NewRequestWriter().Write(segments)
	r.Must(err)
	backup, err := r.db.PutBlob([]byte("backup"))
	r.Must(err)
	// A session that has the same comes and goes before the first has stored its event.
	_, err = r.db.CreateSession(r.session, r.Root(), "", 0, event.RequestSent{Step: 1, Body: body}, event.EditStarted{Before: backup})
	r.Must(err)
	r.purge(r.session)
	_, err = r.db.RequestBody(body)
	r.Must(err)
	equal(t, r.holds("backup"), true)

	unlock()
	r.Must(r.PurgeOverdue(t.Context()))
	equal(t, r.holds("backup"), true)
	r.sql(`DELETE FROM preferences WHERE kind = 'last sweep'`)
	r.Must(r.PurgeOverdue(t.Context()))
	equal(t, r.sql("SELECT (SELECT count(*) FROM request_links) + (SELECT count(*) FROM blobs)"), "0")
}

func TestIdleSessionsExpireUnlessSomethingKeepsThem(t *testing.T) {
	r := newRig(t, nil)
	elsewhere, keeping := t.TempDir(), t.TempDir()
	ids, heads := map[string]string{}, map[string]int64{}
	add := func(title, dir, origin string, idleDays int) {
		ids[title] = store.NewSessionID()
		events, err := r.db.CreateSession(ids[title], dir, title, heads[origin], event.SessionStarted{Dir: dir})
		r.Must(err)
		heads[title] = events[0].ID
		r.sql(`UPDATE events SET time = time - ? * 86400000 WHERE id = ?`, idleDays, events[0].ID)
	}
	for title := range strings.FieldsSeq("old pinned running shown grandparent line") {
		add(title, r.Root(), "", 40)
	}
	add("young", r.Root(), "", 29)
	add("parent", r.Root(), "grandparent", 40)
	add("child", elsewhere, "parent", 0)
	add("line's end", r.Root(), "line", 40)
	add("foreign", elsewhere, "", 40)
	add("kept", keeping, "", 40)
	r.Must(r.Pin(ids["pinned"], true))
	unlock, err := r.db.LockSession(ids["running"])
	r.Must(err)
	defer unlock()
	expire := func() string {
		expired, err := r.Expire(ids["shown"])
		r.Must(err)
		var titles []string
		for _, info := range expired {
			titles = append(titles, info.Title)
		}
		slices.Sort(titles)
		return strings.Join(titles, ", ")
	}
	equal(t, expire(), "")

	r.Write(config.ProjectFileName, `{"sessions.retentionDays": 30}`)
	equal(t, expire(), "")
	r.Must(r.config.TrustProjectFile(r.Root()))
	equal(t, expire(), "line, line's end, old")
	r.Must(r.config.Set(config.Scope{Dir: keeping}, config.LayerProject, "sessions.retentionDays", "0"))
	r.set("sessions.retentionDays", "30")
	equal(t, expire(), "foreign")

	r.Must(r.Restore(ids["old"]))
	equal(t, expire(), "")
	r.sql(`UPDATE sessions SET trashed = trashed - 31 * 86400000 WHERE id = ?`, ids["line's end"])
	r.Must(r.PurgeOverdue(t.Context()))
	trash, err := r.db.Trash(r.Root())
	r.Must(err)
	equal(t, len(trash), 1)
	equal(t, fmt.Sprint(trash[0].Title, trash[0].Expired, trash[0].Purges.Sub(*trash[0].Trashed)), "linetrue 720h0m0s")
}

func TestASweepGoesByTheTrailOfAKilledRewind(t *testing.T) {
	const usersText = "the user's\n"
	for _, deleteItToo := range []bool{false, true} {
		r := newRig(t, map[string]string{"a": "old\n", "copy": usersText})
		r.work("go", patching("a", "old", "new"))
		r.Write("a", usersText)
		r.killed(false, "", func(project *undo.Project, log undo.Log) {
			_, _ = project.Rewind(t.Context(), log, undo.RewindRequest{Step: 1, Files: true, Force: true})
		})
		rewound := r.session
		r.session = store.NewSessionID()
		r.work("tidy up", running("rm copy"))
		r.purge(r.session)
		equal(t, r.holds(usersText), true)

		if r.session = rewound; deleteItToo {
			r.sql(`UPDATE stored_blobs SET stored = 0`)
			r.purge(rewound)
			names, _ := r.homeFiles()
			lacks(t, names, rewound)
			equal(t, r.holds(usersText), false)
			continue
		}
		_, err := r.Load(rewound, 0)
		r.Must(err)
		rewinds, err := r.db.EventsOfType(rewound, event.Rewound{}.Type())
		r.Must(err)
		r.goBack(undo.RewindRequest{Undoes: rewinds[0].ID})
		r.Expect("a", usersText)
	}
}
