//go:build unix

package shell

import (
	"context"
	"os"
	"strings"
	"testing"

	"transom/backend/tool"
)

func startJob(t *testing.T, r *Runner, session, line string) *Job {
	t.Helper()
	job, err := r.Start(t.Context(), session, newCommand(t, line))
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func readUntil(t *testing.T, job *Job, printed string) {
	t.Helper()
	if report := job.Read(t.Context(), patience); report.Plain != printed+"\n" || report.State != Running {
		t.Fatalf("got %+v, want %q from a running job", report, printed)
	}
}

func TestJobGivesEachOutputOnce(t *testing.T) {
	fifo := newFIFO(t)
	job := startJob(t, newRunner(t), "s", "echo one; cat '"+fifo+"'; exit 3")
	readUntil(t, job, "one")
	if report := job.Read(t.Context(), 0); report != (Report{State: Running}) {
		t.Errorf("got %+v with nothing new", report)
	}
	if err := os.WriteFile(fifo, []byte("two\n"), 0); err != nil {
		t.Fatal(err)
	}
	<-job.process.done
	if report := job.Read(t.Context(), patience); report.Plain != "two\n" || report.State != Exited || report.ExitCode != 3 {
		t.Errorf("got %+v", report)
	}
	if report := job.Stop(); report != (Report{State: Exited, ExitCode: 3}) {
		t.Errorf("got %+v from stopping a job that had ended", report)
	}
}

func TestJobEndsWithAllItsProcesses(t *testing.T) {
	for name, end := range map[string]func(*Runner, *Job){
		"stop": func(_ *Runner, job *Job) { job.Stop() },
		"cancel at its start": func(_ *Runner, job *Job) {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			job.First(ctx, patience)
		},
		"close": func(r *Runner, _ *Job) { r.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			prefix, wantAllEnded := tether(t)
			r := newRunner(t)
			job := startJob(t, r, "s", prefix+"(echo ready; sleep 600) &")
			readUntil(t, job, "ready")
			end(r, job)
			if report := job.Read(t.Context(), 0); report.State != Stopped {
				t.Errorf("got %+v", report)
			}
			wantAllEnded()
		})
	}
}

func TestJobIsKnownOnlyToItsSessionAndRunner(t *testing.T) {
	r, restarted := newRunner(t), newRunner(t)
	job := startJob(t, r, "mine", "sleep 600")
	if found, err := r.Job("mine", job.ID); found != job {
		t.Errorf("got %v", err)
	}
	if _, err := r.Job("other", job.ID); err == nil {
		t.Error("another session found the job")
	}
	newer := startJob(t, restarted, "mine", "sleep 600")
	_, err := restarted.Job("mine", job.ID)
	if err == nil || !strings.Contains(err.Error(), "Jobs end when Transom quits") || !strings.Contains(err.Error(), newer.ID+" (sleep 600)") {
		t.Errorf("got %v", err)
	}
}

func TestJobsAreBounded(t *testing.T) {
	r := newRunner(t)
	var last *Job
	for range maxRunningJobs {
		last = startJob(t, r, "s", "sleep 600")
	}
	if _, err := r.Start(t.Context(), "s", Command{Line: "true", Dir: "/"}); err == nil || !strings.Contains(err.Error(), last.ID) {
		t.Errorf("got %v past the limit", err)
	}
	startJob(t, r, "other", "sleep 600")
	last.Stop()
	for range maxEndedJobs + 5 {
		<-startJob(t, r, "s", "true").process.done
	}
	if want := maxRunningJobs + maxEndedJobs + 1; len(r.jobs) != want {
		t.Errorf("%d jobs are kept, want %d", len(r.jobs), want)
	}
}

func TestUnreadOutputLeavesNoFile(t *testing.T) {
	r, dir := NewRunner(), t.TempDir()
	job, err := r.Start(t.Context(), "s", Command{Line: "seq 20000", Dir: "/", Limits: tool.Limits{SpillDir: dir}})
	if err != nil {
		t.Fatal(err)
	}
	<-job.process.done
	before, _ := os.ReadDir(dir)
	r.Close()
	if after, _ := os.ReadDir(dir); len(before) != 1 || len(after) != 0 {
		t.Errorf("got %v, then %v", before, after)
	}
}
