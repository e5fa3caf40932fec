//go:build live

// Package live runs the built command line against real servers. setup.sh installs them, and make test-live runs it.
package live

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"transom/backend/event"
	"transom/test/testenv"
)

// form is a way to put tool calls.
type form struct{ name, setting string }

var (
	native     = form{"native", "llm.toolFormat=native"}
	xml        = form{"xml", "llm.toolFormat=xml"}
	transcript = form{"transcript", "llm.layout=transcript"}
)

var files = map[string]string{"notes.txt": "The capital of France is Paris.\n"}

const readNotes = "<function_call><tool_name>file_read</tool_name><parameters><path>notes.txt</path></parameters></function_call>"

func installed(t *testing.T, variable string) string {
	t.Helper()
	path := os.Getenv(variable)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s names no file (%v). Run make test-live, which installs what is missing.", variable, err)
	}
	return path
}

// serve starts a server on a free loopback port, and returns its base URL once health answers.
// It gets none of the user's environment, and a proxy that refuses whatever it might ask of other hosts.
func serve(t *testing.T, command *exec.Cmd, health string) string {
	t.Helper()
	wall := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("%s tried to reach %s", filepath.Base(command.Path), r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(wall.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close()

	var output bytes.Buffer
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = t.TempDir(), &output, &output, time.Second
	command.Args = append(command.Args, "--host", "127.0.0.1", "--port", strconv.Itoa(address.Port))
	command.Env = append(command.Env, "PATH="+os.Getenv("PATH"), "HOME="+command.Dir, "HTTP_PROXY="+wall.URL, "HTTPS_PROXY="+wall.URL, "NO_PROXY=127.0.0.1")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		if <-exited; t.Failed() {
			t.Logf("the server's last words:\n%s", output.Bytes()[max(output.Len()-3000, 0):])
		}
	})
	for giveUp := time.After(10 * time.Minute); ; {
		if response, err := http.Get("http://" + address.String() + health); err == nil {
			if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
				return "http://" + address.String() + "/v1"
			}
		}
		select {
		case <-exited:
			t.Fatal("the server ended before it was ready")
		case <-giveUp:
			t.Fatal("the server never became ready")
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// session is one session of transom run, with the events of its runs.
type session struct {
	*testenv.Stage
	t      *testing.T
	id     string
	events []event.Event
}

// run fails unless the model finished, or reached a limit that the test set.
func (s *session) run(prompt string, settings ...string) {
	s.t.Helper()
	program, err := filepath.Abs(cmp.Or(os.Getenv("LIVE_TRANSOM"), "../../build/bin/transom"))
	s.Must(err)
	arguments := []string{"run", "--json", "--dir", s.Root(), "--permission-mode", "edits"}
	if s.id != "" {
		arguments = append(arguments, "--resume", s.id)
	}
	for _, setting := range settings {
		arguments = append(arguments, "--set", setting)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(s.t.Context(), program, append(arguments, prompt)...)
	command.Env, command.Stderr = s.Env, &complaints
	output, err := command.Output()
	var end event.RunEnded
	for line := range bytes.Lines(output) {
		var e event.Event
		if json.Unmarshal(line, &e) != nil {
			continue // the closing result
		}
		s.id, s.events = e.Session, append(s.events, e)
		switch data := e.Data.(type) {
		case event.RunEnded:
			end = data
		case event.RequestFailed:
			s.t.Errorf("step %d failed: %s", data.Step, data.Problem.Cause)
		}
	}
	if end.Status != event.StatusDone && end.Status != event.StatusLimit {
		s.t.Fatalf("the run ended as %q (%v): %v\n%s", end.Status, err, end.Problem, &complaints)
	}
}

func all[Payload event.Payload](s *session) (payloads []Payload) {
	for _, e := range s.events {
		if payload, ok := e.Data.(Payload); ok {
			payloads = append(payloads, payload)
		}
	}
	return payloads
}

func (s *session) expectWindow(tokens int) {
	s.t.Helper()
	limits := all[event.LimitsObserved](s)
	if len(limits) == 0 || limits[len(limits)-1].Window != tokens || limits[len(limits)-1].Source != event.WindowListed {
		s.t.Errorf("the server's window of %d was not read: %+v", tokens, limits)
	}
}

// usage logs the figures of each step, and checks that there are some.
func (s *session) usage(steps int) (usages []event.Usage) {
	s.t.Helper()
	estimates := map[int]int{}
	for _, request := range all[event.RequestSent](s) {
		estimates[request.Step] = request.Estimate
	}
	replies := all[event.AssistantMessage](s)
	if len(replies) != steps {
		s.t.Fatalf("%d steps were taken, want %d", len(replies), steps)
	}
	for i, reply := range replies {
		u := reply.Usage
		s.t.Logf("step %d: input %d (estimated %d), cached %d, output %d, %d calls, %.50q",
			i+1, u.InputTokens, estimates[reply.Step], u.CachedTokens, u.OutputTokens, len(reply.Calls), reply.Text)
		// A server shows nothing of a native call that is cut off before its name.
		empty := reply.Text == "" && len(reply.Calls) == 0 && reply.Finish != event.FinishLength
		if usages = append(usages, u); u.InputTokens == 0 || u.OutputTokens == 0 || empty {
			s.t.Errorf("step %d has no usage, or no reply", i+1)
		}
		if estimate := estimates[reply.Step]; u.InputTokens < estimate*2/3 || u.InputTokens > estimate*3/2 {
			s.t.Errorf("step %d is far from its estimate, so the server may have left something out", i+1)
		}
	}
	return usages
}
