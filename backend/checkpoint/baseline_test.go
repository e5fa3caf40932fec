//go:build unix

package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func (r *rig) stored() (folders, copies int) {
	check(r.exclusively(r.t.Context(), func() error {
		check(r.baseline.refresh())
		return r.baseline.db.QueryRow(`SELECT (SELECT count(*) FROM folders), (SELECT count(*) FROM copies)`).Scan(&folders, &copies)
	}))
	return folders, copies
}

func TestADamagedBaselineIsRebuilt(t *testing.T) {
	for name, damage := range map[string]func(r *rig) error{
		"deleted":     func(r *rig) error { return os.Remove(r.baseline.file) },
		"all deleted": func(r *rig) error { return os.RemoveAll(r.folder) },
		"garbage": func(r *rig) error {
			r.Close()
			return os.WriteFile(r.baseline.file, bytes.Repeat([]byte("x"), 9000), 0o600)
		},
		"cut off":    func(r *rig) error { r.Close(); return os.Truncate(r.baseline.file, 5000) },
		"a bad row":  func(r *rig) error { _, err := r.baseline.db.Exec(`UPDATE folders SET data = data || 'x'`); return err },
		"a lost row": func(r *rig) error { _, err := r.baseline.db.Exec(`DELETE FROM folders WHERE path = x'64'`); return err },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "mkdir d; echo 1 >d/a")
			r.expect(r.command("true"))
			check(damage(r))
			r.expect(r.another().command("echo 2 >d/a"), "d/a 1 2")
			if r.life.Err() == nil {
				r.expect(r.command("echo 3 >d/a"), "d/a 2 3")
			}
		})
	}
}

func TestABaselineLostDuringACommandCreatesNothing(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	for _, lose := range []string{r.baseline.file, r.folder} {
		r.expect(r.command(fmt.Sprintf("echo 2 >a; rm -r %q", lose)), ".: its checkpoint was lost")
	}
	r.expect(r.command("rm a"), "a 2 -")
}

func TestOldCopiesAreFreed(t *testing.T) {
	const secret = "hunter2-0123456789"
	r := newRig(t, "mkdir d; echo 1 >d/a; echo "+secret+" >b")
	onDisk := func() (found bool) {
		for _, file := range must(filepath.Glob(r.baseline.file + "*")) {
			found = found || bytes.Contains([]byte(r.sh(fmt.Sprintf("cat %q", file))), []byte(secret))
		}
		return found
	}
	r.expect(r.command("rm -r d"), "d / -", "d/a 1 -")
	if !onDisk() {
		t.Fatal("this test can't see the copies")
	}
	r.sh("echo 2 >b")
	check(r.Forget())
	if folders, copies := r.stored(); folders != 1 || copies != 1 || onDisk() {
		t.Errorf("the baseline has %d folders and %d copies; the old content: %v", folders, copies, onDisk())
	}
	if mode := must(os.Stat(r.folder)).Mode().Perm(); mode != 0o700 {
		t.Errorf("its mode is %o", mode)
	}
}

func TestTheBaselineOfAnUnusedProjectIsDeleted(t *testing.T) {
	r := newRig(t, "")
	home := r.options.Store.Home()
	old, recent := rigAt(t, t.TempDir(), home, "echo 1 >a"), rigAt(t, t.TempDir(), home, "")
	old.expect(old.command("true"))
	recent.expect(recent.command("true"))
	old.sh(fmt.Sprintf("touch -t 202001010000 %q/*", old.folder))
	r.Warm()
	r.background.Wait()
	if must(lstat(old.baseline.file)).form != noForm || must(lstat(recent.baseline.file)).form != fileForm {
		t.Error("the wrong baseline is left")
	}
	old.expect(old.command("rm a"), "a 1 -")
}

// stopsAt is cancelled once it has been asked so many times.
type stopsAt struct {
	context.Context
	left int
}

func (c *stopsAt) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAStoppedFirstCheckpointKeepsItsProgress(t *testing.T) {
	r := newRig(t, "for i in $(seq 40); do echo $i >$i; done")
	if err := r.exclusively(t.Context(), func() error { return r.update(&stopsAt{t.Context(), 20}) }); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	next := r.another()
	if _, copies := next.stored(); copies == 0 || copies == 40 {
		t.Errorf("%d copies were kept", copies)
	}
	next.Warm()
	next.Warm()
	next.expect(next.command("rm 1 9"), "1 1 -", "9 9 -")
	if _, copies := next.stored(); copies != 38 {
		t.Errorf("there are %d copies", copies)
	}
}

func TestWaitingForAnotherProcessCanBeStopped(t *testing.T) {
	r := newRig(t, "")
	check(r.another().exclusively(t.Context(), func() error {
		r.Warm()
		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if _, err := r.Begin(ctx, Work{Session: "a"}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		r.Close()
		return nil
	}))
	r.another().expectLate("a", "")
}

func TestACommandIsNotBlamedForAWriteThatBeganBeforeIt(t *testing.T) {
	r := newRig(t, "")
	writing := must(r.another().Begin(t.Context(), Work{Session: "writer", CallID: "edit", Paths: []string{"a"}}))
	command := r.begin("other")
	check(r.write("a", "1"))
	for _, change := range must(Load(r.options.Store, must(command.End()).Changes)) {
		if !change.Uncertain {
			t.Errorf("the command is blamed for %s", change.Path)
		}
	}
	r.expect(must(writing.End()), "a - 1")
}

func TestProcessesShareAProject(t *testing.T) {
	first := newRig(t, "")
	var sessions sync.WaitGroup
	for i, r := range []*rig{first, first, first.another(), first.another()} {
		sessions.Go(func() {
			name := fmt.Sprint(i)
			r.Warm()
			for round := range 10 {
				r.expect(r.tool(name, fmt.Sprint("tool", i, "-", round), "1"), fmt.Sprint("tool", i, "-", round, " - 1"))
				span := r.begin(name)
				check(r.write(name, fmt.Sprint(round)))
				seen := false
				for _, change := range must(Load(r.options.Store, must(span.End()).Changes)) {
					seen = seen || change.Path == name && r.describe(change.After) == fmt.Sprint(round)
					if change.Path != name && !change.Uncertain {
						t.Errorf("session %s is blamed for %s", name, change.Path)
					}
				}
				if !seen {
					t.Errorf("session %s lost its write %d", name, round)
				}
			}
		})
	}
	sessions.Wait()
}
