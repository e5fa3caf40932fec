//go:build linux

// Package bench measures the built command line from outside. Run it with `make bench`.
package bench

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

type args = map[string]any

const fileCount = 60

// sources takes real files of 5 to 16 KB from the source of the Go tools.
func sources(b *testing.B) map[string]string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		b.Fatal(err)
	}
	files := map[string]string{}
	tree := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src", "cmd"))
	err = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.Contains(name, "test") && len(files) < fileCount {
			if text, _ := fs.ReadFile(tree, name); len(text) >= 5000 && len(text) <= 16000 && bytes.Count(text, []byte("// Copyright")) == 1 {
				files[fileName(len(files))] = string(text)
			}
		}
		return err
	})
	if err != nil || len(files) < fileCount {
		b.Fatalf("found %d source files (%v)", len(files), err)
	}
	return files
}

func fileName(number int) string { return fmt.Sprintf("src/file%d.go", number%fileCount) }

// workload is tasks of ten steps: three reads, two of them again, two patches and three commands.
type workload struct {
	tasks  int
	window int
	// compress has the script end every second task with a milestone, a notebook and compress_history.
	compress bool
	settings []string

	files   map[string]string
	mu      sync.Mutex
	step    int
	queued  []scripted.Call
	replied time.Time
	// gaps has the time from each reply to the next request.
	gaps      []time.Duration
	rereads   int
	peakBytes int64
}

var summary = strings.Repeat("The file's header was amended and its functions were listed; all is in order. ", 30)

func (w *workload) reply(request scripted.Request) scripted.Reply {
	if strings.HasPrefix(request.Messages[len(request.Messages)-1].Text, "This message is from Transom") {
		return scripted.Say(summary)
	}
	if len(w.queued) == 0 {
		if w.step == w.tasks*10 {
			return scripted.Say("Done.")
		}
		w.queue(request)
	}
	call := w.queued[0]
	w.queued = w.queued[1:]
	return scripted.Do(call)
}

func (w *workload) queue(request scripted.Request) {
	task, turn := w.step/10, w.step%10
	path := fileName(task*3 + turn%3)
	read := scripted.Use("file_read", args{"path": path})
	switch w.step++; {
	case turn < 5:
		w.queued = append(w.queued, read)
	case turn < 7:
		// A saving is none if the model must read again what it needs, so the script does.
		if !w.sees(request, path) {
			w.rereads++
			w.queued = append(w.queued, read)
		}
		w.queued = append(w.queued, scripted.Use("file_patch", args{"path": path, "search": "// Copyright", "replace": fmt.Sprint("// Copyright ", task)}))
	default:
		command := []string{"grep -n '^func\\|^type\\|^package' ", "head -n 40 ", "wc "}[turn-7]
		w.queued = append(w.queued, scripted.Use("shell", args{"command": command + path}))
	}
	if w.compress && turn == 9 && task%2 == 1 && task < w.tasks-1 {
		w.queued = append(w.queued,
			scripted.Use("mark_task_end", args{"summary": fmt.Sprint("Task ", task)}),
			scripted.Use("update_notebook", args{"content": fmt.Sprintf("Tasks up to %d are done. %s", task, summary[:300])}),
			scripted.Use("compress_history", args{"detailed": summary, "brief": "Two more tasks are done."}))
	}
}

// sees looks for a line of the file's first part, with its number, as only a read shows it.
func (w *workload) sees(request scripted.Request, path string) bool {
	lines := strings.Split(w.files[path], "\n")[20:60]
	longest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
	wanted := fmt.Sprintf("%d\t%s", slices.Index(lines, longest)+21, longest)
	return slices.ContainsFunc(request.Messages, func(m scripted.Message) bool { return strings.Contains(m.Text, wanted) })
}

// run does the work in a new project, and returns the stage and the JSON output.
func (w *workload) run(b *testing.B) (*testenv.Stage, []byte) {
	w.files = sources(b)
	stage := testenv.New(b, w.files)
	stage.Model.SetWindow(w.window)
	arguments := []string{"--json", "--set", "agent.autoContinueLimit=5000", "--set", fmt.Sprint("llm.contextWindow=", w.window)}
	for _, setting := range w.settings {
		arguments = append(arguments, "--set", setting)
	}
	var output bytes.Buffer
	run := command(b, stage, append(arguments, "Do the tasks.")...)
	run.Stdout, run.Stderr = &output, os.Stderr
	stage.Model.Respond(func(request scripted.Request) scripted.Reply {
		w.mu.Lock()
		defer w.mu.Unlock()
		if !w.replied.IsZero() {
			w.gaps = append(w.gaps, request.Time.Sub(w.replied))
		}
		reply := w.reply(request)
		if reply.Text == "Done." {
			w.peakBytes = peakBytes(run.Process.Pid)
		}
		w.replied = time.Now()
		return reply
	})
	stage.Must(run.Run())
	for _, request := range stage.Model.Requests() {
		if request.Refusal != "" {
			b.Fatalf("a request was refused: %s", request.Refusal)
		}
	}
	return stage, output.Bytes()
}

func command(b *testing.B, stage *testenv.Stage, arguments ...string) *exec.Cmd {
	program, err := filepath.Abs("../../build/bin/transom")
	stage.Must(err)
	run := exec.CommandContext(b.Context(), program, append([]string{"run", "--permission-mode", "auto"}, arguments...)...)
	// Looking for a language server counts. None starts, since the folder is not trusted.
	run.Dir, run.Env = stage.Root(), append(slices.Clone(stage.Env), "TRANSOM_LANGUAGE_SERVERS=true")
	return run
}

// peakBytes reads a live process's peak. Its rusage would not do: that starts from the parent's size.
func peakBytes(pid int) (peak int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &peak)
	return peak * 1024
}
