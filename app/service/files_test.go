//go:build linux

package service

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testbus"
	"transom/test/testenv"
)

func newFiles(t *testing.T) (*Files, *testenv.Stage) {
	app, stage := newApp(t, nil)
	t.Setenv("XDG_DATA_HOME", stage.Abs("../data"))
	for _, name := range []string{"a.go", "b.go", "src/a.go", "src/src/c.go", "../outside/x"} {
		stage.Write(name, name)
	}
	stage.Link("out", "../outside")
	return &Files{app: app}, stage
}

func errorOf[Value any](_ Value, err error) error { return err }

func TestBadFileOperationsSayWhyAndChangeNothing(t *testing.T) {
	files, stage := newFiles(t)
	for name, want := range map[string]string{
		" ": "can't be empty", "x//y": "can't be empty", "/x": "begin with a slash", "../x": "can't be . or ..", "a\tb": "control character",
		strings.Repeat("x", 256): "at most 255", "b.go": "exists already", "b.go/x": "is a file and not a folder", ".git/x": "reserved", "out/y": "leaves the project",
	} {
		stage.ExpectError(errorOf(files.Create(".", name, false)), want)
		stage.ExpectError(errorOf(files.Rename("a.go", name)), want)
	}
	stage.ExpectError(errorOf(files.Move("src", "src/src/src")), "inside itself")
	stage.ExpectError(errorOf(files.Copy("src", "src/src")), "inside itself")
	stage.ExpectError(errorOf(files.Move("src/src", "src")), "a folder that holds it")
	stage.ExpectError(errorOf(files.Move("gone", "src/gone")), "gone does not exist")
	stage.ExpectError(errorOf(files.Trash("out/x")), "leaves the project")
	stage.ExpectError(files.Delete("../outside"), "not in the project")
	stage.ExpectError(files.Delete(""), "own folder")
	stage.Must(os.Link(stage.Abs("a.go"), stage.Abs("A.go")))
	stage.ExpectError(errorOf(files.Rename("a.go", "A.go")), "exists already")
	if moved, err := files.Move("a.go", "src/a.go"); moved || err != nil {
		t.Errorf("a move onto a file gave %v, %v", moved, err)
	}
	stage.Must(syscall.Mkfifo(stage.Abs("src/pipe"), 0o600))
	stage.ExpectError(errorOf(files.Copy("src", ".")), "Nothing was copied: src/pipe")

	for _, name := range []string{"a.go", "b.go", "src/a.go", "src/src/c.go", "../outside/x"} {
		stage.Expect(name, name)
	}
	if entries, _ := os.ReadDir(stage.Root()); len(entries) != 5 {
		t.Errorf("the project holds %v", entries)
	}
}

