//go:build unix

package workspace_test

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

func TestWriteAtomicKeepsModesAndLinks(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"run.sh": "old"})
	p.Must(os.Chmod(p.Abs("run.sh"), 0o771))
	p.Link("link", "run.sh")
	p.Must(workspace.WriteAtomic(p.Abs("link"), []byte("new"), 0o600))
	p.Must(workspace.WriteAtomic(p.Abs("a/b/key"), []byte("k"), 0o600))
	p.Expect("run.sh", "new")
	for name, want := range map[string]fs.FileMode{"run.sh": 0o771, "a/b/key": 0o600} {
		if info, err := os.Lstat(p.Abs(name)); err != nil || info.Mode() != want {
			t.Errorf("%s: got %v, %v", name, info, err)
		}
	}
	if target, err := os.Readlink(p.Abs("link")); target != "run.sh" {
		t.Errorf("the link is gone: %v", err)
	}
}

// A limit on file size stands in for a full disk. It holds for a whole process, hence the child.
func TestFailedWriteKeepsTheOldBytes(t *testing.T) {
	if root := os.Getenv("FULL_DISK_PROJECT"); root != "" {
		w, _ := workspace.Open(root)
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000}); err != nil {
			t.Fatal(err)
		}
		_, err := w.SaveDocument("a.txt", strings.Repeat("x", 5000), "")
		t.Fatal(err)
	}
	p := workspacetest.New(t, map[string]string{"a.txt": "old"})
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "FULL_DISK_PROJECT="+p.Root())
	if output, _ := child.CombinedOutput(); !strings.Contains(string(output), "the write failed and changed nothing: a.txt: file too large") {
		t.Errorf("the child said %s", output)
	}
	p.Expect("a.txt", "old")
	if entries, _ := os.ReadDir(p.Root()); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

// What a reader can see at any moment is what a crash at that moment would leave.
func TestNoReaderSeesPartOfAWrite(t *testing.T) {
	contents := []string{strings.Repeat("a", 1<<18), strings.Repeat("b", 1<<17)}
	p := workspacetest.New(t, map[string]string{"f": contents[0]})
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 20 && err == nil; i++ {
			err = workspace.WriteAtomic(p.Abs("f"), []byte(contents[i%2]), 0o666)
		}
		done <- err
	}()
	for len(done) == 0 {
		if got, err := os.ReadFile(p.Abs("f")); string(got) != contents[0] && string(got) != contents[1] {
			t.Fatalf("saw %d bytes, %v", len(got), err)
		}
	}
	p.Must(<-done)
}

func TestSaveRefusesAReadOnlyFile(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"f": "old"})
	p.Must(os.Chmod(p.Abs("f"), 0o444))
	_, err := p.SaveDocument("f", "new", "")
	p.ExpectError(err, "read-only")
	p.Expect("f", "old")
}

func TestOpenWithoutPermission(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may open any folder")
	}
	p := workspacetest.New(t, nil)
	p.Must(os.Mkdir(p.Abs("locked"), 0))
	_, err := workspace.Open(p.Abs("locked"))
	p.ExpectError(err, "is denied")
}
