package filetool_test

import (
	"os"
	"strings"
	"testing"
)

func patchOf(lines ...string) args {
	return args{"input": "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"}
}

func (b bench) expectEntries(want string) {
	b.t.Helper()
	entries, err := os.ReadDir(b.Root())
	b.Must(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != want {
		b.t.Errorf("the project has %s, want %s", got, want)
	}
}

func TestApplyPatchKeepsEachFilesForm(t *testing.T) {
	b := newBench(t, map[string]string{"crlf": "\uFEFFa\r\nb\r\n", "wide": "\xFF\xFEa\x00\n\x00", "gone": "x\n", "again": "old\r\n"})
	b.Must(os.Chmod(b.Abs("wide"), 0o751))
	b.says("apply_patch", patchOf(
		"*** Update File: crlf", " a", "+new", "*** Update File: ./crlf", "-b", "+B", "*** Update File: wide", "*** Move to: sub/wide", "-a", "+é",
		"*** Delete File: gone", "*** Add File: made", "+m", "*** Delete File: again", "*** Add File: again", "+fresh",
	), "Edited crlf.\n1\ta\n2\tnew\n3\tB\nMoved wide to sub/wide.\nEdited sub/wide.\n1\té\nDeleted gone.\nCreated made.\nEdited again.", "Changed 5 files")
	b.Expect("crlf", "\uFEFFa\r\nnew\r\nB\r\n")
	b.Expect("sub/wide", "\xFF\xFE\xE9\x00\n\x00")
	b.Expect("again", "fresh\r\n")
	b.expectEntries("again crlf made sub")
	if info, err := os.Stat(b.Abs("sub/wide")); err != nil || info.Mode().Perm() != 0o751 {
		t.Errorf("the moved file has %v, %v", info, err)
	}
	if backup, _ := b.session.Backup("gone"); string(backup) != "x\n" {
		t.Errorf("the backup is %q", backup)
	}
}

func TestAPatchOfOneFileCanBeAmended(t *testing.T) {
	b := newBench(t, map[string]string{"f": "a\n"})
	action := b.prepare("apply_patch", args{"patch": patchOf("*** Update File: f", "-a", "+b")["input"]})
	if action.Edit == nil || action.Edit.After != "b\n" || action.Intent.Path != "f" || action.Intent.Parts != nil {
		t.Errorf("got %+v", action)
	}
}

func TestApplyPatchChangesAllOrNothing(t *testing.T) {
	b := newBench(t, map[string]string{"a": "one\n", "b": "the second line\n", "stale": "1\n", "unsaved": "1\n", ".env": "KEY=a\n"})
	b.Link("link", "b")
	b.call("file_read", args{"path": "stale"})
	b.Write("stale", "2\n")
	b.SetUnsaved([]string{"unsaved"})
	for rest, reason := range map[string]string{
		"*** Update File: b\n-the second lime\n+x":      "closest lines, to copy from exactly:\n1\tthe second line",
		"*** Update File: stal\n-1":                     "Did you mean stale?",
		"*** Delete File: stale":                        "has changed since you last read it",
		"*** Add File: stale\n+3":                       "has changed since you last read it",
		"*** Delete File: unsaved":                      "unsaved changes",
		"*** Delete File: link":                         "symbolic link",
		"*** Update File: b\n*** Move to: a":            "since a exists",
		"*** Update File: .env\n*** Move to: plain":     "reading it needs consent",
		"*** Delete File: b\n*** Update File: b\n+x":    "earlier in the patch",
		"*** Add File: x/y\n+1\n*** Add File: x/y/z\n+": "the write failed and changed nothing",
	} {
		b.refuses("apply_patch", patchOf("*** Update File: a", "-one", "+two", rest), reason)
		b.Expect("a", "one\n")
		b.expectEntries(".env a b link stale unsaved")
	}
	action := b.prepare("apply_patch", patchOf("*** Update File: a", "-one", "+two", "*** Delete File: b"))
	b.Write("b", "typed meanwhile")
	_, err := action.Run(t.Context())
	b.ExpectError(err, "while this call was waiting")
	b.Expect("a", "one\n")
}

func TestApplyPatchTellsNothingOfAGuardedFileBeforeConsent(t *testing.T) {
	b := newBench(t, map[string]string{".env": "KEY=abcdef\n", "a": "one\n"})
	// Were the fault in the second file told at once, it would confirm the guess.
	for _, guess := range []string{"-KEY=abcdef", "-KEY=abcdeg"} {
		action := b.prepare("apply_patch", patchOf("*** Update File: .env", guess, "*** Update File: a", "-missing"))
		if _, err := action.Run(t.Context()); len(action.Intent.Parts) != 2 || err == nil || strings.Contains(err.Error(), "abcdef") {
			t.Errorf("got %+v, %v", action.Intent, err)
		}
	}
}
