// Package service is what the page can ask of Go. The window binds it with Wails, and `transom serve` with HTTP.
package service

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"transom/app/notifier"
	"transom/app/phrases"
	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
)

var errNoProject = errors.New("No folder is open. Open one from the File menu.")

// PushKind says what a push is about.
type PushKind string

// The kinds of push.
const (
	PushEvent      PushKind = "event"
	PushDelta      PushKind = "delta"
	PushFiles      PushKind = "files"    // Paths changed on disk; a folder's own path means anything in it
	PushSettings   PushKind = "settings" // list them again
	PushResync     PushKind = "resync"   // pushes may have been missed, so load everything again
	PushClosing    PushKind = "closing"  // the window is to close; Text is "hidden" if it goes on in the tray, and "now" if nobody can be asked
	PushSessions   PushKind = "sessions" // News says what happened
	PushNotice     PushKind = "notice"   // Text is worth telling the user
	PushShow       PushKind = "show"     // Text is the id of a session to bring up
	PushSearch     PushKind = "search"
	PushTerminal   PushKind = "terminal"
	PushLanguage   PushKind = "language"
	PushExtensions PushKind = "extensions" // list the servers, tools, skills and hooks again
)

// Push is a message from Go to the page.
type Push struct {
	Kind  PushKind            `json:"kind"`
	Event *event.Event        `json:"event,omitempty"`
	Delta *event.Delta        `json:"delta,omitempty"`
	Paths []string            `json:"paths,omitempty"`
	News  *engine.SessionNews `json:"news,omitempty"`
	Text  string              `json:"text,omitempty"`

	Search   *SearchPush   `json:"search,omitempty"`
	Terminal *TerminalPush `json:"terminal,omitempty"`
	Language *LanguagePush `json:"language,omitempty"`
}

// Desktop is what only the native window can do.
type Desktop interface {
	PickFolder(start string) (string, error)
	PickFiles(title phrases.Phrase, pattern string) ([]string, error)
	PickSaveFile(title phrases.Phrase, name string) (string, error)
	ConfirmClose() bool
	OpenLink(address string) error
	SetTitle(title string)
	SetZoom(percent int) bool
	Notify(note notifier.Note)
	Withdraw(topic string)
	Hide()
	Raise()
	Quit()
}

// App is the state that the services share. It is safe for concurrent use.
type App struct {
	store   *store.Store
	config  *config.Config
	desktop Desktop
	push    func(Push)
	// ctx ends when the app closes.
	ctx    context.Context
	cancel context.CancelFunc

	project atomic.Pointer[openProject]
	// switching lets one project open or close at a time.
	switching sync.Mutex
	// launchProblem says why the folder given at launch is not open.
	launchProblem string
	focused       atomic.Bool
	// requested is the session named at launch, until the page has taken it.
	requested atomic.Pointer[string]

	frame    frame
	claims   claims
	trayNews chan struct{}
}

// New returns an app with no project. desktop is nil in a browser, and push must not block.
func New(db *store.Store, settings *config.Config, desktop Desktop, push func(Push)) *App {
	app := &App{store: db, config: settings, desktop: desktop, trayNews: make(chan struct{}, 1)}
	paced := &pacer{send: push}
	app.push = func(message Push) {
		paced.push(message)
		if message.Kind == PushSettings || message.Kind == PushSessions || message.Kind == PushResync {
			app.tellTray()
		}
	}
	app.ctx, app.cancel = context.WithCancel(context.Background())
	app.focused.Store(true)
	return app
}

// Services returns the objects whose methods the page calls.
func (a *App) Services() []any {
	return []any{
		&Agent{app: a}, &Sessions{a}, &Project{a}, &Settings{a}, &Window{a}, &Undo{a}, &Safety{a}, &Images{a}, &Transfer{a}, &Git{app: a},
		&Find{app: a}, &Files{app: a}, &Editor{app: a}, &Terminal{app: a}, &Language{app: a}, &Composer{app: a},
		&Extensions{app: a}, &Agents{a}, &Worktrees{a}, &Contests{a}, &Tasks{a}, &Knowledge{a},
	}
}

// Request has the page show a session first.
func (a *App) Request(session string) { a.requested.Store(&session) }

// Title is the window's title.
func (a *App) Title() string {
	if project := a.project.Load(); project != nil {
		return project.name() + " — Transom"
	}
	return "Transom"
}

// Dir is the open project's folder, or empty.
func (a *App) Dir() string {
	if project := a.project.Load(); project != nil {
		return project.workspace.Root()
	}
	return ""
}

// Close stops all work.
func (a *App) Close() {
	a.frame.closed.Store(true)
	a.cancel()
	a.replaceProject(nil)
	a.releaseLeft()
}

// withProject runs work on the open project.
func withProject[Result any](a *App, work func(*openProject) (Result, error)) (Result, error) {
	if project := a.project.Load(); project != nil {
		return work(project)
	}
	var none Result
	return none, errNoProject
}

func (a *App) do(work func(*openProject) error) error {
	_, err := withProject(a, func(project *openProject) (struct{}, error) { return struct{}{}, work(project) })
	return err
}
