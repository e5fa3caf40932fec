package filetool_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/tool/tooltest"
)

func TestWrite(t *testing.T) {
	b := newBench(t, map[string]string{"old": "\uFEFFa\r\nb\r\n", "blob": "\x00\x01"})
	created := b.call("file_write", args{"path": "new/run.bat", "content": "a\r\n"})
	b.Expect("new/run.bat", "a\r\n")
	want := event.Diff{Path: "new/run.bat", Unified: "@@ -0,0 +1,1 @@\n+a\n", Added: 1, Created: true}
	if *created.Display.Diff != want || created.Display.Summary != "Created new/run.bat" {
		t.Errorf("got %+v, %+v", created.Display, created.Display.Diff)
	}
	b.says("file_write", args{"path": "empty", "content": ""}, "Created empty (0 lines).", "Created empty")
	b.Expect("empty", "")
	b.says("file_write", args{"path": "old", "content": "a\nc\n"}, "Wrote old (2 lines).", "Edited old")
	b.says("file_write", args{"path": "old", "content": "a\nc\n"}, "old already has this content.", "old already has this content")
	b.Expect("old", "\uFEFFa\r\nc\r\n")
	if backup, _ := b.session.Backup("old"); string(backup) != "\uFEFFa\r\nb\r\n" {
		t.Errorf("backed up %q", backup)
	}
	for path, reason := range map[string]string{"blob": "is binary", "new": "is a folder", "dir/": "names a folder", "old/x": "is a file and not a folder"} {
		b.refuses("file_write", args{"path": path, "content": "x"}, reason)
	}
}

func TestWriteRefusesAPlaceholder(t *testing.T) {
	const lazy = "a()\n// ... rest unchanged\n"
	b := newBench(t, map[string]string{"f.js": "a()\nb()\nc()\n"})
	b.refuses("file_write", args{"path": "f.js", "content": lazy}, `"// ... rest unchanged" in place of existing code`)
	b.Expect("f.js", "a()\nb()\nc()\n")
	b.call("file_write", args{"path": "new.js", "content": lazy})
	b.Expect("new.js", lazy)
}

func TestTheUsersChangeSurvives(t *testing.T) {
	b := newBench(t, map[string]string{"f": "a\n"})
	write := args{"path": "f", "content": "whole\n"}
	b.call("file_read", args{"path": "f"})
	b.Write("f", "a\nmine\n")
	b.refuses("file_write", write, "Read it again")
	b.says("file_patch", args{"path": "f", "search": "a", "replace": "b"},
		"Edited f.\nThe file had changed since you last read it. The edit was made to its current content; read it again before you rewrite it.\n1\tb\n2\tmine", "Edited f")
	b.refuses("file_write", write, "Read it again")
	b.Expect("f", "b\nmine\n")
	b.call("file_read", args{"path": "f"})
	b.call("file_write", write)
	b.Expect("f", "whole\n")
}

func TestWhatHappensWhileTheUserDecides(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile    func(bench)
		reason, left string
	}{
		"saved":     {func(b bench) { b.Write("f", "mine") }, "changed on disk", "mine"},
		"unsaved":   {func(b bench) { b.Link("alias", "f"); b.SetUnsaved([]string{"alias"}) }, "unsaved changes", "old"},
		"read-only": {func(b bench) { b.Must(os.Chmod(b.Abs("f"), 0o444)) }, "read-only", "old"},
	} {
		for tool, a := range map[string]args{"file_write": {"path": "f", "content": "new"}, "file_patch": {"path": "f", "search": "old", "replace": "new"}} {
			t.Run(name+" "+tool, func(t *testing.T) {
				b := newBench(t, map[string]string{"f": "old"})
				action := b.prepare(tool, a)
				test.meanwhile(b)
				_, err := action.Run(t.Context())
				b.ExpectError(err, test.reason)
				if test.left == "old" {
					_, err = b.session.Prepare(t.Context(), b.tools[tool], a)
					b.ExpectError(err, test.reason)
				}
				b.Expect("f", test.left)
				if _, found := b.session.Backup("f"); found {
					t.Error("a refused write was backed up")
				}
			})
		}
	}
}

