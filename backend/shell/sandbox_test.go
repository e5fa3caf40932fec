//go:build unix

package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/sandbox"
	"transom/backend/sandbox/sandboxtest"
)

// mechanismVariable makes the tests' helpers confine their commands, also in a test's second process.
const mechanismVariable = "TRANSOM_TEST_SANDBOX"

func newCommand(t testing.TB, line string) Command {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	command := Command{Line: line, Dir: dir}
	if mechanism := os.Getenv(mechanismVariable); mechanism != "" {
		command.Sandbox = &sandbox.Policy{Project: dir, Mechanism: mechanism, Network: true}
	}
	return command
}

func TestThePromisesHoldInTheSandbox(t *testing.T) {
	sandboxtest.Each(t, func(t *testing.T, mechanism string) {
		t.Setenv(mechanismVariable, mechanism)
		outside := sandboxtest.Outside(t)
		if report := run(t, "touch '"+outside+"/a'"); report.ExitCode == 0 {
			t.Fatal("the command was not confined")
		}
		for name, test := range map[string]func(*testing.T){
			"output and exit code": TestRunReportsOutputAndExitCode,
			"no waiting":           TestPagersEditorsAndPromptsDoNotWait,
			"no keys":              TestKeysAndDotEnvStayOutOfTheEnvironment,
			"timeout":              TestEndlessOutputTimesOut,
			"cancel":               TestCancelEndsEveryProcess,
			"strays":               TestChildrenLeftBehindAreKilledAndReported,
			"clean-up":             TestACommandMayCleanUpWhenStopped,
			"job output":           TestJobGivesEachOutputOnce,
			"job end":              TestJobEndsWithAllItsProcesses,
			"Transom is killed":    TestCommandsAndJobsEndWhenTransomIsKilled,
		} {
			t.Run(name, test)
		}
	})
}

func TestACommandMayCleanUpWhenStopped(t *testing.T) {
	p, err := startProcess(t.Context(), findInterpreter(), newCommand(t, "trap 'echo cleaned; exit' TERM; echo ready; while :; do sleep 0.05; done 2>/dev/null"))
	if err != nil {
		t.Fatal(err)
	}
	// Signalled directly, since a busy machine could miss the time that a stop allows.
	go p.supervise(lifetime{linger: true})
	<-p.output.news
	p.tree.terminate()
	<-p.done
	if report := p.report(); report.Plain != "ready\ncleaned\n" {
		t.Errorf("got %+v", report)
	}
}

func TestADaemonEndsWithBubblewrap(t *testing.T) {
	sandboxtest.Need(t, sandbox.Bubblewrap)
	t.Setenv(mechanismVariable, sandbox.Bubblewrap)
	prefix, wantAllEnded := tether(t)
	if report := run(t, prefix+`mkfifo up; setsid sh -c 'echo >up; exec sleep 600' & cat up`); report.State != Exited || report.ExitCode != 0 {
		t.Errorf("got %+v", report)
	}
	wantAllEnded()
}

func TestACommandNeverRunsInAnotherFolder(t *testing.T) {
	sandboxtest.Need(t, sandbox.Bubblewrap)
	home, project := sandboxtest.Outside(t), sandboxtest.Outside(t)
	command := Command{Line: "echo ran", Dir: filepath.Join(home, "hidden"), Sandbox: &sandbox.Policy{Project: project, Home: home}}
	if err := os.Mkdir(command.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	report, err := newRunner(t).Run(t.Context(), command, patience, func(string) {})
	if err != nil || report.ExitCode == 0 || strings.HasSuffix(report.Plain, "ran\n") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestTheNextCommandReachesASandboxedServer(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	sandboxtest.Each(t, func(t *testing.T, mechanism string) {
		t.Setenv(mechanismVariable, mechanism)
		for _, network := range []bool{true, false} {
			if _, err := exec.LookPath("nsenter"); !network && (mechanism == sandbox.Landlock || mechanism == sandbox.Bubblewrap && err != nil) {
				continue // there is no loopback to share
			}
			r := newRunner(t)
			command := newCommand(t, `node -e 's = net.createServer(c => c.end("hello")).listen(0, "127.0.0.1", () => console.log(String(s.address().port)))'`)
			command.Sandbox.Network = network
			job, err := r.Start(t.Context(), "s", command)
			if err != nil {
				t.Fatal(err)
			}
			command.Line = "cat </dev/tcp/127.0.0.1/" + job.Read(t.Context(), patience).Plain
			if report, err := r.Run(t.Context(), command, patience, func(string) {}); err != nil || report.Plain != "hello" {
				t.Errorf("network %t: got %+v, %v", network, report, err)
			}
		}
	})
}

func BenchmarkSandboxedRun(b *testing.B) {
	for _, mechanism := range sandboxtest.Mechanisms {
		for _, network := range []string{"online", "offline"} {
			b.Run(mechanism+"/"+network, func(b *testing.B) {
				sandboxtest.Need(b, mechanism)
				b.Setenv(mechanismVariable, mechanism)
				r, command := newRunner(b), newCommand(b, "true")
				command.Sandbox.Home, command.Sandbox.Network = sandboxtest.Outside(b), network == "online"
				if err := exec.Command("git", "init", "-q", command.Dir).Run(); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if report, err := r.Run(b.Context(), command, patience, nil); err != nil || report != (Report{State: Exited}) {
						b.Fatal(report, err)
					}
				}
			})
		}
	}
}
