//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func mean(times []time.Duration) (sum time.Duration) {
	for _, each := range times {
		sum += each
	}
	return sum / time.Duration(len(times))
}

// BenchmarkFirstRequest times from starting the process, in a git repository, to the request's arrival.
func BenchmarkFirstRequest(b *testing.B) {
	for _, home := range []string{"usual", "new database"} {
		b.Run(home, func(b *testing.B) {
			stage := testenv.New(b, sources(b))
			stage.Must(exec.Command("git", "init", "-q", stage.Root()).Run())
			stage.Model.Respond(func(scripted.Request) scripted.Reply { return scripted.Say("Done.") })
			stage.Must(command(b, stage, "warm up").Run())
			var times []time.Duration
			for b.Loop() {
				run := command(b, stage, "hello")
				if home != "usual" {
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

// added takes the tools' time off each gap. That time is rounded down to a millisecond, which counts against Transom.
func added(b *testing.B, gaps []time.Duration, output []byte) []time.Duration {
	times, step := slices.Clone(gaps), 0
	for line := range bytes.Lines(output) {
		var e event.Event
		if json.Unmarshal(line, &e) != nil {
			continue // the closing result
		}
		switch data := e.Data.(type) {
		case event.RequestSent:
			step = data.Step
		case event.ToolResult:
			if data.Outcome != event.OutcomeOK {
				b.Fatalf("a call failed: %s", data.Content)
			}
			times[step-1] -= time.Duration(data.DurationMs) * time.Millisecond
		}
	}
	return times
}

// BenchmarkSteps times from the model's choosing a reply to the next request's arrival, so streaming and sending count.
func BenchmarkSteps(b *testing.B) {
	var gaps, own []time.Duration
	var peak int64
	for b.Loop() {
		work := workload{tasks: 20, window: 200_000}
		_, output := work.run(b)
		gaps, own, peak = append(gaps, work.gaps...), append(own, added(b, work.gaps, output)...), max(peak, work.peakBytes)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(mean(own)), "added-ms/step")
	b.ReportMetric(milliseconds(mean(gaps)), "with-tools-ms/step")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// BenchmarkLongSession compares the 50 steps from step 10 with the 50 up to step 1,000, and the database with that of half the work.
func BenchmarkLongSession(b *testing.B) {
	databaseMB := func(stage *testenv.Stage) float64 {
		info, err := os.Stat(filepath.Join(stage.Home, "transom.db"))
		stage.Must(err)
		return float64(info.Size()) / 1e6
	}
	for _, window := range []int{16_000, 200_000} {
		b.Run(fmt.Sprint("window ", window), func(b *testing.B) {
			for b.Loop() {
				half, _ := (&workload{tasks: 50, window: window}).run(b)
				work := workload{tasks: 100, window: window}
				whole, output := work.run(b)
				own := added(b, work.gaps, output)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(milliseconds(mean(own[9:59])), "step-10-ms")
				b.ReportMetric(milliseconds(mean(own[950:1000])), "step-1000-ms")
				b.ReportMetric(databaseMB(half), "MB-at-500")
				b.ReportMetric(databaseMB(whole), "MB-at-1000")
				b.ReportMetric(float64(work.peakBytes)/1e6, "peak-MB")
				b.ReportMetric(float64(work.rereads), "rereads")
			}
		})
	}
}
