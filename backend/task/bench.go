package task

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/git"
	"transom/backend/knowledge"
	"transom/backend/workspace"
)

const (
	// maxFiles is the most that a step commits.
	maxFiles = 5000
	// noFile is git's mode for a side of a change that has none.
	noFile = "000000"
)

// Bench is the worktree in which a task's steps are done.
type Bench struct {
	// Dir is the project's folder in it.
	Dir string
	Git func(context.Context) (git.Writer, error)
	// Withheld returns those of the files that no model may see, as the reviewer would.
	Withheld func(paths []string) []string
	// Furnished are the files that the set-up command changed.
	Furnished []string
	// Worked lists what has changed since the set-up, with a "/" after a repository.
	Worked func(context.Context) ([]string, error)
}

// selection is the worktree's changes, parted by a list.
type selection struct {
	// paths are the list in its plain form, and changes what they stand for.
	paths   []string
	changes []git.TreeChange
	// unlisted and others are the same for the rest. A repository within the worktree has no change.
	unlisted []string
	others   []git.TreeChange
	// submodules are those of unlisted that the branch has.
	submodules []string
}

// listFault is what is wrong with a list of files, in words for the worker.
type listFault string

func (f listFault) Error() string { return string(f) }

func (b Bench) changed(ctx context.Context, w git.Writer, base string) (selection, error) {
	return b.part(ctx, w, base, nil)
}

// part compares names as they are: nothing in a list is a pattern.
func (b Bench) part(ctx context.Context, w git.Writer, base string, listed map[string]bool) (s selection, err error) {
	snapshot, err := w.Snapshot(ctx)
	if err != nil {
		return s, err
	}
	// What the set-up made, and a submodule, count as left over only if somebody has worked on them since.
	var worked []string
	if len(b.Furnished)+len(snapshot.Nested) > 0 {
		if worked, err = b.Worked(ctx); err != nil {
			return s, err
		}
	}
	changes, err := w.TreeChanges(ctx, base, snapshot.Tree)
	for _, change := range changes {
		// JSON has replaced the bytes of a name that are not UTF-8.
		switch name := w.PathOf(change.Name); {
		case listed[string([]rune(name))] && !change.IsSubmodule():
			s.paths, s.changes = append(s.paths, name), append(s.changes, change)
		case !slices.Contains(b.Furnished, name) || slices.Contains(worked, name):
			s.unlisted, s.others = append(s.unlisted, name), append(s.others, change)
		}
	}
	for _, nested := range snapshot.Nested {
		if name := w.PathOf(nested); slices.Contains(worked, name+"/") {
			if s.unlisted = append(s.unlisted, name); slices.Contains(snapshot.Submodules, nested) {
				s.submodules = append(s.submodules, name)
			}
		}
	}
	return s, err
}

// choose checks a list against the files as they are.
func (b Bench) choose(ctx context.Context, w git.Writer, base string, files []string) (selection, error) {
	switch {
	case len(files) == 0:
		return selection{}, listFault("no files are listed. If the step needs no change, end your turn and say why")
	case len(files) > maxFiles:
		return selection{}, listFault(fmt.Sprintf("a step commits at most %d files", maxFiles))
	}
	listed := map[string]bool{}
	for _, file := range files {
		name, err := b.plain(file)
		if err != nil {
			return selection{}, err
		}
		listed[name] = true
	}
	s, err := b.part(ctx, w, base, listed)
	if err != nil {
		return s, err
	}
	if withheld := b.Withheld(s.paths); len(withheld) > 0 {
		return s, listFault(naming(withheld) + " may hold secrets or is kept from models by a rule, so it can't be reviewed. Leave it out, and say so")
	}
	for _, name := range s.paths {
		delete(listed, string([]rune(name)))
	}
	if len(listed) > 0 {
		return s, listFault(fmt.Sprintf("not a changed file: %s. Name each file as it is: a folder, a pattern, an ignored file or a repository can't be committed. The other changed files are: %s",
			naming(slices.Sorted(maps.Keys(listed))), naming(s.unlisted)))
	}
	if displaced := s.displaced(); len(displaced) > 0 {
		return s, listFault("the listed files take the place of " + naming(pathsOf(w, displaced)) + ", which must be listed too")
	}
	return s, nil
}

// displaced are the unlisted removals that the list would bring with it, as when a file takes a folder's place or the reverse.
func (s selection) displaced() []git.TreeChange {
	files, folders := map[string]bool{}, map[string]bool{}
	for _, change := range s.changes {
		if files[change.Name] = change.Mode != noFile; files[change.Name] {
			for dir := path.Dir(change.Name); dir != "."; dir = path.Dir(dir) {
				folders[dir] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.others), func(change git.TreeChange) bool {
		dir := path.Dir(change.Name)
		for dir != "." && !files[dir] {
			dir = path.Dir(dir)
		}
		return dir == "." && !folders[change.Name]
	})
}

func (b Bench) plain(file string) (string, error) {
	name := file
	if filepath.IsAbs(file) {
		name, _ = filepath.Rel(b.Dir, file)
	}
	if !filepath.IsLocal(name) {
		return "", listFault(workspace.QuoteName(file) + " is not in the project. Give each path from the project's folder")
	}
	name = path.Clean(filepath.ToSlash(name))
	if strings.HasPrefix(strings.ToLower(name)+"/", knowledge.Folder+"/") {
		return "", listFault(workspace.QuoteName(file) + " is among the project's knowledge, which no step commits. Leave it out")
	}
	return name, nil
}

// naming lists the first few names.
func naming(names []string) string {
	const most = 30
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, workspace.QuoteName(name))
	}
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(shown, ", ")
}
