package cli

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

const asTransom = "ACT_AS_TRANSOM"

// TestMain lets the test binary stand in for the program, so that real processes run under the race detector.
func TestMain(m *testing.M) {
	if os.Getenv(asTransom) != "" {
		os.Exit(Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

type args = map[string]any

var (
	say = scripted.Say
	do  = scripted.Do
	use = scripted.Use
)

type stage struct {
	*testenv.Stage
	t     *testing.T
	stdin string
}

func newStage(t *testing.T, files map[string]string, replies ...scripted.Reply) *stage {
	t.Parallel()
	return &stage{Stage: testenv.New(t, files, replies...), t: t}
}

func (s *stage) command(arguments ...string) *exec.Cmd {
	self, err := os.Executable()
	s.Must(err)
	command := exec.CommandContext(s.t.Context(), self, arguments...)
	command.Dir, command.Stdin = s.Root(), strings.NewReader(s.stdin)
	command.Env = append([]string{asTransom + "=1", "GORACE=atexit_sleep_ms=0"}, s.Env...)
	return command
}

// transom runs a command to its end, and checks its exit code.
func (s *stage) transom(wantCode int, arguments ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, problems strings.Builder
	command := s.command(arguments...)
	command.Stdout, command.Stderr = &out, &problems
	_ = command.Run()
	if code := command.ProcessState.ExitCode(); code != wantCode {
		s.t.Fatalf("transom %q exited with %d, want %d\n%s%s", arguments, code, wantCode, &out, &problems)
	}
	return out.String(), problems.String()
}

// runJSON runs `transom run --json`, and returns its events and its result.
func (s *stage) runJSON(wantCode int, arguments ...string) (events []event.Event, last result) {
	s.t.Helper()
	stdout, _ := s.transom(wantCode, append([]string{"run", "--json"}, arguments...)...)
	lines := strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
	events = make([]event.Event, len(lines)-1)
	for i := range events {
		s.Must(json.Unmarshal([]byte(lines[i]), &events[i]))
	}
	s.Must(json.Unmarshal([]byte(lines[len(events)]), &last))
	equal(s.t, last.Type, "result")
	return events, last
}

// running is a `transom run --json` that is still going.
type running struct {
	*exec.Cmd
	stage *stage
	lines *bufio.Scanner
	shown []event.Event
}

func (s *stage) start(arguments ...string) *running {
	command := s.command(append([]string{"run", "--json"}, arguments...)...)
	stdout, err := command.StdoutPipe()
	s.Must(err)
	s.Must(command.Start())
	s.t.Cleanup(func() { _ = command.Wait() })
	return &running{Cmd: command, stage: s, lines: bufio.NewScanner(stdout)}
}

func (r *running) nextEvent() event.Event {
	r.stage.t.Helper()
	if !r.lines.Scan() {
		r.stage.t.Fatal("the run ended early")
	}
	var e event.Event
	r.stage.Must(json.Unmarshal(r.lines.Bytes(), &e))
	r.shown = append(r.shown, e)
	return e
}

func (r *running) until(kind event.Type) event.Event {
	r.stage.t.Helper()
	for {
		if e := r.nextEvent(); e.Type == kind {
			return e
		}
	}
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is missing from:\n%s", want, text)
		}
	}
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Fatalf("got %#v, want %#v", got, want)
	}
}
