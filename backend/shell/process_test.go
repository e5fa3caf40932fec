//go:build unix

package shell

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestCancelEndsEveryProcess(t *testing.T) {
	for name, line := range map[string]string{
		"children":          "sleep 600 & (sleep 600 &); echo ready; sleep 600",
		"deaf to terminate": "trap '' TERM; sleep 600 & echo ready; sleep 600",
		"another group":     "set -m; sleep 600 & echo ready; wait",
	} {
		t.Run(name, func(t *testing.T) {
			prefix, wantAllEnded := tether(t)
			if report := runUntil(t, prefix+line, "ready"); report.State != Stopped || !strings.Contains(report.Plain, "ready\n") {
				t.Errorf("got %+v", report)
			}
			wantAllEnded()
		})
	}
}

func TestChildrenLeftBehindAreKilledAndReported(t *testing.T) {
	for _, line := range []string{"sleep 600 & echo done", "nohup sleep 600 >/dev/null 2>&1 & echo done"} {
		prefix, wantAllEnded := tether(t)
		want := Report{State: Exited, Plain: "done\n", Colored: "done\n", Strays: true}
		if got := run(t, prefix+line); got != want {
			t.Errorf("%s: got %+v", line, got)
		}
		wantAllEnded()
	}
}

func TestDaemonHoldingThePipeDoesNotHoldTheCall(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip("needs setsid")
	}
	report := run(t, `mkfifo pid; setsid sh -c 'echo $$ >pid; exec sleep 600' & cat pid`)
	pid, err := strconv.Atoi(strings.TrimSpace(report.Plain))
	if err != nil || report.State != Exited {
		t.Fatalf("got %+v", report)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Errorf("the daemon should have lived on: %v", err)
	}
}

func TestOutputStillInThePipeIsNotLost(t *testing.T) {
	pipe, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	defer writer.Close()
	fmt.Fprint(writer, "last words")
	stopCopying(pipe)
	var copied strings.Builder
	if copyOutput(&copied, pipe); copied.String() != "last words" {
		t.Errorf("got %q", copied.String())
	}
}

func TestCommandsAndJobsEndWhenTransomIsKilled(t *testing.T) {
	const lineVariable = "TRANSOM_TEST_LINE"
	if line := os.Getenv(lineVariable); line != "" {
		r, command := newRunner(t), newCommand(t, line)
		readUntil(t, startJob(t, r, "session", line), "ready")
		_, _ = r.Run(t.Context(), command, 0, func(piece string) { fmt.Print(piece) })
		return
	}
	prefix, wantAllEnded := tether(t)
	line := prefix + "trap '' TERM HUP; sleep 600 & echo ready; wait"
	if _, err := exec.LookPath("pkill"); err == nil {
		line = "set -m; " + line
	}
	host := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCommandsAndJobsEndWhenTransomIsKilled$")
	host.Env = append(os.Environ(), lineVariable+"="+line, "TMPDIR="+t.TempDir())
	host.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := host.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	if first, err := bufio.NewReader(output).ReadString('\n'); first != "ready\n" {
		t.Fatalf("got %q, %v", first, err)
	}
	if err := syscall.Kill(-host.Process.Pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	_ = host.Wait()
	wantAllEnded()
}
