package workspace_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"transom/backend/textfile"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestOpen(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"file": ""})
	p.Link("../alias", "project")
	t.Chdir(p.Abs("../alias"))
	for _, dir := range []string{p.Abs("../alias"), ".", "../alias/"} {
		if w, err := workspace.Open(dir); err != nil || w.Root() != p.Root() {
			t.Errorf("%s: got %v, %v", dir, w, err)
		}
	}
	_, err := workspace.Open(p.Abs("missing"))
	p.ExpectError(err, "missing does not exist")
	_, err = workspace.Open(p.Abs("file"))
	p.ExpectError(err, "is a file, not a folder")
}

func TestResolve(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		"a b/語.go": "", "cafe\u0301/menu": "", "th\u00e9": "", "..dots": "", "../project-two/deep/x": "",
	})
	p.Link("out", "../project-two/deep")
	p.Link("in", "a b")
	p.Link("dangling", p.Abs("../project-two/new"))
	p.Link("../back", "project")
	p.Link("loop", "loop")
	t.Setenv("HOME", p.Abs("../project-two"))
	for given, want := range map[string]string{
		"": ".", "./a b//語.go": "a b/語.go", p.Abs("a b"): "a b", "in/new/file": "a b/new/file", "..dots": "..dots",
		"../project/x": "x", "../back/x": "x", "caf\u00e9/menu": "cafe\u0301/menu", "the\u0301": "th\u00e9", "~x": "~x",
		"..": "..", "../project-two/x": "../project-two/x", p.Root() + "-two": "../project-two", "out/x": "../project-two/deep/x",
		"out/../y": "../project-two/y", "missing/../out/x": "../project-two/deep/x", "dangling": "../project-two/new", "~/x": "../project-two/x",
	} {
		expected := workspace.Path{Abs: p.Abs(want), Name: want}
		if want == ".." || strings.HasPrefix(want, "../") {
			expected.Name, expected.Outside = filepath.ToSlash(expected.Abs), true
		}
		if got, err := p.Resolve(given); err != nil || got != expected {
			t.Errorf("%q: got %+v, %v; want %+v", given, got, err, expected)
		}
	}
	for given, want := range map[string]string{"loop/x": "loop of symbolic links", "a\x00b": "NUL", strings.Repeat("a/", 3000): "longer than"} {
		_, err := p.Resolve(given)
		p.ExpectError(err, want)
	}
}

func TestList(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		".git/HEAD": "", ".gitignore": "dist/\n*.log\n", "a10": "", "A2": "", "a1.log": "", "dist/app.js": "", "src/x": "",
	})
	p.Link("linked", "src")
	for dir, want := range map[string][]workspace.Entry{
		".": {
			{Name: "dist", Path: "dist", IsDir: true, Ignored: true}, {Name: "linked", Path: "linked", IsDir: true, Symlink: true},
			{Name: "src", Path: "src", IsDir: true}, {Name: ".gitignore", Path: ".gitignore"},
			{Name: "a1.log", Path: "a1.log", Ignored: true}, {Name: "A2", Path: "A2"}, {Name: "a10", Path: "a10"},
		},
		"dist":   {{Name: "app.js", Path: "dist/app.js", Ignored: true}},
		"linked": {{Name: "x", Path: "linked/x"}},
	} {
		if got, err := p.List(dir); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", dir, got, err)
		}
	}
}

func TestDirectoryView(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		".gitignore": "dist\n", "dist/app.js": "", "src/a\nb": "", "src/<tail>": "", "src/empty/": "", "src/y": "", "src/z": "", "../outside/secret": "",
	})
	p.Link("swapped", "../outside")
	const want = `./
  src/
  swapped/
  .gitignore
dist/
  app.js
gone/
  (no longer there)
src/
  empty/
  "<tail>"
  "a\nb"
  … 2 more
src/empty/
  (empty)
swapped/
  (no longer there)`
	if got := p.DirectoryView([]string{"swapped", "src/empty", "src", ".", "dist", "gone", "src"}, 3); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDocuments(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"a.txt": "caf\xE9\r\nold\r\n"})
	read, err := p.ReadDocument("a.txt")
	p.Must(err)
	if want := (workspace.Document{Path: "a.txt", Text: "café\nold\n", Encoding: "Windows-1252", LineEnding: "CRLF", Version: read.Version}); read != want {
		t.Errorf("got %+v", read)
	}
	saved, err := p.SaveDocument("a.txt", "café\nnew\n", read.Version)
	p.Must(err)
	if again, _ := p.ReadDocument("a.txt"); again != saved || saved.Version == read.Version {
		t.Errorf("saved %+v, then read %+v", saved, again)
	}
	if _, err = p.SaveDocument("a.txt", "stale", read.Version); !errors.Is(err, workspace.ErrChangedOnDisk) {
		t.Errorf("a stale save gave %v", err)
	}
	_, err = p.SaveDocument("a.txt", "語", saved.Version)
	p.ExpectError(err, "cannot hold '語'")
	p.Expect("a.txt", "caf\xE9\r\nnew\r\n")

	_, err = p.SaveDocument("a.txt", "forcé\n", "")
	p.Must(err)
	p.Expect("a.txt", "forc\xE9\r\n")
	p.Must(os.Remove(p.Abs("a.txt")))
	if _, err = p.SaveDocument("a.txt", "x", saved.Version); !errors.Is(err, workspace.ErrChangedOnDisk) {
		t.Errorf("a save of a deleted file gave %v", err)
	}
	_, err = p.SaveDocument("a.txt", "back", "")
	p.Must(err)
	p.Expect("a.txt", "back")
}

func TestDocumentsThatCannotBeRead(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"binary": "\x00\x01", "huge": "", "folder/": ""})
	p.Must(os.Truncate(p.Abs("huge"), workspace.MaxFileSize+1))
	for name, want := range map[string]error{"binary": textfile.ErrBinary, "huge": workspace.ErrTooLarge, "folder": workspace.ErrFolder, "missing": fs.ErrNotExist} {
		if _, err := p.ReadDocument(name); !errors.Is(err, want) || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func BenchmarkDirectoryView(b *testing.B) {
	p := workspacetest.New(b, map[string]string{".git/": "", ".gitignore": strings.Repeat("*.log\n/build/\nnode_modules\n", 20)})
	var open []string
	for dir := range 5 {
		open = append(open, fmt.Sprint("src/dir", dir))
		for file := range 50 {
			p.Write(fmt.Sprintf("src/dir%d/file%d.go", dir, file), "")
		}
	}
	for b.Loop() {
		p.DirectoryView(open, 50)
	}
}

func TestADeletedFileIsSavedAgainInItsOwnForm(t *testing.T) {
	for _, form := range []string{"\uFEFFa\n", "a\r\n", "\xff\xfea\x00\n\x00"} {
		p := workspacetest.New(t, map[string]string{"a.txt": form})
		document, err := p.ReadDocument("a.txt")
		p.Must(err)
		p.Must(os.Remove(p.Abs("a.txt")))
		_, err = p.SaveDocument("a.txt", document.Text, "")
		p.Must(err)
		p.Expect("a.txt", form)
	}
}
