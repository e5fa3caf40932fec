package worktree

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/workspace"
)

// Plan is what merging a worktree into a folder would do.
type Plan struct {
	Files []*File

	tree *Tree
	work work
	into *workspace.Workspace
	// top is the folder that stands to into as the worktree's Top stands to its Dir.
	top string
}

// File is a path that the worktree changed.
type File struct {
	// Path is in the folder that is merged into.
	Path workspace.Path
	// Conflict is empty if the file merges.
	Conflict event.ConflictKind

	change                     git.TreeChange
	base, ours, theirs, result version
}

// Writes reports whether the merge changes the file.
func (f *File) Writes() bool {
	return f.Conflict == "" && f.result.form != unusable && !f.result.same(f.ours)
}

// Diff is what the merge does to the file or, for a conflict, what the worktree did.
func (f *File) Diff() event.Diff {
	if f.Conflict != "" {
		return between(f.Path.Name, f.base, f.theirs)
	}
	return between(f.Path.Name, f.ours, f.result)
}

// OurDiff is what happened to the file in the folder since the worktree began.
func (f *File) OurDiff() event.Diff { return between(f.Path.Name, f.base, f.ours) }

// IsLeftAs reports whether the worktree has the file with the content that a checkpoint gives it.
func (f *File) IsLeftAs(state checkpoint.State) bool {
	if f.theirs.form == absent {
		return state.Kind == checkpoint.Absent
	}
	return f.theirs.form == regular && state.Kind == checkpoint.File && state.Blob == fmt.Sprintf("%x", sha256.Sum256(f.theirs.data))
}

// Name is the file as git names it.
func (f *File) Name() string { return f.change.Name }

// Plan compares three ways, and changes no file.
func (t *Tree) Plan(ctx context.Context, into *workspace.Workspace) (*Plan, error) {
	w, err := t.work(ctx)
	if err != nil {
		return nil, err
	}
	p := &Plan{tree: t, work: w, into: into, top: filepath.Join(into.Root(), t.pathOf("."))}
	err = w.each(ctx, func(change git.TreeChange, base, theirs version) error {
		p.add(&File{change: change, base: base, theirs: theirs, ours: look(p.top, change.Name)})
		return nil
	})
	for _, name := range w.Nested {
		p.add(&File{change: git.TreeChange{Name: name, Mode: "160000"}})
	}
	p.clearWays()
	return p, err
}

func (p *Plan) add(f *File) {
	f.Path = p.into.PathOf(filepath.Join(p.top, f.change.Name))
	p.judge(f)
	p.Files = append(p.Files, f)
}

func (p *Plan) judge(f *File) {
	if f.change.IsSubmodule() {
		f.Conflict = event.ConflictRepository
		return
	}
	if f.result, f.Conflict = merge(f.base, f.ours, f.theirs); f.Writes() {
		f.Conflict = p.obstacle(f)
	}
}

// obstacle says why a file may not be written, whatever its content.
func (p *Plan) obstacle(f *File) event.ConflictKind {
	switch {
	case p.into.IsUnsaved(f.Path):
		return event.ConflictUnsaved
	case f.ours.form == regular && f.Path.CheckWritable() != nil:
		return event.ConflictUnwritable
	}
	return ""
}

// clearWays judges a file again if all that stands in its way goes in this merge, as when a folder replaces a file.
func (p *Plan) clearWays() {
	going := map[string]bool{}
	for _, f := range p.Files {
		going[f.Name()] = f.Writes() && f.result.form == absent
	}
	for _, f := range p.Files {
		free := false
		switch f.ours.form {
		case regular, link:
			free = f.base.form == absent && slices.ContainsFunc(p.Files, func(old *File) bool { return going[old.Name()] && isRespelt(old, f) })
		case blocked:
			for dir := path.Dir(f.Name()); dir != "."; dir = path.Dir(dir) {
				free = free || going[dir]
			}
		case folder:
			inside, complete := workspace.Contents(f.Path.Abs, len(p.Files)*8)
			free = complete && !slices.ContainsFunc(inside, func(rest string) bool {
				name := path.Join(f.Name(), filepath.ToSlash(rest))
				return !going[name] && (look(p.top, name).form != folder || !p.empties(name))
			})
		}
		if free && !f.change.IsSubmodule() {
			f.ours = version{}
			p.judge(f)
		}
	}
}

// isRespelt reports whether two names differ only in letter case, on a disk that takes them for one.
func isRespelt(old, renamed *File) bool {
	if !strings.EqualFold(old.Name(), renamed.Name()) {
		return false
	}
	first, firstErr := os.Lstat(old.Path.Abs)
	second, secondErr := os.Lstat(renamed.Path.Abs)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// empties reports whether the merge removes something below a folder, which then goes with its last file.
func (p *Plan) empties(dir string) bool {
	return slices.ContainsFunc(p.Files, func(f *File) bool { return strings.HasPrefix(f.Name(), dir+"/") })
}
