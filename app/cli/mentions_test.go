package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"transom/backend/transfer"
)

func TestMentionsWorkHeadlessAndSurviveATransfer(t *testing.T) {
	s := newStage(t, map[string]string{"cart.go": "one\ntwo\n", "src/tax.go": "", ".env": "PASSWORD=hunter2\n", "other/README.md": ""}, say("Seen."), say("Again."))
	const lines = "<transom-attachment kind=\"file\" name=\"cart.go:2\">\n2\ttwo\n</transom-attachment>"

	_, refusal := s.transom(exitError, "run", "--set", "permission.deny=read(cart.go)", "explain @cart.go")
	contains(t, refusal, "read(cart.go)")
	_, stderr := s.transom(exitDone, "run", "@cart.go:2 @src/ @.env @gone.go: explain")
	contains(t, stderr, ".env was not attached", "no file gone.go")
	first := s.Model.Requests()[0]
	contains(t, first.Messages[0].Text, "in the language the user writes in")
	contains(t, first.Messages[1].Text, lines, "tax.go")
	equal(t, strings.Contains(string(first.Raw), "hunter2"), false)

	listing, _ := s.transom(exitDone, "sessions", "--json")
	var sessions []struct{ ID string }
	s.Must(json.Unmarshal([]byte(listing), &sessions))
	outline, _ := s.transom(exitDone, "context", sessions[0].ID)
	contains(t, outline, "@cart.go:2 · ", "@src/ · ")
	markdown, _ := s.transom(exitDone, "export", sessions[0].ID)
	contains(t, markdown, "2\ttwo")

	s.transom(exitDone, "export", sessions[0].ID, "--output", "a.jsonl")
	stdout, _ := s.transom(exitDone, "import", "a.jsonl", "--dir", "other", "--json")
	var outcomes []transfer.ImportOutcome
	s.Must(json.Unmarshal([]byte(stdout), &outcomes))
	s.transom(exitDone, "run", "--dir", "other", "--resume", outcomes[0].Session, "go on")
	contains(t, s.Model.Requests()[1].Messages[1].Text, lines)
}
