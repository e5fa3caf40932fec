//go:build unix

package checkpoint

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAFileToolNeitherScansNorWaits(t *testing.T) {
	r := newRig(t, "echo 1 >a; chmod 600 a")
	check(r.exclusively(t.Context(), func() error { // as the first checkpoint does
		r.expect(r.tool("a", "a", "2"), "a 1(600) 2(600)")
		r.expect(r.tool("a", "a", "2"))
		r.expect(r.tool("a", "d/e/f", "3"), "d - /", "d/e - /", "d/e/f - 3")
		return nil
	}))
	if _, err := os.Stat(r.baseline.file); err == nil {
		t.Error("a file tool made a baseline")
	}
}

func TestWhatAFileToolWroteStaysCovered(t *testing.T) {
	r := newRig(t, "printf '.env\\nbuild\\n' >.gitignore; echo 1 >.env; mkdir -p build/deep; echo 1 >build/deep/a; echo o >build/o")
	outside := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "notes")
	r.expect(r.command("true"))
	r.expect(r.tool("a", ".env", "2"), ".env 1 2")
	r.expect(r.tool("a", filepath.Join(r.root, "build/deep/a"), "2"), "build/deep/a 1 2")
	r.expect(r.tool("a", outside, "2"), outside+" - 2")

	later := r.another()
	later.expect(later.command(fmt.Sprintf("echo 3 >%[1]q; echo 3 >%[1]q.other; rm -r .env build", outside)),
		".env 2 -", outside+" 2 3", "build / -", "build/deep / -", "build/deep/a 2 -", "build/o: ignored")
	r.expect(r.command(fmt.Sprintf("echo 4 >.env; rm -r %q", filepath.Dir(outside))), ".env - 4", outside+" 3 -")
}

func TestWhatGitTracksIsCoveredThoughIgnored(t *testing.T) {
	for name, setup := range map[string]string{
		"version 2": "git init -q",
		"version 3": "git init -q; echo 1 >intended; git add -N intended",
		"version 4": "git init -q; git config index.version 4",
		"sha256":    "git init -q --object-format=sha256",
		"worktree":  `git init -q "$PWD-main"; git -C "$PWD-main" commit -q --allow-empty -m x; git -C "$PWD-main" worktree add -q "$PWD"`,
	} {
		t.Run(name, func(t *testing.T) {
			long := strings.Repeat("a", 200)
			r := newRig(t, setup+"; printf '*.gen\\nlib\\n' >.gitignore; mkdir lib; for f in "+long+" b.gen c.gen lib/d lib/e; do echo 1 >$f; done; git add -f a* b.gen lib/d")
			r.expect(r.command("rm *.gen lib/*"), "b.gen 1 -", "lib/d 1 -", "c.gen: ignored", "lib/e: ignored")
		})
	}
}

func TestRepositoriesAreLeftAsTheyWere(t *testing.T) {
	r := newRig(t, `git init -q; echo 1 >a; echo '*.log' >.gitignore; git add .; git commit -qm x; echo 2 >a; git stash -q; echo 3 >a; git add a
		git init -q inner; echo 1 >inner/b.log; echo c >inner/.git/info/exclude; echo 1 >inner/c; : >top.log`)
	fingerprint := func() map[string]string {
		found := map[string]string{}
		check(filepath.WalkDir(r.root, func(path string, _ fs.DirEntry, err error) error {
			if strings.Contains(path+"/", "/.git/") {
				content, _ := os.ReadFile(path)
				found[path] = fmt.Sprint(must(lstat(path)), string(content))
			}
			return err
		}))
		return found
	}
	before := fingerprint()
	r.expect(r.command("echo 4 >a; rm inner/b.log"), "a 3 4", "inner/b.log 1 -")
	r.expect(r.tool("a", "a", "5"), "a 4 5")
	r.expectUncovered("top.log: ignored", "inner/c: ignored")
	if len(before) == 0 || !maps.Equal(before, fingerprint()) {
		t.Error("something in .git has changed")
	}
	r.expect(r.command("git commit -qm y; git -C inner branch -m other"))
	r.expect(r.tool("a", ".git/description", "mine"), ".git/description: git's own data")
}

func TestOddNames(t *testing.T) {
	names := []string{" a", "-b", "c\nd", `e\f`, "g*", "ü"}
	if runtime.GOOS == "linux" {
		names = append(names, "\xff\xfe")
	}
	r := newRig(t, "")
	var want []string
	for _, name := range names {
		check(r.write(name+"/"+name, "1"))
		want = append(want, name+" / -", name+"/"+name+" 1 -")
	}
	r.expect(r.command("true"))
	r.expect(r.another().command("rm -r ./*"), want...)
}

