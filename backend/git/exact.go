package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// ErrHookRefused marks a commit that failed in a way that other content or another message might mend.
var ErrHookRefused = errors.New("A git hook refused the commit.")

// Reclaim puts a working folder that is Transom's own back on a branch, and that at a commit, with nothing staged.
// No file changes, so whatever was committed there since is uncommitted work again.
func (w Writer) Reclaim(ctx context.Context, branch, commit string) error {
	// A git that was killed leaves its locks, and nobody else works here.
	common := firstLine(filepath.Join(w.gitDir, "commondir"))
	if common == "" {
		return errors.New("This folder is not a linked worktree, so Transom leaves its branch alone.")
	}
	for _, locked := range []string{"index", "HEAD", "ORIG_HEAD", filepath.Join(common, "refs", "heads", branch)} {
		_ = os.Remove(filepath.Join(w.gitDir, locked+".lock"))
	}
	if strings.HasPrefix(operation(w.gitDir), "rebase") {
		_, _ = w.plumb(ctx, "", "rebase", "--quit") // the reset below reports what matters
	}
	if _, err := w.plumb(ctx, "", "symbolic-ref", "HEAD", "refs/heads/"+branch); err != nil {
		return err
	}
	_, err := w.plumb(ctx, "", "reset", "--quiet", "--mixed", commit, "--")
	return err
}

// CommitExactly commits a tree on the branch of a working folder that is Transom's own. Hooks run, and may change what is committed.
func (w Writer) CommitExactly(ctx context.Context, tree, message string) (GitOutcome, error) {
	if _, err := w.plumb(ctx, "", "read-tree", "--reset", tree); err != nil {
		return GitOutcome{}, err
	}
	w, note := w.Identified(ctx)
	outcome, err := w.Commit(ctx, message)
	outcome.Note = strings.TrimSpace(outcome.Note + " " + note)
	if err != nil && w.Trusted && ctx.Err() == nil && strings.HasPrefix(err.Error(), "git commit ") && !isOwnFailure(outcome.Output) {
		err = errors.Join(ErrHookRefused, err)
	}
	return outcome, err
}

// isOwnFailure recognises what git says when it can't sign, or can't write.
func isOwnFailure(output string) bool {
	return slices.ContainsFunc([]string{
		"failed to write commit object", "fatal: cannot lock ref", "fatal: unable to write", "Error building trees", "needs to be configured",
	}, func(words string) bool { return strings.Contains(output, words) })
}

// Identified returns a writer that commits as Transom if git does not know the user, and a note if so.
func (w Writer) Identified(ctx context.Context) (_ Writer, note string) {
	_, noAuthor := w.read(ctx, "var", "GIT_AUTHOR_IDENT")
	if _, noCommitter := w.read(ctx, "var", "GIT_COMMITTER_IDENT"); noAuthor == nil && noCommitter == nil {
		return w, ""
	}
	wrap := w.Wrap
	w.Wrap = func(argv []string) ([]string, error) {
		argv = slices.Insert(slices.Clone(argv), 1, "-c", "user.name=Transom", "-c", "user.email=transom@localhost")
		if wrap == nil {
			return argv, nil
		}
		return wrap(argv)
	}
	return w, "Git does not know who you are, so the author is Transom. Set user.name and user.email with `git config`."
}

// Commit is a commit in full.
type Commit struct {
	ID, Tree, Message string
	Parents           []string
}

// Trailer returns the value of the last line "key: value" in the message.
func (c Commit) Trailer(key string) (value string) {
	for line := range strings.Lines(c.Message) {
		if rest, found := strings.CutPrefix(line, key+": "); found {
			value = strings.TrimSpace(rest)
		}
	}
	return value
}

// Commits lists those on the way from one commit to a later one, newest first.
func (r *Repository) Commits(ctx context.Context, from, to string) (commits []Commit, err error) {
	output, err := r.read(ctx, "log", "-z", "--first-parent", "--no-patch", "--encoding=UTF-8", "--format=%H%x00%T%x00%P%x00%B", from+".."+to, "--")
	for fields := range slices.Chunk(records(output), 4) {
		if len(fields) == 4 {
			commits = append(commits, Commit{ID: fields[0], Tree: fields[1], Parents: strings.Fields(fields[2]), Message: fields[3]})
		}
	}
	return commits, err
}

// ErrDiffTooLarge says that a diff is over the size that was asked for.
var ErrDiffTooLarge = errors.New("the diff is too large")

// TreeDiff is the diff between two trees, with paths from the project. With brief, a deleted file has no lines.
func (r *Repository) TreeDiff(ctx context.Context, from, to string, brief bool, most int) (string, error) {
	args := []string{"-c", "core.quotePath=false", "diff-tree", "-r", "-p", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--unified=8"}
	if brief {
		args = append(args, "--irreversible-delete", "--unified=3")
	}
	if r.dir != r.top {
		args = append(args, "--relative="+r.Prefix()+"/")
	}
	p := r.git(append(args, from, to, "--")...)
	p.limit = most
	output, err := patiently(ctx, p)
	if errors.Is(err, errTooMuch) {
		return "", ErrDiffTooLarge
	}
	return strings.ToValidUTF8(strings.ReplaceAll(output, "\x00", "\uFFFD"), "\uFFFD"), err
}

// PathOf turns git's name for a file into its path from the project.
func (r *Repository) PathOf(name string) string { return r.fromProject(name) }

// IgnoredAmong returns those of the paths that exist, are untracked and are ignored.
func (r *Repository) IgnoredAmong(ctx context.Context, paths []string) (ignored []string, err error) {
	for some := range slices.Chunk(paths, 200) {
		specs, err := r.pathspecs(some)
		if err != nil {
			return nil, err
		}
		output, err := r.read(ctx, append([]string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard"}, specs...)...)
		if err != nil {
			return nil, err
		}
		for _, name := range records(output) {
			ignored = append(ignored, r.fromProject(name))
		}
	}
	return ignored, nil
}

// Init makes dir a repository.
func Init(ctx context.Context, dir string) error {
	args := []string{"init", "--quiet"}
	if _, err := run(ctx, dir, "config", "init.defaultBranch"); saidNo(err) {
		args = append(args, "--initial-branch=main")
	}
	_, err := run(ctx, dir, args...)
	if errors.Is(err, exec.ErrNotFound) {
		return ErrNoGit
	}
	return err
}
