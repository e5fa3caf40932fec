package service

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
)

// Tasks is the open project's tasks.
type Tasks struct{ app *App }

// List returns the tasks, newest first.
func (s *Tasks) List() (engine.TaskList, error) {
	return withProject(s.app, func(p *openProject) (engine.TaskList, error) { return p.engine.Tasks(), nil })
}

// Load returns a task whole.
func (s *Tasks) Load(id string) (engine.TaskSheet, error) {
	return withProject(s.app, func(p *openProject) (engine.TaskSheet, error) { return p.engine.LoadTask(s.app.ctx, id) })
}

// Check returns the faults that saving the edits would meet.
func (s *Tasks) Check(id string, edits engine.TaskEdits) ([]knowledge.KnowledgeFault, error) {
	return withProject(s.app, func(p *openProject) ([]knowledge.KnowledgeFault, error) { return p.engine.CheckTask(id, edits) })
}

// Save refuses edits of an older version. If it returns faults, nothing is written.
func (s *Tasks) Save(id, version string, edits engine.TaskEdits) ([]knowledge.KnowledgeFault, error) {
	return withProject(s.app, func(p *openProject) ([]knowledge.KnowledgeFault, error) { return p.engine.SaveTask(id, version, edits) })
}

// Approve approves the task that has this digest.
func (s *Tasks) Approve(id, digest string) error {
	return s.app.do(func(p *openProject) error { return p.engine.ApproveTask(id, digest) })
}

// Cancel sets a task aside.
func (s *Tasks) Cancel(id string) error {
	return s.app.do(func(p *openProject) error { return p.engine.CancelTask(id) })
}

// Reopen takes a cancellation back.
func (s *Tasks) Reopen(id string) error {
	return s.app.do(func(p *openProject) error { return p.engine.ReopenTask(id) })
}

// Verify starts a run in the session that checks the task's invariants.
func (s *Tasks) Verify(session, id string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Verify(session, id) })
}

// StepDiffs returns what a step's commit changed.
func (s *Tasks) StepDiffs(id, step string) ([]event.Diff, error) {
	return withProject(s.app, func(p *openProject) ([]event.Diff, error) { return p.engine.StepDiffs(s.app.ctx, id, step) })
}

// Stamp changes when the knowledge files or the repository do. A view asks for it while it is open, so a closed one needs no watches.
func (s *Tasks) Stamp() (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		sum := sha256.New()
		fmt.Fprintln(sum, git.Stamp(p.workspace.Root()))
		err := filepath.WalkDir(filepath.Join(p.workspace.Root(), knowledge.Folder), func(path string, entry fs.DirEntry, _ error) error {
			if entry == nil || entry.IsDir() {
				return nil
			}
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
		return fmt.Sprintf("%x", sum.Sum(nil)), err
	})
}