func TestTheSizeLimit(t *testing.T) {
	r := newRig(t, "echo 1 >grows; echo 1 >bursts; echo 123456 >shrinks; echo 123456 >goes; echo 123456 >edited")
	r.limits.fileBytes, r.limits.heldFileBytes = 4, 8
	r.expectUncovered("edited: over the size limit", "goes: over the size limit", "shrinks: over the size limit")
	r.expect(r.tool("a", "edited", "654321"), "edited 123456 654321")
	r.expect(r.command("echo 123456 >grows; echo 123456789 >bursts; echo 1 >shrinks; echo 12345 >new; rm goes edited"),
		"edited 654321 -", "grows 1 123456",
		"bursts: over the size limit", "goes: over the size limit", "new: over the size limit", "shrinks: over the size limit")
	r.expect(r.command("rm shrinks"), "shrinks 1 -")
	r.expect(r.tool("a", "bursts", "1"), "bursts: over the size limit")
}

func TestTheLimitsOfAProject(t *testing.T) {
	t.Run("bytes", func(t *testing.T) {
		r := newRig(t, "echo 1234567 >a; echo 1 >b; echo 12 >c")
		r.limits.totalBytes = 10
		r.expectUncovered("a: past the limit for a project")
		r.expect(r.command("echo 123456 >d"), "d: past the limit for a project")
		r.expect(r.command("rm b c"), "b 1 -", "c 12 -") // which makes room for d, and does not create it
		r.expect(r.command("rm a d"), "d 123456 -", "a: past the limit for a project")
	})
	t.Run("entries", func(t *testing.T) {
		r := newRig(t, "mkdir -p d/e; echo 1 >d/a; echo 1 >d/b; echo 1 >d/e/c")
		r.limits.entries = 4
		r.expectUncovered("d/e: past the limit for a project")
		r.expect(r.command("rm d/a d/b"), "d/a 1 -", "d/b 1 -")
		r.expect(r.command("rm d/e/c"), "d/e/c 1 -")
	})
	t.Run("one folder", func(t *testing.T) {
		r := newRig(t, "mkdir d; touch d/a d/b d/c")
		r.limits.folderEntries = 2
		r.expectUncovered("d: too many files in one folder")
		r.expect(r.command("true"))
		r.expect(r.command("rm d/a"), "d: too many files in one folder")
		r.expect(r.command("touch d/x d/y"), "d: too many files in one folder")
	})
}

func TestAnIgnoredFolderIsNotEntered(t *testing.T) {
	r := newRig(t, "echo node_modules >.gitignore; mkdir -p node_modules/a/b; echo 1 >node_modules/a/b/c")
	r.expectUncovered("node_modules: ignored")
	if folders, copies := r.stored(); folders != 1 || copies != 1 {
		t.Errorf("the baseline has %d folders and %d copies", folders, copies)
	}
}

func TestAHomeFolder(t *testing.T) {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	r := rigAt(t, root, filepath.Join(root, "data"), "mkdir .ssh .config; echo 1 >.ssh/key; echo 1 >.profile")
	t.Setenv("HOME", root)
	r.expect(r.tool("a", ".config/a", "1"), ".config/a - 1")
	r.expectUncovered(".ssh: program data in the home folder", "data: Transom's own data")
	r.expect(r.command("rm .profile .config/a; touch data/new"), ".config/a 1 -", ".profile 1 -")

	inData := rigAt(t, filepath.Join(root, "data"), filepath.Join(root, "data"), "")
	inData.expectUncovered(".: Transom's own data")
}

func TestAWholeDiskIsNotCopied(t *testing.T) {
	r := rigAt(t, "/", t.TempDir(), "")
	r.expectUncovered(".: a whole disk")
	if folders, copies := r.stored(); folders != 1 || copies != 0 {
		t.Errorf("the baseline has %d folders and %d copies", folders, copies)
	}
}

func TestUnreadableEntries(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root reads everything")
	}
	r := newRig(t, "mkdir d e; for f in a b d/c e/f; do echo 1 >$f; done; chmod 0 a d")
	t.Cleanup(func() { r.sh("chmod -R u+rwx .") })
	r.expectUncovered("a: unreadable", "d: unreadable")
	r.expect(r.command("true"))
	r.expect(r.command("chmod 644 a; chmod 755 d; chmod 0 b e"), "b 1 1(0)", "d /(0) /", "e / /(0)", "a: unreadable", "d: unreadable", "e: unreadable")
	r.expect(r.command("chmod 644 d"), "d / /(644)", "d/c: unreadable")
	r.expect(r.command("chmod 755 d"), "d /(644) /")
}

func TestManyUncoveredPathsShareRows(t *testing.T) {
	paths := map[string]reason{".env": ignored}
	for i := range 40 {
		paths[fmt.Sprintf("src/%d.o", i)], paths[fmt.Sprintf("p%d/__pycache__", i)] = ignored, ignored
	}
	if got, want := fmt.Sprint(summarize(paths)), "[{.env ignored} {**/__pycache__ (40) ignored} {src/*.o (40) ignored}]"; got != want {
		t.Errorf("got %s", got)
	}
	for i := range 40 {
		paths[fmt.Sprintf("q%d/%[1]d", i)] = tooLarge
	}
	if rows := summarize(paths); len(rows) != listedUncovered || rows[0].Path != ".env" || rows[len(rows)-1].Path != "14 more" {
		t.Errorf("got %v", rows)
	}
}
