package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/workspace"
)

// A snapshot stores untracked files in the repository, so a forgotten data set or build folder is refused.
const (
	maxUntrackedFiles = 50_000
	maxUntrackedBytes = 1 << 30
)

const submoduleMode = "160000"

// Snapshot is the files of a folder as a tree. Nested names the submodules and untracked repositories, whose files it can't hold.
type Snapshot struct {
	Tree   string
	Nested []string
	// Submodules are those of Nested that are tracked.
	Submodules []string
}

// TreeChange is a path that differs between two trees. It is named from the top of the repository.
type TreeChange struct {
	Name string
	// Mode and ID are those of the later tree, and OldMode that of the earlier. A missing file has the mode 000000.
	OldMode, Mode, ID string
}

// IsSubmodule reports whether either side is a commit of another repository.
func (c TreeChange) IsSubmodule() bool { return c.Mode == submoduleMode || c.OldMode == submoduleMode }

// scratch returns a writer with an index of its own, which does not exist yet.
func (w Writer) scratch() (_ Writer, discard func(), err error) {
	dir, err := os.MkdirTemp("", "transom-git-")
	w.index = filepath.Join(dir, "index")
	return w, func() { _ = os.RemoveAll(dir) }, err
}

// plumb runs git with no hooks, and with filters only in a trusted folder.
func (w Writer) plumb(ctx context.Context, input string, args ...string) (string, error) {
	config := settings{}
	for key, value := range w.config {
		if !w.Trusted || !strings.HasPrefix(key, "filter.") {
			config[key] = value
		}
	}
	p := inertGit(w.top, config, append([]string{"-c", "core.splitIndex=false", "-c", "core.safecrlf=false"}, args...)...)
	p.env, p.input = append(p.env, w.indexVariable()...), input
	ctx, cancel := context.WithTimeoutCause(ctx, writePatience, errEndless)
	defer cancel()
	return p.run(ctx)
}

// Snapshot stores the files as they are now: all that are tracked, and those in the project that are not ignored. The index is only read.
func (w Writer) Snapshot(ctx context.Context) (snapshot Snapshot, err error) {
	w, discard, err := w.scratch()
	if err != nil {
		return snapshot, err
	}
	defer discard()
	if err := w.copyIndex(ctx, filepath.Join(w.gitDir, "index")); err != nil {
		return snapshot, err
	}
	changed, err := w.read(ctx, "diff-files", "--name-only", "-z", "--ignore-submodules=all")
	if err != nil {
		return snapshot, err
	}
	untracked, nested, err := w.untracked(ctx)
	if err != nil {
		return snapshot, err
	}
	// What is gone comes first, since a folder may have taken a file's place.
	var gone, present []string
	for _, name := range slices.Concat(slices.Compact(records(changed)), untracked) {
		if w.isFile(name) {
			present = append(present, name)
		} else {
			gone = append(gone, name)
		}
	}
	if err := w.refuseFiltered(ctx, present); err != nil {
		return snapshot, err
	}
	for _, step := range []struct{ names, options []string }{{gone, []string{"--force-remove"}}, {present, []string{"--add", "--remove", "--replace"}}} {
		if len(step.names) == 0 {
			continue
		}
		if _, err := w.plumb(ctx, terminated(step.names), slices.Concat([]string{"update-index", "-z"}, step.options, []string{"--stdin"})...); err != nil {
			return snapshot, err
		}
	}
	tree, err := w.plumb(ctx, "", "write-tree")
	if err != nil {
		return snapshot, err
	}
	submodules, err := w.submodules(ctx)
	return Snapshot{Tree: strings.TrimSpace(tree), Nested: append(nested, submodules...), Submodules: submodules}, err
}

func (w Writer) submodules(ctx context.Context) (names []string, err error) {
	listing, err := patiently(ctx, w.git("ls-files", "--stage", "-z"))
	for _, entry := range records(listing) {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) {
			names = append(names, name)
		}
	}
	return names, err
}

