//go:build unix

package shell

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"transom/backend/secret"
)

func TestRunReportsOutputAndExitCode(t *testing.T) {
	for _, c := range []struct {
		name, line, output string
		code               int
	}{
		{"both streams in order", "echo 1; echo 2 >&2; echo 3; exit 7", "1\n2\n3\n", 7},
		{"signal", "kill -KILL $$", "", 137},
		{"quotes and lines", "cat <<'END'\n\"$1\" \\n 日本\nEND", "\"$1\" \\n 日本\n", 0},
		{"no arguments", `echo "$#"`, "0\n", 0},
		{"no extra descriptor", "{ echo >&3; } 2>/dev/null || echo closed", "closed\n", 0},
		{"wait sees only its own children", "echo child & wait", "child\n", 0},
		{"stdin is empty", "cat; read -r answer || echo none", "none\n", 0},
		{"no terminal", "(: </dev/tty) 2>/dev/null || echo none", "none\n", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := Report{State: Exited, ExitCode: c.code, Plain: c.output, Colored: c.output}
			if got := run(t, c.line); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestPagersEditorsAndPromptsDoNotWait(t *testing.T) {
	waits := filepath.Join(t.TempDir(), "waits")
	writeScript(t, waits, "exec sleep 600")
	for _, name := range []string{"PAGER", "GIT_PAGER", "EDITOR", "VISUAL", "GIT_EDITOR", "GIT_ASKPASS", "SSH_ASKPASS"} {
		t.Setenv(name, waits)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("LC_ALL", "C")
	report := run(t, `git init -q; git config user.name Test; git config user.email test@example.com
		echo paged | $PAGER; $EDITOR file || echo no editor
		git commit --allow-empty
		printf 'protocol=https\nhost=example.invalid\n' | git credential fill`)
	for _, want := range []string{"paged", "no editor", "empty commit message", "terminal prompts disabled"} {
		if !strings.Contains(report.Plain, want) {
			t.Errorf("%q is missing from %+v", want, report)
		}
	}
}

func TestKeysAndDotEnvStayOutOfTheEnvironment(t *testing.T) {
	for _, owner := range []string{"TRANSOM", "OPENROUTER", "OPENAI", "ANTHROPIC", "GEMINI", "DEEPSEEK"} {
		t.Setenv(owner+"_API_KEY", "hidden-value")
	}
	secret.Learn("k7Qw2Zr9Lp4Xv8Tn")
	t.Setenv("COPY", "hidden-value k7Qw2Zr9Lp4Xv8Tn")
	t.Setenv("ORDINARY", "kept")
	command := newCommand(t, "env | grep -e hidden-value -e ^ORDINARY=")
	writeScript(t, filepath.Join(command.Dir, ".env"), "FROM_FILE=hidden-value")
	report, err := newRunner(t).Run(t.Context(), command, patience, func(string) {})
	if err != nil || report.Plain != "ORDINARY=kept\n" {
		t.Errorf("got %q, %v", report.Plain, err)
	}
}

func TestHugeOutputKeepsHeadAndTail(t *testing.T) {
	var pieces []string
	report := runShowing(t, t.Context(), "echo first; yes 日本語 | head -n 2000000; echo last", func(piece string) { pieces = append(pieces, piece) })
	for _, text := range []string{report.Plain, report.Colored} {
		if !strings.HasPrefix(text, "first\n日本語\n") || !strings.HasSuffix(text, "日本語\nlast\n") ||
			!strings.Contains(text, "語\n[… ") || len(text) > reportLimit+100 {
			t.Errorf("got %d bytes, starting %.30q", len(text), text)
		}
	}
	for _, piece := range pieces {
		if len(piece) > liveLimit+100 || strings.ContainsRune(piece, '\uFFFD') {
			t.Errorf("a live piece of %d bytes is too long or splits a character", len(piece))
		}
	}
	if !strings.HasSuffix(strings.Join(pieces, ""), "last\n") {
		t.Error("the live output lacks the end")
	}
}

func TestEndlessOutputTimesOut(t *testing.T) {
	report, err := newRunner(t).Run(t.Context(), newCommand(t, "yes"), 200*time.Millisecond, func(string) {})
	if err != nil || report.State != TimedOut || len(report.Plain) > reportLimit+100 {
		t.Errorf("got state %d, %d bytes, %v", report.State, len(report.Plain), err)
	}
}

func TestNothingStartsAfterCancelOrClose(t *testing.T) {
	r, command := newRunner(t), Command{Line: "touch ran", Dir: t.TempDir()}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if report, err := r.Run(ctx, command, patience, nil); err != nil || report.State != Stopped {
		t.Errorf("after cancel: %+v, %v", report, err)
	}
	r.Close()
	if _, err := r.Run(t.Context(), command, patience, nil); err == nil {
		t.Error("a command started after Close")
	}
	if entries, _ := os.ReadDir(command.Dir); len(entries) > 0 {
		t.Error("the command ran")
	}
}

func TestMissingFolderIsNamed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gone")
	if _, err := newRunner(t).Run(t.Context(), Command{Line: "true", Dir: dir}, patience, nil); err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("got %v", err)
	}
}

func TestShStandsInForBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err == nil && newRunner(t).Name() != "bash" {
		t.Error("bash is installed and not used")
	}
	t.Setenv("PATH", t.TempDir())
	if name, report := newRunner(t).Name(), run(t, `echo "$0"`); name != "sh" || report.Plain != "sh\n" {
		t.Errorf("got %q, %+v", name, report)
	}
}

func BenchmarkRun(b *testing.B) {
	r, command := newRunner(b), Command{Line: "true", Dir: b.TempDir()}
	for b.Loop() {
		if _, err := r.Run(b.Context(), command, patience, nil); err != nil {
			b.Fatal(err)
		}
	}
}
