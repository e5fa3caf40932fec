package service

import (
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"transom/backend/config"
	"transom/backend/demo"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/terminal"
	"transom/backend/workspace"
)

// openProject is a folder with all that runs while it is open. It is its engine's listener.
type openProject struct {
	app       *App
	workspace *workspace.Workspace
	config    *config.Config
	engine    *engine.Engine
	watcher   *workspace.Watcher
	demo      *demo.Demo // nil for a real project
	finder    *finder
	terminals *terminal.Set

	hasUnsaved atomic.Bool
	branch     atomic.Value
	// runStarts has the time.Time at which each running session's run began.
	runStarts sync.Map
}

func (a *App) openFolder(dir string) error {
	project, err := a.newProject(dir, a.config)
	if err != nil {
		return err
	}
	a.replaceProject(project)
	return a.store.TouchProject(project.workspace.Root())
}

func (a *App) openDemo() error {
	sample, err := demo.Start(filepath.Join(a.store.Home(), "demo"))
	if err != nil {
		return err
	}
	settings, err := a.config.With("scripted demo", map[string]string{
		config.BaseURL.Key: sample.BaseURL, config.Model.Key: sample.Model, config.APIKey.Key: "",
		config.FallbackModel.Key: "", config.CheapModel.Key: "",
	})
	var project *openProject
	if err == nil {
		project, err = a.newProject(sample.Dir, settings)
	}
	if err != nil {
		sample.Close()
		return err
	}
	project.demo = sample
	a.replaceProject(project)
	return nil
}

func (a *App) newProject(dir string, settings *config.Config) (*openProject, error) {
	folder, err := workspace.Open(dir)
	if err != nil {
		return nil, err
	}
	project := &openProject{app: a, workspace: folder, config: settings}
	project.branch.Store(git.Branch(folder.Root()))
	project.engine = engine.New(engine.Options{
		Store: a.store, Config: settings, Workspace: folder, Listener: project, KeepsIndex: true,
		News:              func(news engine.SessionNews) { a.push(Push{Kind: PushSessions, News: &news}) },
		Notice:            func(text string) { a.push(Push{Kind: PushNotice, Text: text}) },
		ExtensionsChanged: func() { a.push(Push{Kind: PushExtensions}) },
		UserHome:          config.UserHome(),
	})
	project.finder = newFinder(project)
	project.terminals = terminal.NewSet(func(id string) { a.push(Push{Kind: PushTerminal, Terminal: &TerminalPush{id}}) })
	project.engine.OnJob(project.terminals.Follow)
	project.servers().Listen(func() { a.push(Push{Kind: PushLanguage, Language: &LanguagePush{}}) })
	project.watcher = folder.Watch(project.watchOptions(), project.filesChanged)
	return project, nil
}

func (a *App) replaceProject(next *openProject) {
	a.switching.Lock()
	defer a.switching.Unlock()
	previous := a.project.Swap(next)
	if next != nil {
		go next.watchGit(git.Stamp(next.workspace.Root()))
	}
	if previous == nil {
		return
	}
	previous.terminals.Close()
	previous.servers().Listen(func() {})
	previous.finder.close()
	previous.engine.Close()
	_ = previous.watcher.Close() // nothing is lost with it
	if previous.demo != nil {
		previous.demo.Close()
	}
}

func (p *openProject) filesChanged(paths []string) {
	p.finder.index.Invalidate()
	p.servers().Changed(paths)
	p.app.push(Push{Kind: PushFiles, Paths: paths})
}

func (p *openProject) name() string { return filepath.Base(p.workspace.Root()) }

// checkBranch tells the page of a switch of branch, which the watcher can't see.
func (p *openProject) checkBranch() {
	if branch := git.Branch(p.workspace.Root()); p.branch.Swap(branch) != branch {
		p.app.push(Push{Kind: PushFiles, Paths: []string{".git/HEAD"}})
	}
}

func (p *openProject) Event(e event.Event) {
	p.app.push(Push{Kind: PushEvent, Event: &e})
	p.notifyOf(e)
	if ran, ok := e.Data.(event.CommandRan); ok && strings.HasPrefix(ran.Command, "/model ") {
		p.app.push(Push{Kind: PushSettings})
	}
	if result, ok := e.Data.(event.ToolResult); ok && result.Display.ExitCode != nil {
		p.checkBranch()
	}
}

func (p *openProject) Delta(delta event.Delta) { p.app.push(Push{Kind: PushDelta, Delta: &delta}) }

// Unsaved has the page load the session again, which either closes the run or shows why it can't be.
func (p *openProject) Unsaved(string, error) { p.app.push(Push{Kind: PushResync}) }