func TestFileThatAppearsBeforeItIsCreated(t *testing.T) {
	b := newBench(t, nil)
	action := b.prepare("file_write", args{"path": "f", "content": "new"})
	b.Write("f", "")
	_, err := action.Run(t.Context())
	b.ExpectError(err, "changed on disk")
	b.Expect("f", "")
}

type sessionWithoutBackups struct{ *tooltest.Session }

func (sessionWithoutBackups) BackUp(string, []byte, bool) error { return errors.New("disk full") }

func TestNoWriteWithoutABackup(t *testing.T) {
	b := newBench(t, map[string]string{"f": "old"})
	action, err := b.tools["file_write"].Prepare(t.Context(), sessionWithoutBackups{b.session}, `{"path":"f","content":"new"}`)
	b.Must(err)
	_, err = action.Run(t.Context())
	b.ExpectError(err, "could not be backed up: disk full")
	b.Expect("f", "old")
}

func TestAPartialReadDoesNotClearTheGuard(t *testing.T) {
	b := newBench(t, map[string]string{"f": "a\n"})
	write := args{"path": "f", "content": "whole\n"}
	read := func(a args) { a["path"] = "f"; b.call("file_read", a) }
	read(args{})
	b.Write("f", "a\nb\n\nmine\n")
	read(args{"limit": 2})
	read(args{"offset": 4})
	b.refuses("file_write", write, "read the rest, from offset 3, or patch it")

	b.Write("f", "mine too\nb\n\n"+strings.Repeat("x", 3000)+"\n")
	read(args{"offset": 3})
	b.refuses("file_write", write, "from offset 1,")
	read(args{})
	read(args{"offset": 4, "column": 2500})
	b.refuses("file_write", write, "from offset 4 and column 2001")
	read(args{"offset": 4, "column": 2001})
	b.call("file_write", write)

	b.Write("f", lines(5000))
	b.pageThrough(args{"path": "f"})
	b.call("file_write", write)
	b.Expect("f", "whole\n")
}

func TestEscapedTagsAreMappedBack(t *testing.T) {
	const raw, escaped, other = "<transom-hint>a</Transom-Hint>\n", "&lt;transom-hint>a&lt;/Transom-Hint>\n", "&lt;transom-widget> &lt;b>\n"
	changed := func(text string) string { return strings.Replace(text, ">a", ">z", 1) }
	for _, test := range []struct{ file, written, wantWritten, wantPatched string }{
		{raw + other, changed(escaped) + other, changed(raw) + other, changed(raw) + other},
		{escaped, changed(escaped), changed(escaped), changed(escaped)},
		{raw + "&lt;transom-git>\n", escaped + "&lt;transom-git>\nnew\n", raw + "&lt;transom-git>\nnew\n", changed(raw) + "&lt;transom-git>\n"},
	} {
		b := newBench(t, map[string]string{"written": test.file, "patched": test.file})
		b.call("file_write", args{"path": "written", "content": test.written})
		b.Expect("written", test.wantWritten)
		b.call("file_patch", args{"path": "patched", "search": escaped, "replace": changed(escaped)})
		b.Expect("patched", test.wantPatched)
	}
}

func TestAStubIsNotWritten(t *testing.T) {
	b := newBench(t, map[string]string{"f": "a\n"})
	const snipped = "[snipped: 4 KB written to app/[id].ts; history_recall id 12]"
	for _, stub := range []string{snipped, " [dropped: by the user. history_recall id 7]\n"} {
		b.refuses("file_write", args{"path": "f", "content": stub}, "only a stub")
		b.refuses("file_write", args{"path": "new", "content": stub}, "only a stub")
		b.refuses("file_patch", args{"path": "f", "edits": []args{{"search": "a", "replace": stub}}}, "only a stub")
	}
	b.Expect("f", "a\n")
	for _, text := range []string{"A stub: " + snipped, snipped + "\ntext\n" + snipped} {
		b.call("file_write", args{"path": "new", "content": text})
		b.Expect("new", text)
	}
}
