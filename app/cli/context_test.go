package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"transom/backend/inspect"
)

func TestTheInspectorAndItsEditsWorkWithoutAWindow(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": strings.Repeat("a long line of text\n", 400)},
		do(use("file_read", args{"path": "a.txt"})), say("Read."), say("Read a.txt.\nIt is long."), say("Fine."))
	_, first := s.runJSON(0, "read it")
	id := first.Session

	changes, _ := s.transom(0, "context", id, "--changes")
	contains(t, changes, "Changes since step 1", "added in the history: Read a.txt")
	read := regexp.MustCompile(`Read a.txt.* · id (\d+)`).FindStringSubmatch(changes)[1]
	s.transom(0, "run", "--resume", id, "/drop", read)
	next, _ := s.transom(0, "context", id, "--next")
	contains(t, next, "Next request", "(estimated)", "· dropped", "history_recall id "+read)

	brief, progress := s.transom(0, "run", "--resume", id, "/compact")
	equal(t, brief, "Read a.txt.\n")
	contains(t, progress, "history was compressed at your request")
	s.runJSON(0, "--resume", id, "go on")
	steps, _ := s.transom(0, "context", id, "--steps")
	contains(t, steps, "4 steps", "It asks for a summary.", "Brief: Read a.txt.", "│ It is long.", "in force")

	var overview inspect.Overview
	asJSON, _ := s.transom(0, "context", id, "--steps", "--json")
	s.Must(json.Unmarshal([]byte(asJSON), &overview))
	equal(t, overview.Steps[3].Size.Tokens, s.Model.Requests()[3].PromptTokens)
	s.transom(2, "context", id, "--next", "--raw")
}

func TestInitIsSafeToRunTwiceAndMemoryShowsItsFile(t *testing.T) {
	s := newStage(t, map[string]string{"go.mod": "module shop\n"})
	s.transom(0, "init")
	written, err := os.ReadFile(s.Abs("TRANSOM.md"))
	s.Must(err)
	contains(t, string(written), "go test")
	s.transom(0, "run", "/init")
	s.Expect("TRANSOM.md", string(written))

	_, shown := s.runJSON(0, "/memory")
	contains(t, shown.Text, "TRANSOM.md")
	equal(t, len(s.Model.Requests()), 0)
}