func TestFilesAreMadeCopiedAndRenamed(t *testing.T) {
	files, stage := newFiles(t)
	var got []string
	note := func(path string, err error) {
		t.Helper()
		stage.Must(err)
		got = append(got, path)
	}
	stage.Must(os.Chmod(stage.Abs("a.go"), 0o700))
	note(files.Create(".", " ~/x/.env ", false))
	note(files.Copy("~/x/.env", "~/x"))
	note(files.Copy("a.go", "src"))
	note(files.Copy("a.go", "src"))
	note(files.Copy("src", "."))
	note(files.Rename("b.go", "B.go"))
	note(files.Copy("out", "."))
	note(files.Rename("out", "away"))
	if want := []string{"~/x/.env", "~/x/.env copy", "src/a copy.go", "src/a copy 2.go", "src copy", "B.go", "out copy", "away"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	stage.Expect("~/x/.env", "")
	stage.Expect("src copy/a copy 2.go", "a.go")
	if info, _ := os.Stat(stage.Abs("src/a copy.go")); info.Mode() != 0o700 {
		t.Errorf("the copy's mode is %v", info.Mode())
	}
	if target, _ := os.Readlink(stage.Abs("out copy")); target != "../outside" {
		t.Errorf("the link's copy leads to %q", target)
	}
	stage.Must(files.Delete("away"))
	stage.Expect("../outside/x", "../outside/x")
}

func TestATrashedFolderComesBackOnce(t *testing.T) {
	files, stage := newFiles(t)
	trashed, err := files.Trash("src")
	stage.Must(err)
	stage.Write("src", "new")
	stage.ExpectError(files.Restore(trashed.Ticket), "src exists again")
	stage.Must(files.Delete("src"))
	stage.Must(files.Restore(trashed.Ticket))
	stage.Expect("src/src/c.go", "src/src/c.go")
	stage.ExpectError(files.Restore(trashed.Ticket), "can't be undone")
}

func TestRevealHasTheFileManagerSelectTheEntry(t *testing.T) {
	files, stage := newFiles(t)
	address := testbus.Start(t).Address
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	t.Setenv("PATH", stage.Abs("../bin"))
	manager, err := dbus.Connect(address)
	stage.Must(err)
	defer manager.Close()
	shown := make(chan []string, 1)
	showItems := func(items []string, _ string) *dbus.Error {
		shown <- items
		return nil
	}
	const name = "org.freedesktop.FileManager1"
	stage.Must(manager.ExportMethodTable(map[string]any{"ShowItems": showItems}, "/org/freedesktop/FileManager1", name))
	stage.Must(errorOf(manager.RequestName(name, 0)))

	stage.Write("я #1.txt", "")
	stage.Must(files.Reveal("я #1.txt"))
	if got, want := <-shown, "file://"+stage.Root()+"/%D1%8F%20%231.txt"; !slices.Equal(got, []string{want}) {
		t.Errorf("it was asked to show %q, and not %q", got, want)
	}
}

func TestRevealOpensTheFolderWhereNoBusIs(t *testing.T) {
	files, stage := newFiles(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "")
	t.Setenv("PATH", stage.Abs("../bin"))
	stage.ExpectError(files.Reveal("src/a.go"), "No file manager")
	stage.Write("../bin/xdg-open", "#!/bin/sh\nprintf %s \"$1\" >\"$0.log\"\n")
	stage.Must(os.Chmod(stage.Abs("../bin/xdg-open"), 0o700))
	stage.Must(files.Reveal("src/a.go"))
	stage.Expect("../bin/xdg-open.log", stage.Abs("src"))
}

func TestPrintedPathsAreLookedForFromTheShellsFolder(t *testing.T) {
	files, stage := newFiles(t)
	t.Setenv("SHELL", "/bin/cat")
	terminal := &Terminal{files.app}
	tab, err := terminal.Open("src", 80, 24)
	stage.Must(err)
	got, err := terminal.Locate(tab.ID, []string{"a.go", "b.go", "../a.go", "b/src/c.go", stage.Abs("a.go"), "src", "gone.go"})
	if want := []string{"src/a.go", "b.go", "a.go", "src/src/c.go", "a.go", "", ""}; err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q, %v", got, err)
	}
}

func TestWhatTheUserDoesDuringACommandIsNotTheAgents(t *testing.T) {
	files, stage := newFiles(t)
	app, agent := files.app, &Agent{app: files.app}
	ended := make(chan struct{})
	app.push = func(push Push) {
		if push.Event != nil && push.Event.Data.Type() == (event.RunEnded{}).Type() {
			close(ended)
		}
	}
	for key, value := range map[string]string{"llm.baseUrl": stage.Model.URL, "llm.model": scripted.Model, "permission.mode": "auto", "sandbox.mode": "off"} {
		stage.Must((&Settings{app}).Set("", config.LayerUser, key, value))
	}
	stage.Must(syscall.Mkfifo(stage.Abs("../gate"), 0o600))
	stage.Write("work.sh", "echo new >made; cat ../gate")
	stage.Model.Add(scripted.Do(scripted.Use("shell", map[string]any{"command": "sh work.sh"})), scripted.Say("Done."))
	session := agent.NewSession()
	stage.Must(agent.Send(session, "Go.", event.DeliverNextStep))

	gate, err := os.OpenFile(stage.Abs("../gate"), os.O_WRONLY, 0) // returns once the command runs
	stage.Must(err)
	stage.Must(errorOf(files.Rename("src", "lib/src")))
	stage.Must(errorOf(files.Copy("a.go", ".")))
	stage.Must(errorOf(files.Create(".", "x/y.go", false)))
	stage.Must(errorOf(files.Trash("b.go")))
	gate.Close()
	<-ended

	review, err := (&Undo{app}).Review(session)
	if err != nil || len(review.Files) != 1 || review.Files[0].Path != "made" || review.Files[0].Uncertain {
		t.Fatalf("the agent is said to have changed %+v (%v)", review.Files, err)
	}
}
