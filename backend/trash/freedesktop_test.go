//go:build unix && !darwin

package trash

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"transom/backend/workspace/workspacetest"
)

func scratch(t *testing.T, files map[string]string) workspacetest.Project {
	p := workspacetest.New(t, files)
	t.Setenv("XDG_DATA_HOME", p.Abs("../data"))
	return p
}

func TestTheHomeTrashKeepsNamesakesApartAndGivesThemBack(t *testing.T) {
	const name = "dir/50% й.txt"
	p := scratch(t, map[string]string{name: "first"})
	first, err := Put(p.Abs(name))
	p.Must(err)
	p.Write(name, "second")
	if err := first.Restore(); !errors.Is(err, fs.ErrExist) {
		t.Fatalf("restoring over a file gave %v", err)
	}
	_, err = Put(p.Abs(name))
	p.Must(err)

	p.Expect("../data/Trash/files/50% й.txt", "first")
	p.Expect("../data/Trash/files/50% й.txt.2", "second")
	record, _ := os.ReadFile(p.Abs("../data/Trash/info/50% й.txt.2.trashinfo"))
	if !regexp.MustCompile(`^\[Trash Info\]\nPath=/.*/dir/50%25%20%D0%B9\.txt\nDeletionDate=\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\n$`).Match(record) {
		t.Errorf("the record is %q", record)
	}

	p.Must(os.Remove(p.Abs("dir")))
	p.Must(first.Restore())
	p.Expect(name, "first")
	if left, _ := os.ReadDir(p.Abs("../data/Trash/info")); len(left) != 1 {
		t.Errorf("%d records are left", len(left))
	}
}

func TestALinkGoesWithoutItsTargetAndALongNameFits(t *testing.T) {
	long := strings.Repeat("目", 85)
	p := scratch(t, map[string]string{"real/a": "a"})
	p.Link(long, "real")
	item, err := Put(p.Abs(long))
	p.Must(err)
	p.Expect("real/a", "a")
	p.Must(item.Restore())
	p.Expect(long+"/a", "a")
}

func TestAnotherVolumeUsesTheSharedTrashOnlyIfItIsSticky(t *testing.T) {
	p := scratch(t, map[string]string{"src/a": "a", "src/b": "b", ".Trash/": ""})
	_, err := putOnVolume(p.Root(), p.Abs("src/a"))
	p.Must(err)
	p.Expect(fmt.Sprintf(".Trash-%d/files/a", os.Getuid()), "a")

	p.Must(os.Chmod(p.Abs(".Trash"), 0o777|fs.ModeSticky))
	item, err := putOnVolume(p.Root(), p.Abs("src/b"))
	p.Must(err)
	p.Expect(filepath.Join(".Trash", fmt.Sprint(os.Getuid()), "files/b"), "b")
	if record, _ := os.ReadFile(item.record); !strings.Contains(string(record), "\nPath=src/b\n") {
		t.Errorf("the record is %q", record)
	}
}

func TestWithoutATrashTheFileStays(t *testing.T) {
	p := scratch(t, map[string]string{"a": "a", "../data/Trash": "a file in its place"})
	if _, err := Put(p.Abs("a")); !errors.Is(err, ErrUnavailable) {
		t.Fatalf("got %v", err)
	}
	p.Expect("a", "a")
}

func TestANamesakeInAnEmptiedTrashIsNotTakenForTheItem(t *testing.T) {
	p := scratch(t, map[string]string{"ours/a.txt": "ours", "theirs/a.txt": "theirs"})
	ours, err := Put(p.Abs("ours/a.txt"))
	p.Must(err)
	p.Must(os.RemoveAll(p.Abs("../data/Trash")))
	_, err = Put(p.Abs("theirs/a.txt"))
	p.Must(err)
	if err := ours.Restore(); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("restoring gave %v", err)
	}
	p.Expect("../data/Trash/files/a.txt", "theirs")
}
