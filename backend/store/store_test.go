package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"transom/backend/event"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func openAt(t *testing.T, home string) *Store {
	db := must(Open(home))
	t.Cleanup(func() { db.Close() })
	return db
}

func said(text string) event.Payload { return event.UserMessage{Text: text} }

func texts(events []event.Event) string {
	var all []string
	for _, e := range events {
		all = append(all, e.Data.(event.UserMessage).Text)
	}
	return strings.Join(all, " ")
}

func TestForksShareTheirPastAndNothingElse(t *testing.T) {
	db := openAt(t, filepath.Join(t.TempDir(), "odd ?#% 名"))
	root := must(db.CreateSession("root", "/p", "", 0, said("a"), said("b"), said("c")))
	child := must(db.CreateSession("child", "/p", "", root[1].ID, said("d"), said("e")))
	must(db.CreateSession("grandchild", "/p", "", child[0].ID, said("f")))
	must(db.Append("root", root[2].ID, said("g")))

	for session, want := range map[string]string{"root": "a b c g", "child": "a b d e", "grandchild": "a b d f", "none": ""} {
		if got := texts(must(db.Events(session, 0))); got != want {
			t.Errorf("%s has %q, want %q", session, got, want)
		}
	}
	if got := texts(must(db.Events("grandchild", root[0].ID))); got != "b d f" {
		t.Errorf("after the first event come %q", got)
	}
	if newest := must(db.Sessions("/p"))[0].ID; newest != "root" {
		t.Errorf("%s is listed first", newest)
	}
}

func TestASessionCannotBranchByAccident(t *testing.T) {
	db := openAt(t, t.TempDir())
	first := must(db.CreateSession("s", "/p", "", 0, said("a")))[0]
	must(db.Append("s", first.ID, said("b")))
	if _, err := db.Append("s", first.ID, said("c"), said("d")); err == nil {
		t.Fatal("a second writer was let in")
	}
	if got := texts(must(db.Events("s", 0))); got != "a b" {
		t.Fatalf("got %q", got)
	}
}

func TestManyOpenersShareANewDatabase(t *testing.T) {
	home := t.TempDir()
	var writers sync.WaitGroup
	for writer := range 8 {
		writers.Go(func() {
			db, id := openAt(t, home), fmt.Sprint("s", writer)
			last := must(db.CreateSession(id, "/p", "", 0, said("x")))
			for range 25 {
				last = must(db.Append(id, last[0].ID, said("x")))
			}
		})
	}
	writers.Wait()
	db := openAt(t, home)
	for writer := range 8 {
		if count := len(must(db.Events(fmt.Sprint("s", writer), 0))); count != 26 {
			t.Errorf("session %d has %d events", writer, count)
		}
	}
	var mode string
	if err := db.db.QueryRow(`PRAGMA journal_mode`).Scan(&mode); err != nil || mode != "wal" {
		t.Errorf("the journal mode is %q (%v)", mode, err)
	}
}

func TestRequestsComeBackExactlyAndTakeLinearSpace(t *testing.T) {
	db := openAt(t, t.TempDir())
	const steps = 100
	var history [][]byte
	want := map[int64][]byte{}
	writer := db.NewRequestWriter()
	for step := range steps {
		if step%30 == 0 {
			writer = db.NewRequestWriter() // as after a restart
		}
		body := append(slices.Clone(history), fmt.Appendf(nil, "marked %d \xff", step), []byte("]}"))
		want[must(writer.Write(body))] = bytes.Join(body, nil)
		history = append(history, fmt.Appendf(nil, "message %d,", step))
	}
	for id, body := range want {
		if got := must(db.RequestBody(id)); !bytes.Equal(got, body) {
			t.Fatalf("got %q, want %q", got, body)
		}
	}
	var links int
	if err := db.db.QueryRow(`SELECT count(*) FROM request_links`).Scan(&links); err != nil || len(want) != steps || links > 3*steps {
		t.Fatalf("%d requests took %d links (%v)", len(want), links, err)
	}
}

func TestFindSessionTakesAnUnambiguousBeginning(t *testing.T) {
	db := openAt(t, t.TempDir())
	must(db.CreateSession("abcd", "/p", "", 0, said("x")))
	must(db.CreateSession("abxy", "/p", "", 0, said("x")))
	if found := must(db.FindSession(" ABC")); found.ID != "abcd" {
		t.Errorf("found %s", found.ID)
	}
	for id, want := range map[string]string{"ab": "2 sessions begin", "%": "no session", "": "no session"} {
		if _, err := db.FindSession(id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", id, err)
		}
	}
}

func TestAnUnusableDatabaseIsExplainedAndLeftAlone(t *testing.T) {
	newer := t.TempDir()
	db := must(Open(newer))
	must(db.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
	db.Close()
	damaged := t.TempDir()
	must(0, os.WriteFile(filepath.Join(damaged, "transom.db"), bytes.Repeat([]byte("garbage "), 999), 0o600))

	for home, want := range map[string]string{newer: "a newer Transom", damaged: "not a database"} {
		file := filepath.Join(home, "transom.db")
		before := must(os.ReadFile(file))
		if _, err := Open(home); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "TRANSOM_HOME") {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must(os.ReadFile(file))) {
			t.Errorf("%s was changed", file)
		}
	}
}
