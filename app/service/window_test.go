package service

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"transom/app/ipc"
	"transom/app/notifier"
	"transom/app/phrases"
	"transom/backend/config"
	"transom/backend/event"
)

// screen stands in for the native window, which the tests in test/window drive.
type screen struct {
	Desktop
	confirms bool

	mu  sync.Mutex
	did []string
}

func (s *screen) do(what string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.did = append(s.did, what)
}

func (s *screen) Notify(note notifier.Note) { s.do(note.Title + " | " + note.Body) }
func (s *screen) Withdraw(string)           {}
func (s *screen) SetTitle(string)           {}
func (s *screen) Raise()                    { s.do("raise") }
func (s *screen) Quit()                     { s.do("quit") }
func (s *screen) ConfirmClose() bool        { s.do("confirm"); return s.confirms }

func (s *screen) expect(t *testing.T, want ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.did, want) {
		t.Fatalf("got %q, want %q", s.did, want)
	}
	s.did = nil
}

func TestNotificationsCallBackOnlyAUserWhoIsAway(t *testing.T) {
	window := &screen{}
	app, stage := newApp(t, window)
	play := func(length time.Duration, payload event.Payload) {
		app.project.Load().Event(event.Event{Data: event.RunStarted{}})
		app.project.Load().Event(event.Event{Time: time.Time{}.Add(length), Data: payload})
	}
	playAll := func() {
		play(time.Second, event.RunEnded{Status: event.StatusDone})
		play(time.Hour, event.RunEnded{Status: event.StatusCancelled})
		play(time.Hour, event.RunEnded{Status: event.StatusDone, Text: "All\n\x00fixed."})
		play(0, event.PermissionRequested{Intent: event.Intent{Summary: "Edit a.go"}})
		play(0, event.RunEnded{Status: event.StatusLimit, Problem: &event.Problem{Cause: "Over budget."}})
		play(0, event.RunEnded{Status: event.StatusError, Problem: &event.Problem{Cause: "No credit."}})
	}
	set := func(key, value string) { stage.Must((&Settings{app}).Set("", config.LayerUser, key, value)) }
	const (
		done       = "Transom is done | In project: All fixed."
		permission = "Transom needs your permission | In project: Edit a.go"
		limit      = "Transom needs you | In project: Over budget."
		failed     = "Transom has stopped | In project: No credit."
	)

	playAll()
	window.expect(t)
	(&Window{app}).SetFocused(false)
	for key, want := range map[string][]string{
		"ui.tray":           {done, permission, limit, failed},
		"ui.notifyDone":     {permission, limit, failed},
		"ui.notifyNeedsYou": {done, failed},
		"ui.notifyFailed":   {done, permission, limit},
		"ui.notifications":  nil,
	} {
		set(key, "false")
		playAll()
		window.expect(t, want...)
		set(key, "true")
	}
	set("ui.language", string(phrases.Russian))
	play(0, event.QuestionAsked{Message: "100%s?"})
	window.expect(t, "У Transom есть вопрос | В проекте project: 100%s?")
}

func TestAHungPageDoesNotKeepTheWindowOpen(t *testing.T) {
	window := &screen{}
	app, _ := newApp(t, window)
	(&Window{app}).SetFocused(true)
	(&Project{app}).SetUnsaved([]string{"a.txt"})
	app.closeHungPage()
	window.expect(t, "raise", "confirm")
	window.confirms = true
	app.closeHungPage()
	window.expect(t, "raise", "confirm", "quit")

	app, _ = newApp(t, window)
	app.closeHungPage()
	window.expect(t, "quit")
}

func TestAProjectHasOneWindow(t *testing.T) {
	home, shop, other := t.TempDir(), t.TempDir(), t.TempDir()
	first, second := &screen{}, &screen{}
	a, stage := newApp(t, first)
	b, _ := newApp(t, second)
	place, err := ipc.At(home, os.Getenv)
	stage.Must(err)
	a.Join(place)
	b.Join(place)
	link := filepath.Join(home, "link")
	stage.Must(os.Symlink(shop, link))
	open := func(app *App, dir string) error { _, err := (&Project{app}).Open(dir); return err }

	stage.Must(open(a, shop))
	stage.Must(open(a, link))
	stage.ExpectError(open(a, filepath.Join(home, "missing")), "missing")
	stage.ExpectError(open(b, link), "open in another window")
	stage.ExpectError(b.LaunchOnce(shop, "abc"), "open in another window")
	first.expect(t, "raise", "raise")
	if shown := (&Sessions{a}).TakeRequested(); shown != "abc" || b.Dir() == a.Dir() {
		t.Fatalf("the first shows %q, and the second has %s", shown, b.Dir())
	}

	stage.Must(open(a, other))
	stage.Must(open(b, shop))
	_, err = (&Project{b}).OpenDemo()
	stage.Must(err)
	stage.Must(open(a, shop))
	second.expect(t)
}

func TestDroppedPathsAreSorted(t *testing.T) {
	app, stage := newApp(t, nil)
	folder := t.TempDir()
	inside, outside := filepath.Join(stage.Root(), "a b.txt"), filepath.Join(folder, "c.txt")
	stage.Must(os.WriteFile(inside, nil, 0o600))
	stage.Must(os.WriteFile(outside, nil, 0o600))

	got := (&Window{app}).SortDropped([]string{"", inside, folder, outside, inside + ".gone"})
	if want := (DroppedPaths{[]string{folder}, []string{"a b.txt"}, []string{outside, inside + ".gone"}}); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v", got)
	}
}
