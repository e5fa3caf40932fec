package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"transom/backend/engine"
)

func TestTaskListsShowsApprovesAndVerifies(t *testing.T) {
	const folder = ".transom/knowledge/tasks/tidy-up/"
	s := newStage(t, map[string]string{
		folder + "task.json": "\ufeff{\"title\": \"Tidy up\", \"status\": \"draft\"} // by hand\r\n",
		folder + "plan.json": `{"steps": [{"id": "sweep", "title": "Sweep", "criteria": ["No dust"]}]}`,
		folder + "sdd.json":  `{"invariants": [{"id": "clean", "text": "It is clean.", "command": "sh check.sh"}, {"id": "nice", "text": "It looks nice."}]}`,
		"check.sh":           "printf 'dust \\033[2Jfound'; exit 1",
	})
	s.transom(exitDone, "task", "approve", "tidy")
	stdout, _ := s.transom(exitDone, "task")
	contains(t, strings.Join(strings.Fields(stdout), " "), "tidy-up approved 0/1 Tidy up")

	_, stderr := s.transom(exitNeedsUser, "task", "verify")
	contains(t, stderr, "--permission-mode auto")
	stdout, _ = s.transom(exitError, "task", "verify", "--permission-mode", "auto")
	contains(t, stdout, "failing    clean  It is clean.", "dust", "(it has no command)", "0 verified, 1 failing, 1 unchecked")
	equal(t, strings.Contains(stdout, "\x1b"), false)

	s.Write("check.sh", "true")
	stdout, _ = s.transom(exitDone, "task", "verify", "tidy-up", "--json", "--permission-mode", "auto")
	var matrix engine.TaskMatrix
	s.Must(json.Unmarshal([]byte(stdout), &matrix))
	equal(t, matrix.Verified(), 1)

	s.Write(folder+"progress.json", "{\n\"steps\": [{\"id\": \"sweep\", \"state\": \"dusty\"}]}")
	stdout, stderr = s.transom(exitError, "task", "show")
	contains(t, stdout, "1. Sweep (sweep) · pending", "Criterion: No dust", "verified   clean")
	contains(t, stderr, "progress.json:2: steps[0].state")
}