// isFile reports whether a file or a link is at name, with no link on the way there.
func (r *Repository) isFile(name string) bool {
	abs := filepath.Join(r.top, name)
	info, err := os.Lstat(abs)
	return err == nil && info.Mode().Type()&^os.ModeSymlink == 0 && realDir(filepath.Dir(abs)) == filepath.Dir(abs)
}

func (w Writer) untracked(ctx context.Context) (files, nested []string, err error) {
	listing, err := patiently(ctx, w.git("ls-files", "--others", "--exclude-standard", "-z", "--", w.Prefix()))
	var size int64
	for _, name := range records(listing) {
		if folder, isFolder := strings.CutSuffix(name, "/"); isFolder {
			nested = append(nested, folder)
		} else if info, err := os.Lstat(filepath.Join(w.top, name)); err == nil && !workspace.IsHidden(info.Name()) {
			files, size = append(files, name), size+info.Size()
		}
		if len(files) > maxUntrackedFiles || size > maxUntrackedBytes {
			return nil, nil, fmt.Errorf("There are over 50,000 or over 1 GB of untracked files, such as %s. Add what is not source to .gitignore.", w.fromProject(name))
		}
	}
	return files, nested, err
}

// CommitTree makes a commit that is on no branch. Parent may be empty.
func (w Writer) CommitTree(ctx context.Context, tree, parent, message string) (string, error) {
	args := []string{"commit-tree", tree}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	p := w.git(args...)
	// The user may not have told git who they are.
	p.env = append(p.env, "GIT_AUTHOR_NAME=Transom", "GIT_AUTHOR_EMAIL=transom@localhost", "GIT_COMMITTER_NAME=Transom", "GIT_COMMITTER_EMAIL=transom@localhost")
	p.input = message + "\n"
	id, err := patiently(ctx, p)
	return strings.TrimSpace(id), err
}

// TreeChanges lists what differs between two trees or commits, with a rename as a removal and an addition.
func (r *Repository) TreeChanges(ctx context.Context, from, to string) (changes []TreeChange, err error) {
	output, err := r.read(ctx, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to, "--")
	for pair := range slices.Chunk(records(output), 2) {
		if fields := strings.Fields(strings.TrimPrefix(pair[0], ":")); len(pair) == 2 && len(fields) == 5 {
			changes = append(changes, TreeChange{Name: pair[1], OldMode: fields[0], Mode: fields[1], ID: fields[3]})
		}
	}
	return changes, err
}

// TreeWith returns the tree of a commit with some changes made to it.
func (w Writer) TreeWith(ctx context.Context, commit string, changes []TreeChange) (string, error) {
	entries := make([]string, len(changes))
	for i, change := range changes {
		entries[i] = change.Mode + " " + change.ID + "\t" + change.Name
	}
	return w.inTree(ctx, commit, entries, []string{"update-index", "-z", "--replace", "--index-info"}, []string{"write-tree"})
}

// Extract writes files of a tree below a folder, with the line ends and filters of a checkout.
func (w Writer) Extract(ctx context.Context, tree string, names []string, folder string) error {
	if len(names) == 0 {
		return nil
	}
	_, err := w.inTree(ctx, tree, names, []string{"checkout-index", "-z", "--force", "--prefix=" + filepath.ToSlash(folder) + "/", "--stdin"})
	return err
}

// inTree runs commands on an index that holds a tree. The first gets input, and the last one's output is returned.
func (w Writer) inTree(ctx context.Context, tree string, input []string, commands ...[]string) (string, error) {
	w, discard, err := w.scratch()
	if err != nil {
		return "", err
	}
	defer discard()
	output, err := w.plumb(ctx, "", "read-tree", tree)
	for i := 0; i < len(commands) && err == nil; i++ {
		if i > 0 {
			output, err = w.plumb(ctx, "", commands[i]...)
		} else if len(input) > 0 {
			output, err = w.plumb(ctx, terminated(input), commands[i]...)
		}
	}
	return strings.TrimSpace(output), err
}
