//go:build unix

package shell

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// patience only bounds a test that has already failed.
const patience = time.Minute

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newRunner(t testing.TB) *Runner {
	r := NewRunner()
	t.Cleanup(r.Close)
	return r
}

func run(t *testing.T, line string) Report {
	t.Helper()
	return runShowing(t, t.Context(), line, func(string) {})
}

func runShowing(t *testing.T, ctx context.Context, line string, show func(string)) Report {
	t.Helper()
	report, err := newRunner(t).Run(ctx, newCommand(t, line), patience, show)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// runUntil cancels a command once it has printed something.
func runUntil(t *testing.T, line, printed string) Report {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shown string
	return runShowing(t, ctx, line, func(piece string) {
		if shown += piece; strings.Contains(shown, printed) {
			cancel()
		}
	})
}

func newFIFO(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tether returns the start of a command line, and a check that the command and
// all its children have ended. They inherit a FIFO, which closes with the last of them.
func tether(t *testing.T) (prefix string, wantAllEnded func()) {
	t.Helper()
	path := newFIFO(t)
	closed := inBackground(func() {
		if fifo, err := os.Open(path); err == nil {
			_, _ = io.Copy(io.Discard, fifo)
			fifo.Close()
		}
	})
	return "exec 9>'" + path + "'; ", func() {
		t.Helper()
		select {
		case <-closed:
		case <-time.After(patience):
			t.Fatal("a process of the command is still alive")
		}
	}
}

func writeScript(t *testing.T, path, body string) {
	t.Helper()
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
}
