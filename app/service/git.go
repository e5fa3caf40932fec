package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"transom/backend/git"
)

const (
	// maxListed bounds each list of changes that goes to the page.
	maxListed       = 5000
	gitPollInterval = 500 * time.Millisecond
)

// Git is the repository around the open project. Paths are from the project's root.
type Git struct {
	app *App
	// writing keeps the page's own writes from meeting each other's index.lock.
	writing sync.Mutex

	mu sync.Mutex
	// stop ends the draft or the commit that is under way.
	stop context.CancelFunc
}

// GitStatus is the repository's state, with each list cut at 5,000 files. Missing is "repository" or "git" where there is no state.
type GitStatus struct {
	State   *git.GitState `json:"state"`
	Missing string        `json:"missing"`
	// The counts are of the whole lists.
	Conflicted int `json:"conflicted"`
	Staged     int `json:"staged"`
	Unstaged   int `json:"unstaged"`
}

func withRepository[Result any](a *App, work func(*git.Repository) (Result, error)) (Result, error) {
	return withProject(a, func(p *openProject) (none Result, err error) {
		repository, err := git.Open(a.ctx, p.workspace.Root())
		if err != nil {
			return none, err
		}
		return work(repository)
	})
}

// Status reads the state without touching the index.
func (s *Git) Status() (GitStatus, error) {
	state, err := withRepository(s.app, func(r *git.Repository) (git.GitState, error) { return r.State(s.app.ctx) })
	switch {
	case errors.Is(err, git.ErrNoRepository):
		return GitStatus{Missing: "repository"}, nil
	case errors.Is(err, git.ErrNoGit):
		return GitStatus{Missing: "git"}, nil
	}
	status := GitStatus{State: &state, Conflicted: len(state.Conflicted), Staged: len(state.Staged), Unstaged: len(state.Unstaged)}
	for _, list := range []*[]git.GitChange{&state.Conflicted, &state.Staged, &state.Unstaged} {
		*list = (*list)[:min(len(*list), maxListed)]
	}
	return status, err
}

// Branches lists the local branches, and the remote ones that have none.
func (s *Git) Branches() ([]git.GitBranch, error) {
	return withRepository(s.app, func(r *git.Repository) ([]git.GitBranch, error) { return r.Branches(s.app.ctx) })
}

// Compare returns both sides of a staged or an unstaged change. From is the earlier path of a renamed file, or empty.
func (s *Git) Compare(path, from string, staged bool) (git.GitComparison, error) {
	return withRepository(s.app, func(r *git.Repository) (git.GitComparison, error) { return r.Compare(s.app.ctx, path, from, staged) })
}

// Baseline returns a file's staged text, or null if it has none.
func (s *Git) Baseline(path string) (*string, error) {
	return withRepository(s.app, func(r *git.Repository) (*string, error) { return r.Baseline(s.app.ctx, path) })
}

// Stage stages the files, and marks those in conflict as resolved.
func (s *Git) Stage(paths []string) error {
	return s.write(func(_ *openProject, w git.Writer) error { return w.Stage(s.app.ctx, append([]string{}, paths...)) })
}

// StageAll stages all changes but conflicts.
func (s *Git) StageAll() error {
	return s.write(func(_ *openProject, w git.Writer) error { return w.Stage(s.app.ctx, nil) })
}

// Unstage leaves the files as they are, and their changes out of the next commit.
func (s *Git) Unstage(paths []string) error {
	return s.write(func(_ *openProject, w git.Writer) error { return w.Unstage(s.app.ctx, append([]string{}, paths...)) })
}

// UnstageAll is Unstage for all that is staged.
func (s *Git) UnstageAll() error {
	return s.write(func(_ *openProject, w git.Writer) error { return w.Unstage(s.app.ctx, nil) })
}

// Commit commits what is staged. Its error holds what the hooks printed.
func (s *Git) Commit(message string) (outcome git.GitOutcome, err error) {
	ctx, done := s.stoppable()
	defer done()
	err = s.write(func(_ *openProject, w git.Writer) (err error) {
		outcome, err = w.Commit(ctx, message)
		return err
	})
	return outcome, err
}

// Draft has the model write a message for what is staged.
func (s *Git) Draft() (string, error) {
	ctx, done := s.stoppable()
	defer done()
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.DraftCommitMessage(ctx) })
}

// Stop ends the draft or the commit that is under way.
func (s *Git) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stop != nil {
		s.stop()
	}
}

// Switch changes to a branch, which it first makes at HEAD if create is set.
func (s *Git) Switch(name string, create bool) (outcome git.GitOutcome, err error) {
	err = s.write(func(p *openProject, w git.Writer) (err error) {
		var move git.Move
		switch {
		case p.engine.Busy():
			err = errors.New("The agent is working in this folder. Stop it, or wait for it, before you change the branch.")
		case p.hasUnsaved.Load():
			err = errors.New("Some files have unsaved edits. Save or discard them before you change the branch.")
		case create:
			move, err = w.PlanBranch(s.app.ctx, name, "")
		default:
			move, err = w.PlanSwitch(s.app.ctx, name)
		}
		if err != nil {
			return err
		}
		defer p.checkBranch()
		return p.engine.ByUser(nil, func() (err error) {
			outcome, err = w.Switch(s.app.ctx, move)
			return err
		})
	})
	return outcome, err
}

func (s *Git) write(work func(*openProject, git.Writer) error) error {
	return s.app.do(func(p *openProject) error {
		s.writing.Lock()
		defer s.writing.Unlock()
		repository, err := git.Open(s.app.ctx, p.workspace.Root())
		if err != nil {
			return err
		}
		trust, err := p.config.Trust(p.workspace.Root())
		if err != nil {
			return err
		}
		return work(p, git.Writer{Repository: repository, Trusted: trust.Trusted})
	})
}

func (s *Git) stoppable() (context.Context, context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithCancel(s.app.ctx)
	s.stop = cancel
	return ctx, cancel
}

// watchGit tells the page of what a terminal does to the repository, while the project is open.
func (p *openProject) watchGit(stamp string) {
	ticker := time.NewTicker(gitPollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-p.app.ctx.Done():
			return
		case <-ticker.C:
		}
		if p.app.project.Load() != p {
			return
		}
		if now := git.Stamp(p.workspace.Root()); now != stamp {
			stamp = now
			p.app.push(Push{Kind: PushFiles, Paths: []string{".git/HEAD"}})
		}
	}
}
