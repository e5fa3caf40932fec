package engine_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/undo"
)

// dyingLog keeps a session's trail as a process would leave it that is killed just before or after its event is stored.
type dyingLog struct {
	bareLog
	stores bool
	trail  *[]byte
}

func (l dyingLog) file() string { return filepath.Join(l.db.Home(), "undoing", l.session) }

func (l dyingLog) Append(payloads ...event.Payload) (err error) {
	if l.stores {
		l.Must(l.bareLog.Append(payloads...))
	}
	*l.trail, err = os.ReadFile(l.file())
	l.Must(err)
	runtime.Goexit()
	return nil
}

// killed runs work up to its event, and leaves the trail with more lines at its end.
func (r *rig) killed(stores bool, more string, work func(*undo.Project, undo.Log)) {
	log := dyingLog{bareLog{r}, stores, new([]byte)}
	var process sync.WaitGroup
	process.Go(func() {
		work(undo.New(undo.Options{Store: r.db, Workspace: r.Workspace, HasJob: func(string) bool { return false }, ByUser: r.ByUser}), log)
	})
	process.Wait()
	r.Must(os.WriteFile(log.file(), append(*log.trail, more...), 0o600))
	r.Engine = r.start(false)
}

func TestARewindWhoseProcessWasKilledCanBeUndone(t *testing.T) {
	// This names the making of a folder c, which never came to pass, and is cut off in the next line.
	const untaken = `{"Path":"Yw==","From":{},"To":{"kind":"folder","mode":448}}` + "\n" + `{"Path":"`
	for _, stored := range []bool{false, true} {
		r := newRig(t, map[string]string{"a": "old\n"})
		r.work("go", patching("a", "old", "new"), writing("d/b", "made\n"))
		r.Write("a", "the user's\n")
		before := r.picture()
		if !stored {
			r.Write(".transom-unfinished.tmp", "half")
		}
		r.killed(stored, untaken, func(project *undo.Project, log undo.Log) {
			_, _ = project.Rewind(t.Context(), log, undo.RewindRequest{Step: 1, Files: true, Force: true})
		})
		r.Expect("a", "old\n")

		_, err := r.Load(r.session, 0)
		r.Must(err)

		rewinds, err := r.db.EventsOfType(r.session, event.Rewound{}.Type())
		r.Must(err)
		equal(t, len(rewinds), 1)
		equal(t, fates(r.goBack(undo.RewindRequest{Undoes: rewinds[0].ID})), "restore a, recreate d/b")
		equal(t, r.picture(), before)
	}
}

func TestTheAgentHearsOfAnUndoWhoseProcessWasKilled(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n"})
	r.work("go", patching("a", "old", "new"))
	r.killed(false, "", func(project *undo.Project, log undo.Log) {
		_ = project.Settle(t.Context(), log, undo.ReviewRequest{Action: event.ReviewUndo, Path: "a"})
	})

	r.work("more", running("true"))

	contains(t, r.sent(), "The user undid or restored", "- a")
	r.verdict(event.ReviewRedo, "")
	r.Expect("a", "new\n")
}

// slowListener stands still when it hears of a rewind.
type slowListener struct {
	*rig
	reached, resume chan struct{}
}

func (l slowListener) Event(e event.Event) {
	if _, isRewind := e.Data.(event.Rewound); isRewind {
		close(l.reached)
		<-l.resume
	}
	l.rig.Event(e)
}

func TestARewindHoldsUpOnlyItsOwnSession(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n"})
	r.work("go", patching("a", "old", "new"))
	slow, rewound := slowListener{r, make(chan struct{}), make(chan struct{})}, r.session
	r.Engine = engine.New(engine.Options{Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: slow})
	defer r.Close()
	resume, failures := sync.OnceFunc(func() { close(slow.resume) }), make(chan error, 2)
	defer resume()
	go func() {
		_, err := r.Rewind(t.Context(), rewound, filesTo(1))
		failures <- err
	}()
	<-slow.reached
	go func() { failures <- r.EditNotebook(rewound, "Waits for its turn.") }()

	r.session = store.NewSessionID()
	r.work("meanwhile", writing("b", "made\n"))

	resume()
	r.Must(<-failures)
	r.Must(<-failures)
	r.Expect("a", "old\n")
	r.Expect("b", "made\n")
}

func TestAReviewFindsWhatAJobWroteUntilItsProcessEnded(t *testing.T) {
	r := newRig(t, nil)
	r.work("go", use("shell", args{"command": "echo started; exec sleep 600", "background": true}))
	r.Write("late", "by the job, for all that Transom knows\n")
	r.Close()

	r.Engine = r.start(false)

	equal(t, r.reviewed(), "created late +1 -0 uncertain")
}

func TestAQueuedMessageOutlastsARewindAndIsSentOnce(t *testing.T) {
	r := newRig(t, nil)
	r.work("first", writing("a", "made\n"))
	r.set("permission.mode", "ask")
	r.model.Add(do(writing("b", "made\n")))
	r.send("second")
	next[event.PermissionRequested](r)
	r.Must(r.Send(r.session, "steering", event.DeliverNextStep))
	r.Stop(r.session)
	r.Wait(r.session)

	for _, step := range []int{3, 4} {
		r.goBack(undo.RewindRequest{Step: step, Conversation: true})
		r.model.Add(say("Seen."))
		r.send("again")
		r.Wait(r.session)

		contains(t, r.sent(), "first", "again")
		equal(t, strings.Count(r.sent(), "second"), 0)
		equal(t, strings.Count(r.sent(), "steering"), 4-step) // the second rewind takes it out with its step
	}
}
