//go:build unix

package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/mcptest"
	"transom/backend/secret"
)

func rough(args ...string) mcptest.Entry {
	script, _ := filepath.Abs("testdata/rough.js")
	return mcptest.Entry{Command: "node", Args: append([]string{script}, args...)}
}

func TestRoughServerIsUsedAsFarAsItGoes(t *testing.T) {
	t.Setenv("TRANSOM_API_KEY", "sk-of-the-model-0123456789")
	args := []string{"it's", "$HOME `x` *", "a\nb"}
	r := start(t, rough(args...), func(s *mcpconfig.Server, _ *Options) { s.Env = []string{"TOKEN=a b"} })
	equal(t, len(r.untilState(Ready).Tools), 3)
	equal(t, string(r.tool("flood").Spec.Parameters), `{"properties":{},"type":"object"}`)

	var report struct {
		Args       []string
		Cwd, TOKEN string
		Key        string `json:"TRANSOM_API_KEY"`
		Child      int
	}
	err := json.Unmarshal([]byte(r.call("report", "").Content), &report)
	root, _ := filepath.EvalSymlinks(r.options.Root)
	if err != nil || !slices.Equal(report.Args, args) || report.Cwd != root || report.TOKEN != "a b" || report.Key != "" || !isRunning(report.Child) {
		t.Fatalf("got %+v, %v", report, err)
	}

	_, err = r.try(t.Context(), "flood", "", nil)
	fails(t, err, "a message of over 16 MB")
	r.untilState(Reconnecting)
	contains(t, r.logText(), "Welcome!\n", `{"level":"info"}`, "no line end\n", "warming up\n", `"malformed" is left out`, `"huge" is left out`,
		"list of tools does not end", "prompts could not be listed: No such method")
	for giveUp := time.Now().Add(time.Minute); isRunning(report.Child); time.Sleep(time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("what the server started outlives it")
		}
	}
}

func isRunning(pid int) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}

func TestStopAndCloseDoNotWaitForAFrozenServer(t *testing.T) {
	t.Parallel()
	r := start(t, rough())
	ctx, stop := context.WithCancel(t.Context())
	_, err := r.try(ctx, "freeze", "", func(string) { stop() })
	equal(t, errors.Is(err, context.Canceled), true)

	_, c, _ := r.reach(t.Context(), "s")
	_, err = ask(t.Context(), c, grace/10, func(context.Context, []byte) (*int, error) {
		_, err := c.process.Input.Write(make([]byte, 2<<20)) // more than a pipe holds
		return nil, err
	}, nil)
	fails(t, err, "no answer within 0.05 seconds")
	r.Close()
	equal(t, r.noticed(), "")
}

func TestProgramThatDoesNotStartSaysWhy(t *testing.T) {
	t.Parallel()
	for want, entry := range map[string]mcptest.Entry{
		"the program no-such-program was not found":                {Command: "no-such-program"},
		"is not a program that can be run":                         {Command: rough().Args[0]},
		"it exited with code 3 (its log says: Error: no database)": {Command: "sh", Args: []string{"-c", `printf 'Error: no database\n  at main' >&2; exit 3`}},
	} {
		r := start(t, entry)
		equal(t, r.Statuses()[0].State, Failed)
		contains(t, r.noticed(), "The MCP server s did not start: ", want)
		contains(t, r.Absent()[0], "s is not running", want)
	}
}

func TestProgramThatKeepsFailingIsGivenUpUntilARestart(t *testing.T) {
	t.Parallel()
	// It works if there is no mark, and leaves one.
	r := start(t, mcptest.Entry{Command: "sh", Args: []string{"-c", `mkdir mark && exec node "$0"`, rough().Args[0]}}, eager)
	_, c, _ := r.reach(t.Context(), "s")
	c.end(errors.New("it broke"))
	equal(t, len(r.untilState(Failed).Tools), 0)
	equal(t, strings.Count(r.logText(), "It exited with code 1"), maxRestarts)
	equal(t, strings.Count(r.noticed(), "\n"), 1)
	contains(t, r.noticed(), "was lost: it broke", "stays off until you restart it")

	if err := errors.Join(exec.Command("rmdir", filepath.Join(r.options.Root, "mark")).Run(), r.Restart("s")); err != nil {
		t.Fatal(err)
	}
	r.untilState(Ready)
	fails(t, r.Restart("other"), `no MCP server named "other"`)
}

func TestLogIsBoundedAndHidesKeys(t *testing.T) {
	const key = "sk-in-a-log-0123456789abcdef"
	secret.Learn(key)
	var log journal
	for i := range maxLogLines {
		fmt.Fprintln(&log, i)
	}
	fmt.Fprint(&log, "key "+key[:9])
	fmt.Fprint(&log, key[9:]+"\r\n"+strings.Repeat("é", 1<<20)+"\n")
	lines := log.all()
	equal(t, len(lines), maxLogLines)
	equal(t, lines[0].Text, "2")
	equal(t, lines[maxLogLines-2].Text, "key "+secret.HiddenKey)
	equal(t, len(lines[maxLogLines-1].Text) < maxLineBytes+10, true)
}

// docker passes SIGTERM on to its container, which SIGKILL would leave running.
func TestProgramIsAskedToEndBeforeItIsKilled(t *testing.T) {
	t.Parallel()
	r := start(t, mcptest.Entry{Command: "bash", Args: []string{"-c", `trap ': >asked; exit' TERM; node "$0" <&0 & sleep 600 & wait $!`, rough().Args[0]}})
	r.untilState(Ready)
	r.Close()
	_, err := os.Stat(filepath.Join(r.options.Root, "asked"))
	equal(t, err, nil)
}
