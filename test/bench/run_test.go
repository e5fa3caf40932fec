//go:build linux

// Package bench measures the built command line from outside. Run it with `make bench`.
package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

type args = map[string]any

func command(b *testing.B, stage *testenv.Stage, arguments ...string) *exec.Cmd {
	program, err := filepath.Abs("../../build/bin/transom")
	stage.Must(err)
	run := exec.CommandContext(b.Context(), program, append([]string{"run", "--permission-mode", "auto"}, arguments...)...)
	run.Dir, run.Env = stage.Root(), stage.Env
	return run
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// BenchmarkFirstRequest times from starting the process to the request's arrival.
func BenchmarkFirstRequest(b *testing.B) {
	for name, freshHome := range map[string]bool{"usual": false, "first ever": true} {
		b.Run(name, func(b *testing.B) {
			stage := testenv.New(b, sources())
			stage.Model.Respond(func(scripted.Request) scripted.Reply { return scripted.Say("Done.") })
			stage.Must(command(b, stage, "warm up").Run())
			var times []time.Duration
			for b.Loop() {
				run := command(b, stage, "hello")
				if freshHome {
					run.Env = append(slices.Clone(run.Env), "TRANSOM_HOME="+b.TempDir())
				}
				started := time.Now()
				stage.Must(run.Run())
				requests := stage.Model.Requests()
				times = append(times, requests[len(requests)-1].Time.Sub(started))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(times[len(times)/2]), "median-ms")
			b.ReportMetric(milliseconds(times[len(times)-1]), "worst-ms")
		})
	}
}

// sources is 60 files of 5 to 16 KB.
func sources() map[string]string {
	files := map[string]string{}
	for file := range 60 {
		var text strings.Builder
		for line := 0; text.Len() < 5000+file*180; line++ {
			fmt.Fprintf(&text, "func step%d(input int) int { return input*%d + %d }\n", line, file, line)
		}
		files[fmt.Sprintf("src/file%d.go", file)] = text.String()
	}
	return files
}

// work is tasks of ten steps: three reads, two of them again, two patches and three commands.
func work(step int) scripted.Call {
	task, turn := step/10, step%10
	path := fmt.Sprintf("src/file%d.go", task*3+turn%3)
	switch {
	case turn < 5:
		return scripted.Use("file_read", args{"path": path})
	case turn < 7:
		return scripted.Use("file_patch", args{"path": path, "search": "func step7(", "replace": "func seventh("})
	}
	return scripted.Use("shell", args{"command": "head -n 20 " + path})
}

// BenchmarkSteps times from the model's choosing a reply to the next request's
// arrival, so streaming and sending count, and takes off the tools' own time.
func BenchmarkSteps(b *testing.B) {
	const steps = 200
	var between, inTools time.Duration
	var peak int64
	for b.Loop() {
		stage := testenv.New(b, sources())
		var output bytes.Buffer
		run := command(b, stage, "--json", "--set", "agent.autoContinueLimit=1000", "work")
		run.Stdout = &output
		var mu sync.Mutex
		var replied time.Time
		step := 0
		stage.Model.Respond(func(request scripted.Request) scripted.Reply {
			mu.Lock()
			defer mu.Unlock()
			if step > 0 {
				between += request.Time.Sub(replied)
			}
			replied = time.Now()
			if step++; step > steps {
				peak = max(peak, peakBytes(run.Process.Pid))
				return scripted.Say("Done.")
			}
			return scripted.Do(work(step - 1))
		})
		stage.Must(run.Run())
		inTools += toolTime(b, output.Bytes())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(between-inTools)/float64(steps*b.N), "added-ms/step")
	b.ReportMetric(milliseconds(between)/float64(steps*b.N), "with-tools-ms/step")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// toolTime rounds each call down to a millisecond, which counts against Transom.
func toolTime(b *testing.B, output []byte) (total time.Duration) {
	for line := range bytes.Lines(output) {
		var e event.Event
		if json.Unmarshal(line, &e) != nil {
			continue // the closing result
		}
		if result, ok := e.Data.(event.ToolResult); ok {
			if result.Outcome != event.OutcomeOK {
				b.Fatalf("a call failed: %s", result.Content)
			}
			total += time.Duration(result.DurationMs) * time.Millisecond
		}
	}
	return total
}

// peakBytes reads a live process's peak. Its rusage would not do: that starts from the parent's size.
func peakBytes(pid int) (peak int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &peak)
	return peak * 1024
}
