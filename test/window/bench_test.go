//go:build linux

package window

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/llm/scripted"
	"transom/test/bigtree"
	"transom/test/testenv"
)

const (
	settle = 2 * time.Second
	// A reply and a call make two entries of the timeline.
	longSteps = 5000
)

var smallProject = map[string]string{"README.md": "# Shop\n", "cart.ts": strings.Repeat("export const total = (a: number) => a * 2;\n", 200)}

func spread(b *testing.B, name string, values []float64) {
	b.Helper()
	if len(values) == 0 {
		b.Fatalf("no %s was measured", name)
	}
	sorted := slices.Sorted(slices.Values(values))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(sorted[len(sorted)/2], "ms/median-"+name)
	b.ReportMetric(sorted[len(sorted)*95/100], "ms/p95-"+name)
	b.ReportMetric(sorted[len(sorted)-1], "ms/worst-"+name)
}

func (p *probed) openFile(query string) {
	p.press("ctrl+p")
	p.write(query, 100*time.Millisecond)
	p.press("Return")
	time.Sleep(settle)
}

// BenchmarkLaunch times `transom DIR` up to the painting of the explorer, the composer and the file that was left open.
func BenchmarkLaunch(b *testing.B) {
	on, stage := startScreen(b), testenv.New(b, smallProject)
	for _, project := range []struct{ name, dir string }{{"small", stage.Root()}, {"100k files", bigtree.Dir(b)}} {
		first := launch(b, on, stage, project.dir)
		first.openFile("cart.ts")
		first.close()
		b.Run(project.name, func(b *testing.B) {
			var times []float64
			for range 21 {
				time.Sleep(settle / 2)
				window := launch(b, on, stage, project.dir)
				times = append(times, max(window.sinceLaunch("usable"), window.sinceLaunch("editor")))
				window.close()
			}
			spread(b, "launch", times)
		})
	}
}

// BenchmarkLargeTree times from a key's event to the painting of its answer, and then leaves the window alone.
func BenchmarkLargeTree(b *testing.B) {
	window := launch(b, startScreen(b), testenv.New(b, nil), bigtree.Dir(b))
	time.Sleep(3 * settle)
	b.Run("quick open", func(b *testing.B) {
		for _, query := range []string{"cartorderview", "erer", "payhandtest", "store/user/index.ts", "csp.go"} {
			window.press("ctrl+p")
			time.Sleep(settle / 4)
			window.write(query, 150*time.Millisecond)
			window.press("Escape")
		}
		spread(b, "key", window.take("answer", 1))
	})
	for _, word := range []string{"invoice", bigtree.Rare, bigtree.Unique} {
		b.Run("search "+word, func(b *testing.B) {
			var times []float64
			for range 9 {
				window.press("ctrl+shift+f", "ctrl+a")
				window.write(word[:len(word)-1], 60*time.Millisecond)
				time.Sleep(settle)
				window.forget()
				window.write(word[len(word)-1:], 0)
				times = append(times, window.take("hits", 1)[0])
			}
			spread(b, "hits", times)
		})
	}
	window.openFile("cart.ts")
	for _, focus := range []struct{ name, keys string }{{"editor", "Down"}, {"composer", "ctrl+l"}, {"terminal", "ctrl+grave"}} {
		b.Run("idle in the "+focus.name, func(b *testing.B) {
			const watched = 20 * time.Second
			window.press(focus.keys)
			time.Sleep(4 * settle) // a caret blinks for a while
			pid := window.process.Process.Pid
			before := cpuTime(pid)
			time.Sleep(watched)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(cpuTime(pid)-before).Seconds()/watched.Seconds(), "%core")
		})
	}
}

