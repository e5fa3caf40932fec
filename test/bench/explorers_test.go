//go:build linux

package bench

import (
	"fmt"
	"testing"
	"time"

	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

// BenchmarkExplorers times a whole run with one explorer and with four. Each reads two files, and the model takes half a second for each of its three replies.
func BenchmarkExplorers(b *testing.B) {
	const thinking = 500 * time.Millisecond
	for _, count := range []int{1, 4} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			stage := testenv.New(b, map[string]string{"a.go": "package a\n", "b.go": "package b\n"})
			stage.Model.Respond(func(request scripted.Request) scripted.Reply {
				time.Sleep(thinking)
				if step := len(request.Messages) / 2; step <= 2 {
					return scripted.Do(scripted.Use("file_read", map[string]any{"path": []string{"a.go", "b.go"}[step-1]}))
				}
				return scripted.Say("Two packages.")
			})
			var calls []scripted.Call
			for i := range count {
				calls = append(calls, scripted.Use("spawn_agent", map[string]any{"agent": "explorer", "prompt": fmt.Sprint("Look at part ", i)}))
			}
			for b.Loop() {
				before := len(stage.Model.Requests())
				stage.Model.Add(scripted.For("MAP THIS", scripted.Do(calls...), scripted.Say("Done."))...)
				stage.Must(command(b, stage, "MAP THIS").Run())
				if asked := len(stage.Model.Requests()) - before; asked != 2+3*count {
					b.Fatalf("the model was asked %d times", asked)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(b.Elapsed())/float64(b.N), "ms/run")
		})
	}
}
