package engine

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/hook"
	"transom/backend/permission"
	"transom/backend/session"
)

const maxParallelHooks = 8

// runHooks is the hooks as one run sees them. It is safe for concurrent use.
type runHooks struct {
	*hooks
	log   *session.Log
	async sync.WaitGroup

	mu sync.Mutex
	// guarded has the project's files whose guards were in force during this run.
	guarded map[string]bool
	// transcript lasts for the run, so that nothing outlives a redaction or a deletion. It has the events up to written.
	transcript *os.File
	written    int64
}

// forRun takes a first look, with no occasion, to tell of faults and to note the guards.
func (h *hooks) forRun(log *session.Log) *runHooks {
	r := &runHooks{hooks: h, log: log, guarded: map[string]bool{}}
	_, _ = r.Due(hook.Occasion{}) // an occasion fails in the same way
	return r
}

func (r *runHooks) close() {
	r.async.Wait()
	if r.transcript != nil {
		r.transcript.Close()
		os.Remove(r.transcript.Name())
	}
}

func (r *runHooks) Begins() bool {
	_, begun := r.begun.Load(r.log.ID())
	return !begun
}

func (r *runHooks) Begun() { r.begun.Store(r.log.ID(), true) }

func (r *runHooks) Due(occasion hook.Occasion) (func(context.Context) []event.HookRan, error) {
	files := r.inSession(r.log.State())
	if err := r.checkGuards(files); err != nil || len(files) == 0 {
		return nil, err
	}
	all, err := r.declared(r.log.ID(), files)
	if err != nil || all.offBy() != "" {
		return nil, err
	}
	if occasion.Call != nil {
		occasion.Call.Root = r.engine.options.Workspace.Root()
	}
	var jobs []hook.Job
	for _, file := range all.files {
		due := slices.DeleteFunc(hook.Jobs(file.Hooks, occasion), func(job hook.Job) bool { return !r.meets(job, occasion.Call) })
		if len(due) == 0 && occasion.Event != "" && file.project {
			continue
		}
		if admitted, err := r.admit(all, file, due); err != nil {
			return nil, err
		} else if admitted {
			jobs = append(jobs, due...)
		}
	}
	if len(jobs) == 0 {
		return nil, nil
	}
	return func(ctx context.Context) []event.HookRan {
		return r.run(ctx, hook.Distinct(jobs), config.PermissionMode.In(all.values))
	}, nil
}

// meets checks "once" and "if". The gate reads the rule, so a command that can't be checked against it counts.
func (r *runHooks) meets(job hook.Job, call *hook.Call) bool {
	if _, spent := r.spent.Load(r.onceKey(job)); spent && job.Once {
		return false
	}
	return job.If == "" || r.engine.gate.Judge(permission.Policy{Mode: permission.Auto, Deny: []permission.Rule{{Text: job.If}}}, call.Intent).By == event.ByRule
}

func (r *runHooks) onceKey(job hook.Job) [4]string {
	return [4]string{r.log.ID(), job.File, string(job.Event), job.Command}
}

// admit reports whether a file's hooks may run, and tells what is wrong with it. A guard that trust no longer covers ends the run.
func (r *runHooks) admit(all declared, file hookFile, due []hook.Job) (bool, error) {
	if file.project && !all.trusted() {
		lapsed := all.values.EverTrusted()
		if lapsed && slices.ContainsFunc(due, hook.Job.Guards) {
			return false, &event.Problem{
				Code:   event.ProblemSetup,
				Cause:  fmt.Sprintf("This folder has changed since you trusted it, so the guard hooks in %s can't run.", file.shown),
				Remedy: "Review it, then trust it again in Settings or with `transom trust`, or pass --trust.",
			}
		}
		if len(file.Hooks) > 0 && lapsed {
			r.tellOnce(fmt.Sprintf("This folder has changed, so the hooks in %s do not run until you trust it again.", file.shown))
		} else if len(file.Hooks) > 0 {
			r.tellOnce(fmt.Sprintf("The hooks in %s do not run until you trust this folder.", file.shown))
		}
		return false, nil
	}
	for _, fault := range file.Faults {
		r.tellOnce(fault.Error())
	}
	if file.project && slices.ContainsFunc(file.Hooks, hook.Hook.Guards) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.guarded[file.shown] = true
	}
	return true, nil
}

// checkGuards ends a run in which a file has lost its guards, as after a checkout.
func (r *runHooks) checkGuards(files []hookFile) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name := range r.guarded {
		if !slices.ContainsFunc(files, func(file hookFile) bool {
			return file.shown == name && slices.ContainsFunc(file.Hooks, hook.Hook.Guards)
		}) {
			return &event.Problem{
				Code:   event.ProblemHook,
				Cause:  fmt.Sprintf("The guard hooks in %s went away during this run.", name),
				Remedy: "Bring them back, or continue the session without them.",
			}
		}
	}
	return nil
}

// run returns the runs in the order of the jobs. One that is async is recorded when it ends.
func (r *runHooks) run(ctx context.Context, jobs []hook.Job, mode permission.Mode) []event.HookRan {
	in := hook.Session{Shell: r.engine.shell, ID: r.log.ID(), Root: r.engine.Root(), Project: r.engine.project().Root(), Transcript: r.transcribe(), Mode: mode}
	var waiting errgroup.Group
	waiting.SetLimit(maxParallelHooks)
	// Calls that run together must not both take a hook that runs once.
	jobs = slices.DeleteFunc(jobs, func(job hook.Job) (taken bool) {
		if job.Once {
			_, taken = r.spent.LoadOrStore(r.onceKey(job), true)
		}
		return taken
	})
	runs := make([]event.HookRan, len(jobs))
	for i, job := range jobs {
		if job.Async {
			r.async.Go(func() { _ = r.log.Append(job.Run(ctx, in)) }) // the run's next write fails in the same way
			continue
		}
		waiting.Go(func() error {
			runs[i] = job.Run(ctx, in)
			return nil
		})
	}
	_ = waiting.Wait()
	for i, job := range jobs {
		if job.Once && !job.Async && (runs[i].Outcome != event.HookAnswered || runs[i].Decision == event.HookBlocked) {
			r.spent.Delete(r.onceKey(job))
		}
	}
	return slices.DeleteFunc(runs, func(ran event.HookRan) bool { return ran.Event == "" })
}

// transcribe brings the transcript up to date, and returns its path. Most hooks can do without, so a failure is only told.
func (r *runHooks) transcribe() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	events, err := r.engine.options.Store.EventsOfTypes(r.log.ID(), r.written, hook.TranscriptTypes...)
	if err == nil && r.transcript == nil {
		r.transcript, err = os.CreateTemp("", "transom-transcript-*.jsonl")
	}
	if err == nil && len(events) > 0 {
		r.written, err = events[len(events)-1].ID, hook.WriteTranscript(r.transcript, events)
	}
	if err != nil {
		r.tellOnce("Hooks get no transcript, since it can't be written. Check that the temporary folder is writable and has space.")
		return ""
	}
	return r.transcript.Name()
}
