// Package engine puts Transom together for one project: operations go in, events come out.
package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"transom/backend/checkpoint"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/llm"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/shell"
	"transom/backend/store"
	"transom/backend/undo"
	"transom/backend/web"
	"transom/backend/workspace"
)

// Listener hears what happens. Its methods are called from any goroutine,
// and must not call the engine before they return.
type Listener interface {
	// Event reports each event once it is stored, in its session's order.
	Event(event.Event)
	Delta(event.Delta)
	// Unsaved reports a run whose end could not be stored, and so is no event.
	Unsaved(session string, err error)
}

// Options are an engine's parts.
type Options struct {
	Store     *store.Store
	Config    *config.Config
	Workspace *workspace.Workspace
	Listener  Listener
	// News, if set, is called as a listener is.
	News func(SessionNews)
	// Notice, if set, is told in a sentence of what concerns no session: a lost MCP server, a broken skill.
	Notice func(text string)
	// ExtensionsChanged, if set, is called when servers, tools, skills or hooks should be listed again.
	ExtensionsChanged func()
	// UserHome is the folder that holds the user's .claude and .agents. If it is empty, they are not read.
	UserHome string
	// Network is web.System if it is nil.
	Network *web.Network
	// Unattended ends a run with needs_input where it would wait for the user for ever.
	Unattended bool
	// Hasty holds up a run's first request for git's state only for a moment.
	Hasty bool
	// KeepsIndex adds each run to the search index as it ends. Otherwise the next search does.
	KeepsIndex bool
	// Backoff is llm.DefaultBackoff if it is zero.
	Backoff llm.Backoff
}

// Engine runs the sessions of one project. It is safe for concurrent use.
type Engine struct {
	options        Options
	shell          *shell.Runner
	gate           *permission.Gate
	toolbox        *toolbox
	servers        *servers
	skills         *skills
	hooks          *hooks
	checkpoints    *checkpoint.Recorder
	undo           *undo.Project
	languages      *languages
	knowledge      *knowledge.Store
	children       *children
	sides          *sides
	home, spillDir string
	// side is nil for the project's own folder.
	side *side

	// blank is this window's own once it has one, so that another window on the project can't take it out of Plan mode.
	blank atomic.Pointer[blankMode]

	chores *chores
	// titles has a *background[error] for each session that began here.
	titles   sync.Map
	indexing sync.Mutex

	mu     sync.Mutex
	runs   map[string]*run
	closed bool
	// last is the session claimed last, kept so that its next run need not load it all again.
	last *session.Log
	// held has the sessions in which a rewind or an undo is at work, and released tells when one is done.
	held     map[string]bool
	released sync.Cond
}

// New returns an engine, which must be closed.
func New(options Options) *Engine {
	if options.Backoff == (llm.Backoff{}) {
		options.Backoff = llm.DefaultBackoff
	}
	if options.Notice == nil {
		options.Notice = func(string) {}
	}
	if options.ExtensionsChanged == nil {
		options.ExtensionsChanged = func() {}
	}
	return assemble(options, nil)
}

// assemble makes a project's engine or, given that one, the engine of one of its worktrees.
func assemble(options Options, project *Engine) *Engine {
	runner := shell.NewRunner()
	e := &Engine{
		checkpoints: checkpoint.NewRecorder(checkpoint.Options{Store: options.Store, Root: options.Workspace.Root(), HasJob: runner.HasJob}),
		options:     options,
		chores:      newChores(),
		shell:       runner,
		runs:        map[string]*run{},
		held:        map[string]bool{},
	}
	e.released.L = &e.mu
	if project == nil {
		e.addShared()
	} else {
		e.home, e.spillDir, e.sides, e.children = project.home, project.spillDir, project.sides, project.children
		e.servers, e.skills, e.hooks, e.knowledge = project.servers, project.skills, project.hooks.in(e), project.knowledge
	}
	e.gate = permission.NewGate(options.Workspace, e.home, e.spillDir)
	e.languages = newLanguages(e)
	e.toolbox = newToolbox(e)
	e.undo = undo.New(undo.Options{Store: options.Store, Workspace: options.Workspace, ByUser: e.ByUser, HasJob: runner.HasJob, MayRead: e.mayRead, Uncovered: e.checkpoints.Uncovered})
	return e
}

