//go:build linux

package window

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"transom/test/testenv"
)

// buildProbed builds the two programs with frontend/probe in the page, and returns the command line's path.
var buildProbed = sync.OnceValues(func() (string, error) {
	root, err := filepath.Abs("../..")
	if err != nil {
		return "", err
	}
	out, dist := filepath.Join(root, "build/tools/probed"), filepath.Join(root, "frontend/dist")
	page, err := os.ReadFile(filepath.Join(dist, "index.html"))
	if err != nil {
		return "", err
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(dist, "index.html"): filepath.Join(out, "index.html"),
		filepath.Join(dist, "probe.js"):   filepath.Join(root, "frontend/probe/probe.js"),
	}})
	build := exec.Command("sh", "-ec", `mkdir -p "$1" && cp build/bin/transom "$1"
		printf %s "$2" > "$1/index.html" && printf %s "$3" > "$1/overlay.json"
		go build -overlay "$1/overlay.json" -tags desktop,production,webkit2_41,sqlite_fts5 -ldflags '-s -w' -o "$1/transom-desktop" .`,
		"build", out, strings.Replace(string(page), "</title>", `</title><script src="/probe.js"></script>`, 1), string(overlay))
	build.Dir, build.Stderr = root, os.Stderr
	return filepath.Join(out, "transom"), build.Run()
})

// probed is a running window, and what its probe has reported.
type probed struct {
	*screen
	process  *exec.Cmd
	launched time.Time
	mu       sync.Mutex
	reports  map[string][]float64
}

func launch(b *testing.B, on *screen, stage *testenv.Stage, arguments ...string) *probed {
	program, err := buildProbed()
	stage.Must(err)
	p := &probed{screen: on, process: exec.Command(program, arguments...), reports: map[string][]float64{}}
	p.process.Env = windowEnv(on, stage)
	output, err := p.process.StdoutPipe()
	stage.Must(err)
	p.process.Stderr = p.process.Stdout
	p.launched = time.Now()
	stage.Must(p.process.Start())
	b.Cleanup(p.close)
	go p.listen(bufio.NewScanner(output))
	p.take("usable", 1)
	stage.Must(p.xdotool("search", "--sync", "--onlyvisible", "--name", ". Transom", "windowfocus"))
	return p
}

func (p *probed) listen(lines *bufio.Scanner) {
	for lines.Scan() {
		var name string
		var value float64
		if _, err := fmt.Sscanf(lines.Text(), "probe %s %g", &name, &value); err == nil {
			p.mu.Lock()
			p.reports[name] = append(p.reports[name], value)
			p.mu.Unlock()
		}
	}
}

// take waits for that many reports of a name, and returns all that there are.
func (p *probed) take(name string, least int) (values []float64) {
	p.until(fmt.Sprintf("%d reports of %q", least, name), nil, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		values = p.reports[name]
		return len(values) >= least
	})
	return values
}

func (p *probed) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.reports)
}

// sinceLaunch is the milliseconds until a part of the window was drawn.
func (p *probed) sinceLaunch(part string) float64 {
	return p.take(part, 1)[0] - float64(p.launched.UnixMilli())
}

func (p *probed) write(text string, pause time.Duration) {
	if err := p.xdotool("type", "--delay", fmt.Sprint(2*pause.Milliseconds()), text); err != nil { // xdotool halves the delay
		p.t.Fatal(err)
	}
	time.Sleep(pause)
}

func (p *probed) close() {
	if p.process.Process.Signal(syscall.SIGTERM) == nil {
		_ = p.process.Wait()
	}
}

// cpuTime adds up a process and all below it.
func cpuTime(root int) time.Duration {
	const tick = 10 * time.Millisecond
	parents, ticks := map[int]int{}, map[int]int{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		// The name before these fields may hold spaces and brackets.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 15 {
			continue
		}
		number := func(text string) int { n, _ := strconv.Atoi(text); return n }
		pid := number(filepath.Base(filepath.Dir(path)))
		parents[pid] = number(fields[1])
		for _, own := range fields[11:15] { // user and system time, and those of children that have ended
			ticks[pid] += number(own)
		}
	}
	total := 0
	for pid, spent := range ticks {
		for pid != root && pid != 0 {
			pid = parents[pid]
		}
		if pid == root {
			total += spent
		}
	}
	return time.Duration(total) * tick
}
