package cli

import (
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"transom/backend/engine"
	"transom/backend/mcp/mcptest"
)

func TestToolsShowsTheRecordOfARunThatMentionedAResource(t *testing.T) {
	s := newStage(t, nil, do(use("mcp__demo__echo", args{"message": "hi"}), use("mcp__demo__echo", nil), use("file_read", args{"path": "gone"})), say("Done."))
	mcptest.Configure(t, s.Home, map[string]mcptest.Entry{"demo": mcptest.Everything(t)})
	s.transom(exitDone, "run", "--permission-mode", "auto", "Echo @demo:demo://resource/dynamic/text/7.")
	contains(t, s.Model.Requests()[0].Messages[1].Text, "Resource 7")

	stdout, _ := s.transom(exitDone, "tools", "--json", "demo", "ECHO")
	var listed []engine.ListedTool
	s.Must(json.Unmarshal([]byte(stdout), &listed))
	equal(t, fmt.Sprint(len(listed), listed[0].Server, listed[0].Calls, listed[0].SuccessRate, listed[0].Native), "1demo2 0.5 false")

	mcptest.Configure(t, s.Home, map[string]mcptest.Entry{"demo": {Command: "no-such-program"}})
	stdout, stderr := s.transom(exitDone, "tools")
	contains(t, regexp.MustCompile(` +`).ReplaceAllString(stdout, " "), "\nfile_read - native ", " 1 0% ", "\ngit_log git deferred ")
	contains(t, stderr, "no-such-program")
}
