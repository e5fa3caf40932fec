package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/transfer"
)

func TestExportAndImport(t *testing.T) {
	s := newStage(t, map[string]string{"other/README.md": ""}, say("Rounded."), say("Resumed."))
	_, first := s.runJSON(0, "Fix the total")
	markdown, _ := s.transom(0, "export", first.Session)
	contains(t, markdown, "# Fix the total", "> Rounded.")
	for name, opening := range map[string]string{"a.HTML": "<!doctype html>", "a.jsonl": `{"kind":"transom-session"`} {
		s.transom(0, "export", first.Session, "--output", name)
		content, err := os.ReadFile(s.Abs(name))
		s.Must(err)
		equal(t, strings.HasPrefix(string(content), opening), true)
	}
	_, problem := s.transom(2, "export", first.Session, "--output", "a.pdf")
	contains(t, problem, "--format")

	stdout, _ := s.transom(1, "import", "a.HTML", "a.jsonl", "a.jsonl", "other", "--dir", "other", "--json")
	var outcomes []transfer.ImportOutcome
	s.Must(json.Unmarshal([]byte(stdout), &outcomes))
	contains(t, outcomes[0].Problem, "only for reading")
	equal(t, outcomes[2].Already, true)
	contains(t, outcomes[3].Problem, "it is a folder")
	raw, _ := s.transom(0, "context", outcomes[1].Session, "--raw")
	equal(t, raw, string(s.Model.Requests()[0].Raw))
	_, resumed := s.runJSON(0, "--dir", "other", "--resume", outcomes[1].Session, "go on")
	equal(t, resumed.Text, "Resumed.")
}

func TestImportFindsTheProjectsTranscripts(t *testing.T) {
	s := newStage(t, nil)
	s.Env = append(s.Env, "CLAUDE_CONFIG_DIR="+s.Abs("claude"))
	_, none := s.transom(0, "import", "--from", "claude")
	contains(t, none, "has no transcript")
	s.transom(2, "import")
	s.transom(2, "import", "--from", "cursor")

	transcript, err := os.ReadFile("../../backend/transfer/testdata/claude.jsonl")
	s.Must(err)
	s.Write("claude/projects/-shop/a.jsonl", strings.ReplaceAll(string(transcript), "/home/ana/shop", filepath.ToSlash(s.Root())))
	imported, _ := s.transom(0, "import", "--from", "claude")
	contains(t, imported, "Imported from Claude Code: Round the totals")
	again, _ := s.transom(0, "import", "--from", "claude")
	id := strings.Fields(imported)[0]
	contains(t, again, id+"  Already imported")
	context, _ := s.transom(0, "context", id)
	contains(t, context, "no request was stored")
}
