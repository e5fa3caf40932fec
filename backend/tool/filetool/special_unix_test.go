//go:build unix

package filetool_test

import (
	"os"
	"syscall"
	"testing"
)

func TestPipesAndDevices(t *testing.T) {
	b := newBench(t, nil)
	b.Must(syscall.Mkfifo(b.Abs("pipe"), 0o666))
	b.Must(syscall.Mkfifo(b.Abs(".gitignore"), 0o666))
	b.refuses("file_read", args{"path": os.DevNull}, "is a device")
	b.refuses("file_read", args{"path": "pipe"}, "is a named pipe")
	b.refuses("file_write", args{"path": "pipe", "content": "x"}, "is a named pipe")
	b.refuses("search", args{"path": "pipe", "pattern": "x"}, "is a named pipe")
	b.refuses("dir_list", args{"path": "pipe"}, "not a folder")
	if got := b.call("search", args{"pattern": "x"}).Display.Summary; got != "Searched for “x”: no matches" {
		t.Errorf("got %q", got)
	}
}

func TestModeAndLinkSurvive(t *testing.T) {
	b := newBench(t, map[string]string{"run.sh": "one\n"})
	b.Must(os.Chmod(b.Abs("run.sh"), 0o755))
	b.Link("link", "run.sh")
	b.call("file_patch", args{"path": "link", "search": "one", "replace": "two"})
	b.call("file_write", args{"path": "link", "content": "three\n"})
	b.Expect("run.sh", "three\n")
	info, err := os.Stat(b.Abs("run.sh"))
	if target, _ := os.Readlink(b.Abs("link")); err != nil || info.Mode() != 0o755 || target != "run.sh" {
		t.Errorf("got %v, %v and a link to %q", info, err, target)
	}
}
