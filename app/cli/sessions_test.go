package cli

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/app/ipc"
	"transom/backend/llm/scripted"
	"transom/backend/store"
)

func (s *stage) listed(arguments ...string) (sessions []store.SessionInfo) {
	s.t.Helper()
	stdout, _ := s.transom(0, append(append([]string{"sessions"}, arguments...), "--json")...)
	s.Must(json.Unmarshal([]byte(stdout), &sessions))
	return sessions
}

func (s *stage) sentLast() string {
	requests := s.Model.Requests()
	return string(requests[len(requests)-1].Raw)
}

func TestCommandsAboutSessionsWorkWithoutAWindow(t *testing.T) {
	s := newStage(t, nil)
	s.Model.Respond(func(scripted.Request) scripted.Reply { return say("Done.") })
	_, problem := s.transom(1, "run", "--continue", "hello")
	contains(t, problem, "no session to continue")
	_, first := s.runJSON(0, "apples")
	_, again := s.runJSON(0, "--continue", "bananas")
	equal(t, again.Session, first.Session)
	s.runJSON(0, "--continue", "/rename Fruit  basket")

	_, fork := s.runJSON(0, "--continue", "/fork 1")
	s.runJSON(0, "--continue", "--edit", "last", "cherries")
	equal(t, strings.Contains(s.sentLast(), "apples"), false)
	latest := s.listed()[0]
	equal(t, [3]string{latest.ID, latest.ForkedFrom, latest.Title}, [3]string{fork.Session, first.Session, "Fruit basket"})
	s.runJSON(0, "--fork", first.Session, "--step", "1", "dates")
	equal(t, strings.Contains(s.sentLast(), "apples") && !strings.Contains(s.sentLast(), "bananas"), true)

	_, fresh := s.runJSON(0, "--continue", "/new")
	s.runJSON(0, "--continue", "elderberries")
	equal(t, s.listed()[0].ID+" "+s.listed()[0].Title, fresh.Session+" elderberries")
	_, resumed := s.runJSON(0, "/resume banan")
	equal(t, resumed.Session+s.listed()[0].ID, first.Session+first.Session)
	choices, _ := s.transom(0, "run", "/resume fruit")
	equal(t, strings.Count(choices, "Fruit basket"), 3)

	for want, arguments := range map[string][]string{
		"from 1 to 2":       {"--fork", first.Session, "--step", "3", "x"},
		"goes with --fork":  {"--continue", "--step", "1", "x"},
		"names no message":  {"--continue", "--edit", "one", "x"},
		"takes a session":   {"--edit", "last", "x"},
		"can't be used tog": {"--continue", "--resume", first.Session, "x"},
	} {
		_, problem := s.transom(2, append([]string{"run"}, arguments...)...)
		contains(t, problem, want)
	}
	equal(t, len(s.listed()), 4)
}

func TestSessionsAreSearchedTrashedAndExpired(t *testing.T) {
	s := newStage(t, nil, say("The cart is \x1b[31mfixed."), say("Two."), say("Three."))
	_, one := s.runJSON(0, "one")
	_, two := s.runJSON(0, "two")
	found, _ := s.transom(0, "sessions", "search", "CART")
	contains(t, found, one.Session, "\n    The cart is \uFFFD[31mfixed.")
	equal(t, s.listed("rename", one.Session[:6], "My", "cart")[0].Title, "My cart")
	equal(t, s.listed("pin", one.Session)[0].Pinned, true)

	db, err := sql.Open("sqlite3", filepath.Join(s.Home, "transom.db"))
	s.Must(err)
	defer db.Close()
	_, err = db.Exec(`UPDATE events SET time = 1`)
	s.Must(err)
	s.transom(0, "config", "set", "sessions.retentionDays", "30")
	stdout, told := s.transom(0, "run", "--json", "three")
	contains(t, told, "1 session went to the trash", two.Session, "30 days")
	equal(t, strings.Contains(stdout, two.Session), false)
	equal(t, s.listed("trash")[0].ID, two.Session)
	_, problem := s.transom(1, "run", "--resume", two.Session, "again")
	contains(t, problem, "transom sessions restore "+two.Session)

	s.transom(0, "sessions", "restore", two.Session)
	equal(t, len(s.listed()), 3)
	s.transom(1, "sessions", "delete", two.Session, "unknown")
	s.transom(1, "sessions", "purge", two.Session)
	s.transom(2, "sessions", "purge")
	s.transom(0, "sessions", "delete", one.Session, two.Session)
	equal(t, len(s.listed("purge", "--all")), 2)
	equal(t, len(s.listed("trash"))+len(s.listed("--dir", s.Root())), 1)
}

func TestTheWindowIsStartedOnTheChosenSession(t *testing.T) {
	s := newStage(t, nil, say("Done."))
	_, ran := s.runJSON(0, "hello")
	programs := t.TempDir()
	s.Must(os.WriteFile(filepath.Join(programs, ipc.DesktopProgram), []byte("#!/bin/sh\necho \"$@\"\n"), 0o700))
	s.Env = append(s.Env, "DISPLAY=unused", "PATH="+programs)
	for _, arguments := range [][]string{{"--continue"}, {"--resume", ran.Session[:6]}, {".", "--fork", ran.Session, "--step", "1"}} {
		started, _ := s.transom(0, arguments...)
		equal(t, started, s.Root()+" "+s.listed()[0].ID+"\n")
	}
	equal(t, s.listed()[0].ForkedFrom, ran.Session)
	_, problem := s.transom(1, programs, "--resume", ran.Session)
	contains(t, problem, "belongs to "+s.Root())
}
