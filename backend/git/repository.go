package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const readPatience = time.Minute

var (
	// ErrNoRepository says that no repository holds the folder.
	ErrNoRepository = errors.New("This folder is not in a git repository. Run `git init` to make one.")
	// ErrNoGit says that the program is missing.
	ErrNoGit = errors.New("Git is not installed, or not on the PATH. Get it from git-scm.com.")

	errStuck = errors.New("Git gave no answer within a minute. See whether `git status` works in a terminal.")
)

// Repository is the repository around a project, with its config as it was when opened. Open it anew for each piece of work.
// Its methods take and return paths from the project, with forward slashes; those above the project begin with "../".
type Repository struct {
	dir, top, gitDir string
	config           settings
}

// Open finds the repository around dir.
func Open(ctx context.Context, dir string) (*Repository, error) {
	r := &Repository{dir: realDir(dir)}
	if r.top, r.gitDir = findRepository(r.dir); r.top == "" {
		return nil, ErrNoRepository
	}
	ctx, cancel := context.WithTimeoutCause(ctx, readPatience, errStuck)
	defer cancel()
	var err error
	if r.config, err = readConfig(ctx, r.top); errors.Is(err, exec.ErrNotFound) {
		err = ErrNoGit
	}
	return r, err
}

func (r *Repository) git(args ...string) process { return inertGit(r.top, r.config, args...) }

func (r *Repository) read(ctx context.Context, args ...string) (string, error) {
	return patiently(ctx, r.git(args...))
}

func patiently(ctx context.Context, p process) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, readPatience, errStuck)
	defer cancel()
	return p.run(ctx)
}

// fromProject renames a path of git's.
func (r *Repository) fromProject(path string) string {
	if r.dir == r.top {
		return path
	}
	return relativeTo(r.dir, r.top, path)
}

// fromTop gives a path as git names it.
func (r *Repository) fromTop(path string) (string, error) {
	relative, err := filepath.Rel(r.top, filepath.Join(r.dir, path))
	if err != nil || filepath.IsAbs(path) || relative == ".." || strings.HasPrefix(relative, ".."+string(filepath.Separator)) {
		return "", fmt.Errorf("%s is not in the repository.", path)
	}
	return filepath.ToSlash(relative), nil
}

// pathspecs ends a command's arguments with the paths.
func (r *Repository) pathspecs(paths []string) ([]string, error) {
	specs := []string{"--"}
	for _, path := range paths {
		spec, err := r.fromTop(path)
		if err != nil {
			return nil, err
		}
		specs = append(specs, spec)
	}
	return specs, nil
}

// commitOf returns the id of the commit that a revision names, or "" if there is none.
func (r *Repository) commitOf(ctx context.Context, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") || strings.HasPrefix(revision, "^") || strings.ContainsRune(revision, 0) {
		return "", nil
	}
	id, err := r.read(ctx, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimSpace(id), err
}

func (r *Repository) resolve(ctx context.Context, revision string) (string, error) {
	id, err := r.commitOf(ctx, revision)
	if id == "" && err == nil {
		err = fmt.Errorf("%q names no commit. Give a branch, a tag or a commit's id.", revision)
	}
	return id, err
}

// treeOf returns a revision's commit, or the empty tree where there is none, as before the first commit.
func (r *Repository) treeOf(ctx context.Context, revision string) (string, error) {
	id, err := r.commitOf(ctx, revision)
	if id == "" && err == nil {
		id, err = r.read(ctx, "hash-object", "-t", "tree", "--stdin")
	}
	return strings.TrimSpace(id), err
}

// Stamp changes when the repository around dir does: its branch, its index, or what it knows of a remote. It starts no process.
func Stamp(dir string) string {
	_, gitDir := findRepository(realDir(dir))
	if gitDir == "" {
		return ""
	}
	branch, common := Branch(dir), filepath.Join(gitDir, firstLine(filepath.Join(gitDir, "commondir")))
	pushed, _ := filepath.Glob(filepath.Join(common, "refs", "remotes", "*", branch))
	var stamp strings.Builder
	stamp.WriteString(branch)
	for _, path := range append(pushed,
		filepath.Join(gitDir, "HEAD"), filepath.Join(gitDir, "index"), filepath.Join(gitDir, "MERGE_HEAD"),
		filepath.Join(common, "refs", "heads", branch), filepath.Join(common, "packed-refs"),
		filepath.Join(common, "reftable", "tables.list"), filepath.Join(common, "config"),
	) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}
