//go:build unix

package terminal

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"transom/backend/shell"
)

// bench is a set with a reader that acts as the page does: it reads on until there is nothing, then waits for news.
type bench struct {
	*Set
	t      testing.TB
	dir    string
	news   chan struct{}
	offset int64
}

func newBench(t testing.TB) *bench {
	b := &bench{t: t, news: make(chan struct{}, 1)}
	b.dir, _ = filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", b.dir)
	b.Set = NewSet(func(string) {
		select {
		case b.news <- struct{}{}:
		default:
		}
	})
	t.Cleanup(b.Close)
	return b
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) open() string {
	opened, err := b.Open("bash --norc --noprofile", b.dir, Size{80, 24})
	b.must(err)
	b.offset = 0
	return opened.ID
}

func (b *bench) until(what *string, done func() bool) {
	b.t.Helper()
	for !done() {
		select {
		case <-b.news:
		case <-time.After(time.Minute):
			b.t.Fatalf("stuck at %q", *what)
		}
	}
}

// run types input, if any, and reads until the output matches.
func (b *bench) run(id, input, pattern string) {
	b.t.Helper()
	if input != "" {
		b.must(b.Write(id, []byte(input)))
	}
	seen, matched, wanted := "", false, regexp.MustCompile(pattern)
	b.until(&seen, func() bool {
		for !matched {
			chunk, err := b.Read(id, b.offset)
			b.must(err)
			if len(chunk.Data) == 0 {
				break
			}
			b.offset, seen = chunk.End, seen[max(len(seen)-200, 0):]+string(chunk.Data)
			matched = wanted.MatchString(seen)
		}
		return matched
	})
}

func (b *bench) ended() TerminalTab {
	b.until(new("the end"), func() bool { return b.List()[0].State != TabRunning })
	return b.List()[0]
}

func TestAShellHasARealTerminalAndNoKeys(t *testing.T) {
	t.Setenv("TRANSOM_API_KEY", "sk-for-the-agent")
	b := newBench(t)
	id := b.open()
	b.run(id, "test -t 0 && echo \"[$TERM,$TRANSOM_API_KEY,$(stty size)]\"\r", `\[xterm-256color,,24 80\]`)
	b.Resize(id, Size{100, 7})
	b.run(id, "mkdir 目录; cd 目录; stty size\r", `7 100`)
	if got := b.Folders(id); got[0] != filepath.Join(b.dir, "目录") || got[len(got)-1] != b.dir {
		t.Errorf("the folders are %q", got)
	}

	b.run(id, "yes\r", `(y\r\n){50}`)
	b.run(id, "\x03", `bash-[\d.]+[$#] `)
	b.run(id, "echo last $((6*7)); exit 3\r", `last 42`)
	if tab := b.ended(); tab.State != TabExited || tab.ExitCode != 3 {
		t.Errorf("it ended as %+v", tab)
	}
	b.Remove(id)

	b.must(b.Write(b.open(), []byte("exit\r")))
	b.until(new("a clean exit"), func() bool { return len(b.List()) == 0 })
}

func TestClosingEndsEvenWhatIgnoresTheHangUp(t *testing.T) {
	b := newBench(t)
	id := b.open()
	b.run(id, "mkfifo held; echo made$?\r", `made0`)
	b.must(b.Write(id, []byte("(trap '' HUP; echo ready$?; exec sleep 600) 3>held &\r")))
	held, err := os.Open(filepath.Join(b.dir, "held"))
	b.must(err)
	defer held.Close()
	b.run(id, "", `ready0`)
	b.run(id, "yes\r", `(y\r\n){50}`)

	b.Close()
	if n, _ := held.Read(make([]byte, 1)); n != 0 { // returns once its writer has died
		t.Fatal("the pipe had data")
	}
	if _, err := b.Open("", b.dir, Size{}); err == nil {
		t.Fatal("a closed set opened a shell")
	}
}

func TestABadShellSettingNamesTheWayOut(t *testing.T) {
	b := newBench(t)
	for _, line := range []string{"no-such-shell -l", `bash "open`, "./relative"} {
		if _, err := b.Open(line, b.dir, Size{}); err == nil || !strings.Contains(err.Error(), "terminal.shell") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestWatchingAndStoppingAJobTakesNothingFromTheAgent(t *testing.T) {
	b := newBench(t)
	runner := shell.NewRunner()
	defer runner.Close()
	runner.OnJob(b.Follow)
	job, err := runner.Start(t.Context(), "session", shell.Command{Line: "echo listening; sleep 600", Dir: b.dir})
	b.must(err)

	id := b.List()[0].ID
	b.run(id, "", "listening")
	if b.Write(id, []byte("x")) == nil {
		t.Error("a job took input")
	}
	b.Stop(id)
	if tab := b.ended(); !tab.Job || tab.State != TabStopped {
		t.Errorf("it ended as %+v", tab)
	}
	if report := job.Read(t.Context(), 0); report.Plain != "listening\n" || report.State != shell.Stopped {
		t.Errorf("the agent read %+v", report)
	}
}
