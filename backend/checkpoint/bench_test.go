//go:build unix

package checkpoint

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const benchFiles = 50_000

func benchPath(i int) string { return fmt.Sprintf("pkg%d/part%d/file%d.go", i/500, i/10%50, i%10) }

// largeRepository has 50,000 committed files of about 2 kB in 5,100 folders.
func largeRepository(b *testing.B) *rig {
	r := newRig(b, "git init -q; printf 'node_modules/\\n*.log\\n/build\\n.env\\n' >.gitignore; mkdir node_modules")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range benchFiles {
		var text strings.Builder
		for range 10 + random.IntN(60) {
			fmt.Fprintf(&text, "func step%d(value int) int { return value + %d }\n", random.IntN(1e4), random.IntN(1e3))
		}
		check(r.write(benchPath(i), text.String()))
	}
	// Git reads the files that are as young as its index, which would flatter the ratio.
	r.sh("sleep 1; git -c core.looseCompression=0 add .; git -c gc.auto=0 commit -qm all; git status; sync")
	return r
}

// stopwatch keeps each lap, to report medians.
type stopwatch map[string][]time.Duration

func (s stopwatch) lap(name string, work func()) {
	start, used := time.Now(), processorTime()
	work()
	s[name] = append(s[name], time.Since(start))
	if name == "end" || name == "git-status" {
		s[name+"-cpu"] = append(s[name+"-cpu"], processorTime()-used)
	}
}

// processorTime, unlike the clock, says much the same on a busy machine.
func processorTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		check(syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func (s stopwatch) median(name string) float64 {
	slices.Sort(s[name])
	return s[name][len(s[name])/2].Seconds() * 1000
}

func (s stopwatch) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for name := range s {
		b.ReportMetric(s.median(name), name+"-ms")
	}
}

func BenchmarkCheckpoint(b *testing.B) {
	r := largeRepository(b)
	edits := 0
	command := func(r *rig, watch stopwatch) {
		var span *Span
		watch.lap("begin", func() { span = r.begin("a") })
		edits++
		check(r.write(benchPath(edits*37%benchFiles), fmt.Sprint(edits)))
		watch.lap("end", func() {
			if changed := must(span.End()); changed.Changes.Count != 1 {
				b.Fatalf("recorded %+v", changed)
			}
		})
	}
	// A first checkpoint takes seconds, so it is timed once and not b.N times.
	b.Run("First", func(b *testing.B) {
		watch, stopped := stopwatch{}, rigAt(b, r.root, b.TempDir(), "")
		watch.lap("warm-returns", stopped.Warm)
		time.Sleep(time.Second)
		watch.lap("close-meanwhile", stopped.Close)
		fresh := rigAt(b, r.root, b.TempDir(), "")
		var span *Span
		watch.lap("first", func() { span = fresh.begin("a") })
		must(span.End())
		fresh.Close()
		watch.report(b)
		b.ReportMetric(float64(must(os.Stat(fresh.baseline.file)).Size())/1e6, "disk-MB")
	})
	b.Run("Edit", func(b *testing.B) {
		watch := stopwatch{}
		for b.Loop() {
			edits++
			watch.lap("begin+end", func() { r.tool("a", benchPath(edits), strings.Repeat(fmt.Sprintln(edits), 500)) })
		}
		watch.report(b)
	})
	b.Run("Command", func(b *testing.B) {
		watch := stopwatch{}
		command(r, stopwatch{})
		for b.Loop() {
			command(r, watch)
			status := exec.Command("git", "-C", r.root, "status", "--porcelain")
			status.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
			watch.lap("git-status", func() { check(status.Run()) })
		}
		watch.report(b)
		b.ReportMetric(watch.median("end")/watch.median("git-status"), "end/git-status")
	})
	b.Run("FreshProcess", func(b *testing.B) {
		watch := stopwatch{}
		command(r, stopwatch{})
		for b.Loop() {
			fresh := r.another()
			command(fresh, watch)
			fresh.Close()
		}
		watch.report(b)
	})
	b.Run("IdleCatchUp", func(b *testing.B) {
		for b.Loop() {
			must(r.CatchUp(b.Context(), "a"))
		}
	})
}
