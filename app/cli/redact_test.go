package cli

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/secret"
)

func (s *stage) filesHolding(text string) (names []string) {
	s.Must(filepath.WalkDir(s.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte(text)) {
			names = append(names, entry.Name())
		}
		return err
	}))
	return names
}

func TestRedactWhileAnotherProcessHasTheDatabaseOpen(t *testing.T) {
	const token = "ghp_16C7e42F292c6912E7710c8"
	s := newStage(t, nil, scripted.Reply{Text: "Busy", Hold: true}, say("Noted."), say("Fine."))
	other := s.start("Something else.")
	busy := other.until(event.RequestSent{}.Type()).Session
	for len(s.Model.Requests()) == 0 {
		s.transom(exitDone, "sessions")
	}
	_, first := s.runJSON(exitDone, "Use "+token)
	contains(t, strings.Join(s.filesHolding(token), " "), "transom.db-wal")

	_, stderr := s.transom(exitUsage, "redact", first.Session, token)
	equal(t, strings.Contains(stderr, token), false)
	_, stderr = s.transom(exitUsage, "redact", first.Session)
	contains(t, stderr, "fewer than 8")
	s.stdin = "\uFEFF" + token + "\r\n"
	_, stderr = s.transom(exitError, "redact", busy)
	contains(t, stderr, "not in this session")
	stdout, _ := s.transom(exitDone, "redact", "--dry-run", "--json", first.Session)
	var plan engine.Redaction
	s.Must(json.Unmarshal([]byte(stdout), &plan))
	equal(t, plan.Count, 1)

	stdout, _ = s.transom(exitDone, "redact", first.Session[:6])
	contains(t, stdout, "Redacted the text in 1 place.", "the provider has seen it")
	equal(t, strings.Join(s.filesHolding(token), " "), "")
	stdout, _ = s.transom(exitDone, "context", "--raw", first.Session)
	contains(t, stdout, "Use "+secret.Redacted)

	s.Model.Release()
	other.until(event.RunEnded{}.Type())
	stdout, _ = s.transom(exitDone, "context", "--raw", busy)
	equal(t, stdout, string(s.Model.Requests()[0].Raw))
	s.runJSON(exitDone, "--resume", first.Session, "Go on.")
	equal(t, strings.Join(s.filesHolding(token), " "), "")
}

func TestTheCommandLinePrintsNoKey(t *testing.T) {
	const stored, flagged, exported = "sk-stored-8Kd02mQx71", "sk-flag-Vb64sLp930", "sk-env-Nw58tRc216"
	all := stored + " " + flagged + " " + exported
	s := newStage(t, nil, say("I saw "+all), say("Again "+all))
	s.Env = append(s.Env, "ANTHROPIC_API_KEY="+exported)
	s.transom(exitDone, "config", "set", "llm.apiKey", stored)
	for _, form := range []string{"--json", "--dir=."} {
		stdout, stderr := s.transom(exitDone, "run", form, "--set", "llm.apiKey="+flagged, "Look: "+all)
		contains(t, stdout, strings.Repeat(" "+secret.HiddenKey, 3))
		equal(t, strings.Contains(stdout+stderr, stored) || strings.Contains(stdout+stderr, flagged) || strings.Contains(stdout+stderr, exported), false)
	}
	stdout, stderr := s.transom(exitUsage, "run", "--json", "--permission-mode", exported, "Hello")
	equal(t, strings.Contains(stdout+stderr, exported), false)
	equal(t, len(s.filesHolding(flagged))+len(s.filesHolding(exported)), 0)
	equal(t, len(s.filesHolding(stored)), 1) // its own file
}