// addShared makes the parts that the engines of worktrees use too.
func (e *Engine) addShared() {
	e.home = e.options.Store.Home()
	if resolved, err := filepath.EvalSymlinks(e.home); err == nil {
		e.home = resolved
	}
	// One folder for a project, since a fork reads what its origin spilled.
	e.spillDir = filepath.Join(e.home, "results", workspace.Version([]byte(e.Root()))[:12])
	e.servers, e.skills, e.hooks = newServers(e), newSkills(e), newHooks(e)
	e.sides, e.knowledge = newSides(e), knowledge.Open(e.options.Workspace, e.home)
	e.children = newChildren(e)
}

// Close stops all runs, background jobs and servers, also in worktrees, and waits for them.
func (e *Engine) Close() {
	e.sides.close()
	e.servers.close()
	e.project().release()
}

// endRuns stops all runs, waits for them, and lets no more begin.
func (e *Engine) endRuns() {
	e.mu.Lock()
	e.closed = true
	var stopped []*run
	for _, active := range e.runs {
		active.stop()
		stopped = append(stopped, active)
	}
	for len(e.held) > 0 {
		e.released.Wait()
	}
	e.mu.Unlock()
	for _, active := range stopped {
		<-active.done
	}
	e.chores.close()
}

// release ends what belongs to this folder alone.
func (e *Engine) release() {
	e.Languages().Close()
	e.shell.Close()
	e.checkpoints.Close()
}

// ByUser runs a write of the user's, so that no command that runs meanwhile is blamed for these paths.
func (e *Engine) ByUser(paths []string, write func() error) error {
	if e.isGone() {
		return errWorktreeGone
	}
	return e.checkpoints.ByUser(paths, write)
}

// Busy reports whether any session is running here, in the project's folder or a worktree.
func (e *Engine) Busy() bool { return slices.ContainsFunc(e.sides.engines(), (*Engine).hasRuns) }

func (e *Engine) hasRuns() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.runs) > 0
}

// Driver says which process is running a session.
type Driver string

// The possible drivers.
const (
	DriverNobody    Driver = "nobody"
	DriverHere      Driver = "here"
	DriverElsewhere Driver = "elsewhere"
)

// SessionView is a stretch of a session's log.
type SessionView struct {
	Events []event.Event `json:"events"`
	Driver Driver        `json:"driver"`
}

// Load returns a session's events after the given id. A run whose process has died is closed first.
func (e *Engine) Load(id string, after int64) (view SessionView, err error) {
	if view.Driver, err = e.driver(id); err != nil {
		return view, err
	}
	view.Events, err = e.options.Store.Events(id, after)
	return view, err
}

func (e *Engine) driver(id string) (Driver, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.runs[id] != nil {
		return DriverHere, nil
	}
	// Looking first keeps a reader from holding the lock of an idle session, which would turn a writer away.
	if open, err := e.options.Store.HasOpenRun(id); err != nil || e.held[id] || !open && !e.undo.HasTrail(id) {
		return DriverNobody, err
	}
	log, err := e.claim(id)
	switch {
	case errors.Is(err, store.ErrBusy):
		return DriverElsewhere, nil
	case err != nil:
		return "", err
	}
	log.Release()
	return DriverNobody, nil
}

func (e *Engine) claim(id string) (*session.Log, error) {
	if e.closed {
		return nil, errors.New("The project has been closed. Open it again to go on.")
	}
	if e.last == nil || e.last.ID() != id {
		e.last = session.NewLog(e.options.Store, id, e.options.Workspace.Root(), e.publish)
		e.last.Screened, e.last.Project = e.hooks.screens(id), e.project().Root()
	}
	if err := e.last.Claim(); err != nil {
		return nil, err
	}
	if err := e.undo.Recover(e.last); err != nil {
		e.last.Release()
		return nil, err
	}
	return e.last, nil
}
