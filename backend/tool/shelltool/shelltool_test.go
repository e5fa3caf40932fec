//go:build unix

package shelltool

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
	"transom/backend/workspace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type args = map[string]any

type project struct {
	tooltest.Session
	root       string
	shell, job tool.Tool
}

func newProject(t *testing.T) *project {
	t.Helper()
	w, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(w.Root(), "sub dir"), 0o700); err != nil {
		t.Fatal(err)
	}
	r := shell.NewRunner()
	t.Cleanup(r.Close)
	tools := All(w, r)
	return &project{root: w.Root(), shell: tools[0], job: tools[1]}
}

func (p *project) call(t *testing.T, called tool.Tool, arguments args) tool.Result {
	t.Helper()
	result, err := p.Call(t.Context(), called, arguments)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSpecsAreSmall(t *testing.T) {
	p := newProject(t)
	specs, err := json.Marshal([]event.ToolSpec{p.shell.Spec, p.job.Spec})
	if err != nil || len(specs) >= 1600 {
		t.Errorf("the specs take %d bytes, %v", len(specs), err)
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		command, content, output string
		code                     int
	}{
		{"echo hello", "hello\n", "hello\n", 0},
		{"true", "[Exit code 0, no output.]", "", 0},
		{`printf '\033[31mFAIL\033[0m'; exit 2`, "FAIL\n[Exit code 2.]", "\x1b[31mFAIL\x1b[0m", 2},
		{"sleep 600 & echo up", "up\n[" + straysNote + "]", "up\n", 0},
	} {
		p := newProject(t)
		got := p.call(t, p.shell, args{"command": c.command})
		if got.Content != c.content || got.Failed != (c.code != 0) || *got.Display.ExitCode != c.code ||
			got.Display.Output != c.output || got.Display.Summary != "Ran "+c.command || p.LiveOutput() != c.output {
			t.Errorf("%s: got %+v and live %q", c.command, got, p.LiveOutput())
		}
	}
}

func TestCwdAppliesToOneCall(t *testing.T) {
	p := newProject(t)
	if got := p.call(t, p.shell, args{"command": "pwd; cd /", "cwd": "sub dir"}).Content; got != p.root+"/sub dir\n" {
		t.Errorf("got %q", got)
	}
	if got := p.call(t, p.shell, args{"command": "pwd"}).Content; got != p.root+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestIntentNamesTheRealFolder(t *testing.T) {
	p := newProject(t)
	parent := filepath.Dir(p.root)
	if err := os.Symlink(parent, filepath.Join(p.root, "link")); err != nil {
		t.Fatal(err)
	}
	for cwd, path := range map[string]string{"": ".", "sub dir/": "sub dir", "..": parent, "link": parent} {
		action, err := p.Prepare(t.Context(), p.shell, args{"command": "make", "cwd": cwd})
		want := event.Intent{Effect: event.EffectRun, Summary: "Run make", Command: "make", Path: path, Outside: path == parent}
		if err != nil || !reflect.DeepEqual(action.Intent, want) {
			t.Errorf("cwd %q: got %+v, %v", cwd, action.Intent, err)
		}
	}
}

func TestBadArgumentsSayWhatToDo(t *testing.T) {
	p := newProject(t)
	p.call(t, p.shell, args{"command": "touch file"})
	for _, c := range []struct {
		tool      tool.Tool
		arguments args
		want      string
	}{
		{p.shell, args{"command": " \n"}, "empty"},
		{p.shell, args{"command": "echo \x00"}, "NUL"},
		{p.shell, args{"command": strings.Repeat("x", maxCommand+1)}, "script"},
		{p.shell, args{"command": "ls", "timeout": -1}, "negative"},
		{p.shell, args{"command": "ls", "cwd": "missing"}, "another cwd"},
		{p.shell, args{"command": "ls", "cwd": "file"}, "not a folder"},
		{p.job, args{"id": "job-1", "action": "kill"}, `"read" or "stop"`},
		{p.job, args{"id": "job-1", "action": "read"}, "Jobs end when Transom quits"},
	} {
		if _, err := p.Prepare(t.Context(), c.tool, c.arguments); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestLongestCommandRuns(t *testing.T) {
	p := newProject(t)
	if got := p.call(t, p.shell, args{"command": "echo ok #" + strings.Repeat("x", maxCommand-9)}); got.Content != "ok\n" {
		t.Errorf("got %q", got.Content)
	}
}

func TestTimeout(t *testing.T) {
	for seconds, want := range map[float64]time.Duration{0: 2 * time.Minute, 1e-12: time.Millisecond, 5: 5 * time.Second, 1e300: 30 * time.Minute} {
		if got := (shellArgs{Timeout: seconds}).timeout(); got != want {
			t.Errorf("%g: got %v, want %v", seconds, got, want)
		}
	}
	p := newProject(t)
	got := p.call(t, p.shell, args{"command": "sleep 600", "timeout": 0.05})
	if !got.Failed || got.Display.ExitCode == nil || !strings.Contains(got.Content, "Timed out after 0.05 s") || !strings.Contains(got.Content, "background") {
		t.Errorf("got %+v", got)
	}
}

// cancelling is a session whose user presses Stop at the first output.
type cancelling struct {
	tool.Session
	cancel func()
}

func (c cancelling) Output(string) { c.cancel() }

func TestCancelReturnsTheOutputSoFar(t *testing.T) {
	p := newProject(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	action, err := p.shell.Prepare(ctx, cancelling{p, cancel}, `{"command": "echo begun; sleep 600"}`)
	if err != nil {
		t.Fatal(err)
	}
	got, err := action.Run(ctx)
	if err != nil || !strings.HasPrefix(got.Content, "begun\n") || !strings.HasSuffix(got.Content, "[Stopped before it finished.]") {
		t.Errorf("got %+v, %v", got, err)
	}
}

var jobID = regexp.MustCompile(`job-\w{6}`)

func TestJobFromStartToStop(t *testing.T) {
	p := newProject(t)
	p.call(t, p.shell, args{"command": "mkfifo requests"})
	got := p.call(t, p.shell, args{"command": "echo listening; cat requests; sleep 600", "background": true, "timeout": 0.001})
	id, seen := jobID.FindString(got.Content), got.Content
	if id == "" || got.Failed || got.Display.ExitCode != nil {
		t.Fatalf("got %+v", got)
	}
	p.call(t, p.shell, args{"command": "echo served >requests"})
	for !strings.Contains(seen, "served\n") {
		got = p.call(t, p.job, args{"id": id, "action": "read"})
		if seen += got.Content; !strings.Contains(got.Content, id+" is still running") {
			t.Fatalf("got %+v", got)
		}
	}
	if strings.Count(seen, "listening\n") != 1 {
		t.Errorf("got %q", seen)
	}
	stop, err := p.Prepare(t.Context(), p.job, args{"id": id, "action": "stop"})
	if err != nil || stop.Intent.Effect != event.EffectNone {
		t.Fatalf("got %+v, %v", stop.Intent, err)
	}
	if got, err = stop.Run(t.Context()); err != nil || got.Failed || !strings.Contains(got.Content, id+" was stopped") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestJobThatFailsSaysSo(t *testing.T) {
	p := newProject(t)
	got := p.call(t, p.shell, args{"command": "exit 4", "background": true})
	for got.Display.ExitCode == nil {
		got = p.call(t, p.job, args{"id": jobID.FindString(got.Content), "action": "read"})
	}
	if !got.Failed || !strings.Contains(got.Content, "has ended with exit code 4") {
		t.Errorf("got %+v", got)
	}
}

func TestLongOutputIsSavedWhole(t *testing.T) {
	savedAt := regexp.MustCompile(`(?s)\[… Cut here\. .*? in (\S+) .*?\]\n`)
	for _, limit := range []int{5000, 48_000} {
		for _, background := range []bool{false, true} {
			p := newProject(t)
			p.Allowed = tool.Limits{ResultBytes: limit, SpillDir: filepath.Join(t.TempDir(), "spill")}
			got := p.call(t, p.shell, args{"command": `printf '\033[31m'; seq 100000 | tee expected; exit 3`, "background": background})
			var whole strings.Builder
			for {
				if len(got.Content) > min(limit, 16<<10+statusRoom) {
					t.Fatalf("a result has %d bytes", len(got.Content))
				}
				text := got.Content[:strings.LastIndexByte(got.Content, '[')]
				if found := savedAt.FindStringSubmatch(text); found != nil {
					saved, _ := os.ReadFile(found[1])
					text = string(saved)
				}
				// A report may end within a line, so line ends are left out of the comparison.
				if whole.WriteString(strings.ReplaceAll(text, "\n", "")); got.Display.ExitCode != nil {
					break
				}
				got = p.call(t, p.job, args{"id": jobID.FindString(got.Content), "action": "read"})
			}
			expected, _ := os.ReadFile(filepath.Join(p.root, "expected"))
			if whole.String() != strings.ReplaceAll(string(expected), "\n", "") || !strings.Contains(got.Content, "code 3") {
				t.Errorf("limit %d, background %v: got %d bytes", limit, background, whole.Len())
			}
		}
	}
}
