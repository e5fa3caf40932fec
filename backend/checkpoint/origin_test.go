//go:build unix

package checkpoint

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// hereAndElsewhere runs a test with the second party in this process, and then in another.
func hereAndElsewhere(t *testing.T, setup string, test func(r, other *rig)) {
	t.Run("here", func(t *testing.T) { r := newRig(t, setup); test(r, r) })
	t.Run("elsewhere", func(t *testing.T) { r := newRig(t, setup); test(r, r.another()) })
}

func TestChangesBetweenCallsAreTheUsers(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	r.expect(r.command("echo 2 >a"), "a 1 2")
	r.sh("echo 3 >a; echo 1 >b")
	r.expectLate("a", "")
	r.expect(r.command("echo 4 >a"), "a 3 4")
}

func TestWritesOfOthersDuringACommand(t *testing.T) {
	hereAndElsewhere(t, "echo .env >.gitignore; for f in .env both edited own saved; do echo 1 >$f; done; ln -s saved link", func(r, other *rig) {
		span := r.begin("a")
		other.save("link", "2")
		other.save("saved", "3")
		other.save("new/deep/file", "2")
		other.save(".env", "2")
		other.save("both", "2")
		other.expect(other.tool("b", "edited", "2"), "edited 1 2")
		r.sh("echo 3 >both; echo 3 >own")
		other.save("private", "only the user's")
		r.expect(must(span.End()), "both 1 3 ?", "own 1 3")
		if !r.options.Store.LacksBlob(fmt.Sprintf("%x", sha256.Sum256([]byte("only the user's")))) {
			r.t.Error("the user's save was stored")
		}
	})
}

func TestAWriteThatOutlastsACommandOrPrecedesIt(t *testing.T) {
	hereAndElsewhere(t, "echo 1 >a", func(r, other *rig) {
		span := r.begin("a")
		check(other.ByUser([]string{"a"}, func() error {
			r.sh("echo 2 >a")
			r.expect(must(span.End()), "a 1 2 ?")
			return nil
		}))
		check(other.ByUser([]string{"a"}, func() error {
			span = r.begin("a")
			return r.write("a", "3")
		}))
		r.expect(must(span.End()))
	})
}

func TestAUsersWriteToAnyPathOrToAFolder(t *testing.T) {
	hereAndElsewhere(t, "mkdir d; echo 1 >d/a", func(r, other *rig) {
		span := r.begin("a")
		check(other.ByUser(nil, func() error { return r.write("b", "1") }))
		r.expect(must(span.End()), "b - 1 ?")

		span = r.begin("a")
		check(other.ByUser([]string{"d"}, func() error { return os.RemoveAll(filepath.Join(r.root, "d")) }))
		r.sh("echo 2 >b")
		r.expect(must(span.End()), "b 1 2", "d/a 1 - ?")
	})
}

func TestIdleCallsCreateNothing(t *testing.T) {
	r := newRig(t, "")
	r.save("a", "1")
	if failure := errors.New("full"); !errors.Is(r.ByUser(nil, func() error { return failure }), failure) {
		t.Error("the write's error is lost")
	}
	r.expectLate("a", "")
	check(r.Forget())
	r.Close()
	if _, err := os.Stat(filepath.Dir(r.folder)); err == nil {
		t.Error("a folder was made")
	}
}

func TestCommandsThatOverlap(t *testing.T) {
	hereAndElsewhere(t, "", func(r, other *rig) {
		first := r.begin("a")
		r.sh("echo 1 >early")
		second := other.begin("b")
		r.sh("echo 1 >shared")
		r.expect(must(first.End()), "early - 1", "shared - 1 ?")
		r.sh("echo 1 >late")
		other.expect(must(second.End()), "late - 1", "shared - 1 ?")
	})
}

func TestAChangeOutsideTheFootprintIsUncertain(t *testing.T) {
	r := newRig(t, "")
	span := must(r.Begin(t.Context(), Work{Session: "a", Expected: func(path string) bool { return strings.HasPrefix(path, "d/e") }}))
	r.sh("mkdir -p d/e; echo 1 >d/e/a; echo 1 >b")
	r.expect(must(span.End()), "b - 1 ?", "d - /", "d/e - /", "d/e/a - 1")
}

func TestWhatIsMovedInFromAnUncoveredPlaceIsUncertain(t *testing.T) {
	r := newRig(t, "echo build >.gitignore; mkdir -p build/d; echo 1 >build/a; echo 2 >build/b; echo 3 >build/d/c; echo 4 >b")
	if birth(r.root) == 0 {
		t.Skip("this file system does not tell when a file was made")
	}
	time.Sleep(60 * time.Millisecond)
	r.expect(r.command("cp -p build/a copy; mv build/* ."), "a - 1 ?", "b 4 2 ?", "copy - 1", "d - / ?", "d/c - 3 ?", "build: ignored")
}

func TestABackupMadeByRenamingIsTheCommands(t *testing.T) {
	r := newRig(t, "echo 1 >a; echo 2 >b")
	time.Sleep(60 * time.Millisecond)
	r.expect(r.command("sed -i.bak s/1/3/ a b"), "a 1 3", "a.bak - 1", "b.bak - 2")
}

func TestABackgroundJob(t *testing.T) {
	hereAndElsewhere(t, "echo log >.gitignore", func(r, other *rig) {
		span := r.begin("a")
		r.busy.Store("a", true)
		r.expect(must(span.End()))
		r.expectLate("a", "")

		r.sh("echo 1 >one; echo 1 >>log")
		other.save("saved", "1")
		others := other.begin("b")
		r.sh("echo 1 >two")
		other.expect(must(others.End()), "two - 1 ?")
		next := must(r.Begin(t.Context(), Work{Session: "a", CallID: "next"}))
		r.sh("echo 1 >own")
		r.expect(must(next.End()), "own - 1")
		r.expect(r.tool("a", "edited", "1"), "edited - 1")
		other.expectLate("b", "")
		r.expectLate("a", "call of a", "one - 1 ?", "two - 1 ?", "log: ignored")

		r.sh("echo 2 >one; echo 2 >>log")
		r.busy.Delete("a")
		r.expectLate("a", "call of a", "one 1 2 ?")
		r.sh("echo 3 >one")
		r.expectLate("a", "")
		other.expect(other.command("rm one"), "one 3 -")
	})
}

func TestAJobThatEndsWithItsProcess(t *testing.T) {
	r := newRig(t, "")
	r.busy.Store("a", true)
	r.expect(r.command("true"))
	r.sh("echo 1 >a")
	r.busy.Delete("a")
	r.Close()
	r.sh("echo 1 >users")
	r.another().expectLate("a", "call of a", "a - 1 ?")
}

func TestCallsCutShortByACrash(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	next := r.another()
	span := r.begin("a")
	r.sh("echo 2 >a")
	next.expectLate("a", "") // it still runs
	check(span.journal.lock.Close())
	check(appendTo(span.journal.file(), 0, []byte("\n{\"Changes\":[{")))
	other := next.begin("b")
	r.sh("echo 1 >b")
	next.expect(must(other.End()), "b - 1")
	next.expectLate("a", "call of a", "a 1 2 ?")

	span = r.begin("a")
	r.sh("rm b")
	check(span.journal.lock.Close())
	next.expectLate("a", "call of a", "b 1 - ?")

	span = must(r.Begin(t.Context(), Work{Session: "a", CallID: "edit", Paths: []string{"a"}}))
	r.sh("echo 3 >a")
	check(span.journal.lock.Close())
	next.expectLate("a", "edit", "a 2 3 ?")
	if left := must(os.ReadDir(string(r.journals))); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
