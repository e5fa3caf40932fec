package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/secret"
)

var exitCodes = map[event.Status]int{
	event.StatusError:      exitError,
	event.StatusNeedsInput: exitNeedsUser,
	event.StatusLimit:      exitNeedsUser,
	event.StatusCancelled:  exitInterrupted,
}

// result is the last line of `transom run --json`.
type result struct {
	Type    string `json:"type"`
	Session string `json:"session"`
	// Task is the one that the run planned or carried out.
	Task string `json:"task,omitempty"`
	event.RunEnded
}

// report is the listener of `transom run`.
type report struct {
	// progress is nil with --json.
	progress *progress
	// asks carries the latest request for an answer, and is nil when there is no terminal to answer from.
	asks        chan event.Event
	resumeFlags string

	mu      sync.Mutex
	result  result
	running bool
	// open is set during a run, when the events of any other session are a sub-agent's.
	open  bool
	turns turns
	// finished is set once a task's last step is committed, so that its session has nothing to resume.
	finished bool
	unsaved  error
	// led is where a command about sessions led.
	led engine.SessionNews
}

func newReport(asJSON bool, resumeFlags string) *report {
	r := &report{resumeFlags: resumeFlags, result: result{Type: "result"}}
	if !asJSON {
		r.progress = &progress{live: isTerminal(os.Stdout) && isTerminal(os.Stderr)}
		if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
			r.asks = make(chan event.Event, 1)
		}
	}
	return r
}

// notice goes to standard error, so that --json prints only events.
func (r *report) notice(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintln(os.Stderr, "transom:", oneLine(text))
}

func (r *report) Event(e event.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.open {
		r.result.Session = e.Session
	}
	r.show(e)
	if e.Session != r.result.Session {
		return
	}
	switch data := e.Data.(type) {
	case event.RunStarted:
		r.running, r.open = true, true
	case event.RunEnded:
		// An end with no start closes the run of a process that died.
		if r.open = false; r.running {
			data.Usage = data.Usage.Add(r.result.Usage)
			data.Text = cmp.Or(data.Text, r.result.Text)
			r.result.RunEnded = data
		}
	case event.TaskWritten:
		r.result.Task = data.Task
	case event.ExecutionStarted:
		r.result.Task = data.Task
	case event.ExecutionDone:
		r.finished = true
	case event.ModeChanged:
		r.result.Task = cmp.Or(data.Task, r.result.Task)
	case event.CommandRan:
		r.result.RunEnded = event.RunEnded{Status: event.StatusDone, Text: data.Output}
	case event.HistoryArchived:
		if data.Cause == event.CauseUser {
			r.result.Text = data.Brief
		}
	}
}

func (r *report) show(e event.Event) {
	if r.progress == nil {
		_ = printJSON(e) // the log has the event, and a failure to print the result is reported
		return
	}
	due, asks := []event.Event{e}, false
	if r.asks != nil {
		due, asks = r.turns.take(e)
	}
	for _, each := range due {
		r.progress.show(each, each.Session != r.result.Session)
	}
	if asks {
		select {
		case <-r.asks: // it timed out before it was taken up
		default:
		}
		r.asks <- *r.turns.asked
	}
}

func (r *report) Delta(delta event.Delta) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.progress != nil && delta.Session == r.result.Session {
		r.progress.delta(delta)
	}
}

func (r *report) Unsaved(_ string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved = err
}

// finish prints how the command ended, and returns the error that gives its exit code.
func (r *report) finish(err error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		err = r.unsaved
	}
	if err != nil {
		problem, known := errors.AsType[*event.Problem](err)
		if !known {
			problem = &event.Problem{Code: event.ProblemSetup, Cause: err.Error()}
		}
		problem.Cause = secret.Scrub(problem.Cause)
		r.result.Status, r.result.Problem = event.StatusError, problem
	}
	if r.progress == nil {
		if printErr := printJSON(r.result); err == nil {
			err = printErr
		}
	} else if err == nil {
		err = r.progress.end(r.result)
	}
	if err != nil || r.result.Status == event.StatusDone {
		return err
	}
	if r.result.Problem != nil {
		fmt.Fprintln(os.Stderr, "transom:", plain(r.result.Problem.Error()))
	}
	if r.progress != nil && r.finished {
		fmt.Fprintln(os.Stderr, "To mend it: transom run --mode plan --task", plain(r.result.Task), `"what to change"`)
	} else if r.progress != nil {
		fmt.Fprintln(os.Stderr, "To go on: transom run --resume", r.result.Session+plain(r.resumeFlags))
	}
	return failure{code: exitCodes[r.result.Status]}
}
