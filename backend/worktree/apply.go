package worktree

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"transom/backend/event"
	"transom/backend/git"
)

// Paths lists the files that the plan writes.
func (p *Plan) Paths() (paths []string) {
	for _, f := range p.Files {
		if f.Writes() {
			paths = append(paths, f.Path.Name)
		}
	}
	return paths
}

// Conflicts lists the files that the plan leaves alone.
func (p *Plan) Conflicts() []event.Conflict {
	conflicts := []event.Conflict{}
	for _, f := range p.Files {
		if f.Conflict != "" {
			conflicts = append(conflicts, event.Conflict{Path: f.Path.Name, Kind: f.Conflict})
		}
	}
	return conflicts
}

// Apply writes the files that merge, and moves the worktree's base past them, so that only conflicts remain as its work.
// A file that has changed since the plan, or can't be written, becomes a conflict.
func (p *Plan) Apply(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	return p.tree.shelf.exclusively(ctx, ".merge", func() error {
		var settled []git.TreeChange
		// Removals come first, since they may free a path.
		for _, removing := range []bool{true, false} {
			for _, f := range p.Files {
				if f.Conflict != "" || f.result.form == absent != removing {
					continue
				}
				if f.Writes() {
					f.Conflict = p.write(f)
				}
				if f.Conflict == "" {
					settled = append(settled, f.change)
				}
			}
		}
		return p.settle(ctx, settled)
	})
}

func (p *Plan) write(f *File) event.ConflictKind {
	if !look(p.top, f.Name()).same(f.ours) {
		return event.ConflictNewer
	}
	if kind := p.obstacle(f); kind != "" {
		return kind
	}
	if f.result.write(p.top, f.Name()) != nil {
		return event.ConflictUnwritable
	}
	if f.result.form == absent {
		for dir := path.Dir(f.Name()); dir != "." && dir != p.tree.Prefix && os.Remove(filepath.Join(p.top, dir)) == nil; {
			dir = path.Dir(dir)
		}
	}
	return ""
}

func (p *Plan) settle(ctx context.Context, changes []git.TreeChange) error {
	changes = slices.DeleteFunc(changes, func(change git.TreeChange) bool { return change.ID == "" })
	if len(changes) == 0 {
		return nil
	}
	writer, ref := p.work.writer, p.tree.ref("base")
	tree, err := writer.TreeWith(ctx, ref, changes)
	if err != nil {
		return err
	}
	base, err := writer.CommitTree(ctx, tree, p.work.base, "What has been merged")
	if err != nil {
		return err
	}
	return writer.SetRef(ctx, ref, base)
}

// Withhold keeps the plan from writing anything, for the given reason.
func (p *Plan) Withhold(why event.ConflictKind) {
	for _, f := range p.Files {
		if f.Writes() {
			f.Conflict = why
		}
	}
}

var explanations = map[event.ConflictKind]string{
	event.ConflictText:         "both sides changed the same lines",
	event.ConflictBinary:       "both sides changed it, and it is no text",
	event.ConflictAdded:        "both sides created it",
	event.ConflictDeletedHere:  "deleted or moved here, changed in the worktree",
	event.ConflictDeletedThere: "changed here, deleted or moved in the worktree",
	event.ConflictBlocked:      "a folder or another file is in its place",
	event.ConflictUnsaved:      "it has unsaved changes in the editor",
	event.ConflictNewer:        "it changed during the merge",
	event.ConflictUnwritable:   "it is read-only, over 100 MB or can't be written",
	event.ConflictRepository:   "it is a repository of its own",
	event.ConflictRefused:      "the merge was not allowed",
	event.ConflictUnfinished:   "the work is unfinished",
}

// Explain words a kind of conflict.
func Explain(kind event.ConflictKind) string { return explanations[kind] }

// Pin returns a commit of the worktree's files, whose parent is the base that the plan compared them with.
func (p *Plan) Pin(ctx context.Context) (commit string, err error) {
	if commit, err = p.work.writer.CommitTree(ctx, p.work.Tree, p.work.base, "Work in the worktree "+p.tree.Name); err != nil {
		return "", err
	}
	return commit, p.work.writer.SetRef(ctx, p.tree.ref("work"), commit)
}
