package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const modeSubmodule = "160000"

var errRepository = errors.New("This is a repository of its own. Open it to see its changes.")

// GitComparison is both sides of a change as clean text. Note says why there is none to show.
type GitComparison struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
	Note   string `json:"note"`
}

// entry is a file in the index or in a commit. The zero value is none.
type entry struct{ mode, id string }

// Baseline returns the staged text of a file, or nil if it has none that the editor's text could be compared with.
func (r *Repository) Baseline(ctx context.Context, path string) (*string, error) {
	name, outside := r.fromTop(path)
	staged, err := entry{}, error(nil)
	if outside == nil {
		staged, err = r.indexed(ctx, name)
	}
	if !strings.HasPrefix(staged.mode, "100") {
		return nil, err
	}
	if filtered, _, err := (Writer{Repository: r}).filtered(ctx, []string{name}); filtered != "" || err != nil {
		return nil, err
	}
	data, err := r.content(ctx, staged)
	if err != nil && !errors.Is(err, workspace.ErrTooLarge) {
		return nil, err
	}
	if file, binary := textfile.Decode(data); err == nil && binary == nil {
		return &file.Text, nil
	}
	return nil, nil
}

// Compare gives HEAD against the index if staged, and otherwise the index against the file. From is the path in HEAD, if that differs.
func (r *Repository) Compare(ctx context.Context, path, from string, staged bool) (GitComparison, error) {
	comparison := GitComparison{Path: path}
	name, err := r.fromTop(r.respell(ctx, path))
	oldName, oldErr := r.fromTop(r.respell(ctx, cmp.Or(from, path)))
	if err := cmp.Or(err, oldErr); err != nil {
		return comparison, err
	}
	before, after, err := r.versions(ctx, name, oldName, staged)
	old, oldBinary := textfile.Decode(before)
	updated, binary := textfile.Decode(after)
	switch {
	case errors.Is(err, workspace.ErrTooLarge):
		comparison.Note = "This file is over 10 MB, which is too large to compare."
	case errors.Is(err, errRepository):
		comparison.Note = err.Error()
	case err != nil:
		return comparison, err
	case oldBinary != nil || binary != nil:
		comparison.Note = "This file is binary."
	case old.Text == updated.Text && !slices.Equal(before, after):
		comparison.Note = "Only the line ends or the encoding differ."
	default:
		comparison.Before, comparison.After = old.Text, updated.Text
	}
	return comparison, nil
}

// respell finds the name whose bytes JSON has replaced.
func (r *Repository) respell(ctx context.Context, path string) string {
	if strings.ContainsRune(path, utf8.RuneError) {
		state, _ := r.State(ctx)
		if found := pick(withoutRenames(slices.Concat(state.Conflicted, state.Staged, state.Unstaged)), []string{path}); len(found) > 0 {
			return found[0].Path
		}
	}
	return path
}

func (r *Repository) versions(ctx context.Context, name, oldName string, staged bool) (before, after []byte, err error) {
	indexed, err := r.indexed(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	middle, err := r.content(ctx, indexed)
	if err != nil {
		return nil, nil, err
	}
	if !staged {
		after, err = r.onDisk(name)
		return middle, after, err
	}
	head, err := r.treeOf(ctx, "HEAD")
	if err != nil {
		return nil, nil, err
	}
	listed, err := r.read(ctx, "ls-tree", "-z", head, "--", oldName)
	if fields := strings.Fields(listed); err == nil && len(fields) > 2 && fields[1] != "tree" {
		before, err = r.content(ctx, entry{fields[0], fields[2]})
	}
	return before, middle, err
}

// indexed returns a file's entry; of a conflict, our side.
func (r *Repository) indexed(ctx context.Context, name string) (entry, error) {
	output, err := r.read(ctx, "ls-files", "--stage", "-z", "--", name)
	for _, record := range records(output) {
		facts, listed, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(facts); listed == name && (fields[2] == "0" || fields[2] == "2") {
			return entry{fields[0], fields[1]}, nil
		}
	}
	return entry{}, err
}

func (r *Repository) content(ctx context.Context, of entry) ([]byte, error) {
	switch of.mode {
	case "":
		return nil, nil
	case modeSubmodule:
		return nil, errRepository
	}
	p := r.git("cat-file", "blob", of.id)
	p.limit = workspace.MaxFileSize
	data, err := patiently(ctx, p)
	if errors.Is(err, errTooMuch) {
		return nil, workspace.ErrTooLarge
	}
	return []byte(data), err
}

func (r *Repository) onDisk(name string) ([]byte, error) {
	path := workspace.Path{Abs: filepath.Join(r.top, name), Name: name}
	if target, err := os.Readlink(path.Abs); err == nil {
		return []byte(target), nil
	}
	if _, err := os.Lstat(filepath.Join(path.Abs, ".git")); err == nil {
		return nil, errRepository
	}
	data, err := path.Read()
	if workspace.IsMissing(err) || errors.Is(err, workspace.ErrFolder) {
		return nil, nil
	}
	return data, err
}