func longSession(b *testing.B) *testenv.Stage {
	stage := testenv.New(b, map[string]string{"count.txt": "count 0\n"})
	stage.Model.SetWindow(32_000)
	step := 0
	stage.Model.Respond(func(request scripted.Request) scripted.Reply {
		if step == longSteps || strings.HasPrefix(request.Messages[len(request.Messages)-1].Text, "This message is from Transom") {
			return scripted.Say("The count is going up by one at a time, and each change is checked.")
		}
		reply := scripted.Do([]scripted.Call{
			scripted.Use("file_read", args{"path": "count.txt"}),
			scripted.Use("file_patch", args{"path": "count.txt", "search": fmt.Sprint("count ", step/3), "replace": fmt.Sprint("count ", step/3+1)}),
			scripted.Use("shell", args{"command": fmt.Sprintf("seq %d %d", step, step+3)}),
		}[step%3])
		reply.Text = fmt.Sprintf("Step **%d** looks at `count.txt` again.", step)
		step++
		return reply
	})
	run := exec.CommandContext(b.Context(), "../../build/bin/transom", "run", "--dir", stage.Root(), "--permission-mode", "auto",
		"--set", "agent.autoContinueLimit=10000", "--set", "llm.contextWindow=32000", "Count up.")
	run.Env = stage.Env
	if output, err := run.CombinedOutput(); err != nil || step != longSteps {
		b.Fatalf("the session ended at step %d: %v\n%s", step, err, output[max(0, len(output)-500):])
	}
	return stage
}

const section = "## The total\n\nThe cart adds **prices** as floats in `total`, so a cent can be lost. Rounding each line would hide that, and " +
	"counting in cents ends it.\n\n- Keep cents in the store.\n- Format only at the edge.\n\n```ts\n" +
	"export function total(lines: Line[]): number {\n  return lines.reduce((sum, { cents, count }) => sum + cents * count, 0);\n}\n```\n\n"

// stream is a reply that takes eight seconds. The scripted model sends pieces of twelve bytes, which are three tokens.
func stream(tokensPerSecond int) scripted.Reply {
	return scripted.Reply{Text: strings.Repeat(section, 8*4*tokensPerSecond/len(section)+1), ChunkDelayMs: 3000/tokensPerSecond - 1}
}

// BenchmarkLongTimeline watches the frames while a reply streams in.
func BenchmarkLongTimeline(b *testing.B) {
	stage := longSession(b)
	replies := make(chan scripted.Reply)
	stage.Model.SetWindow(1_000_000)
	stage.Model.Respond(func(scripted.Request) scripted.Reply { return <-replies })
	window := launch(b, startScreen(b), stage, "--continue", stage.Root())
	b.Logf("usable after %.0f ms, the timeline drawn after %.0f ms", window.sinceLaunch("usable"), window.sinceLaunch("timeline"))
	const watched = 7 * time.Second
	follow := func() { time.Sleep(watched) }
	scroll := func() {
		stage.Must(window.xdotool("mousemove", "1100", "400", "click", "--repeat", "140", "--delay", "50", "4"))
	}
	for _, meanwhile := range []struct {
		name            string
		tokensPerSecond int
		act             func()
	}{
		{"scrolling", 200, scroll},
		{"following", 200, follow},
		{"typing", 200, func() { window.write(strings.Repeat("and then? ", 7), watched/70) }},
		{"following a flood", 600, follow},
		{"scrolling back through it", 200, scroll},
	} {
		b.Run(meanwhile.name, func(b *testing.B) {
			time.Sleep(2 * settle)
			window.press("ctrl+l", "ctrl+a")
			window.write("go on", 50*time.Millisecond)
			window.press("Return")
			replies <- stream(meanwhile.tokensPerSecond)
			window.forget()
			window.press("Pause")
			meanwhile.act()
			window.press("Pause")
			b.ReportMetric(window.take("elements", 1)[0], "elements")
			spread(b, "gap", window.take("gap", 1))
			if letters := window.take("letter", 0); len(letters) > 0 {
				spread(b, "letter", letters)
			}
		})
	}
}
