package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"transom/backend/textfile"
)

const (
	ghPatience = 2 * time.Minute
	// ghNeedsLogin is the exit code that gh documents for it.
	ghNeedsLogin = 4
)

var (
	errNoGH   = errors.New("Pull requests need the GitHub CLI, gh, which is not installed or not on the PATH. Get it from cli.github.com, then run `gh auth login`.")
	errSlowGH = errors.New("gh gave no answer within 2 minutes. Check the network, and whether the pull request was made, before trying again.")
)

// FindGH says how to get the GitHub CLI if it is missing.
func FindGH() error {
	if _, err := exec.LookPath("gh"); err != nil {
		return errNoGH
	}
	return nil
}

// GH runs the GitHub CLI. The git that it starts runs no other program and reaches no remote, so nothing is pushed.
func (r *Repository) GH(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, ghPatience, errSlowGH)
	defer cancel()
	env := append(r.config.inert(), "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_PAGER=cat", "GH_FORCE_TTY=", "NO_COLOR=1")
	output, err := process{dir: r.top, argv: append([]string{"gh"}, args...), env: env}.run(ctx)
	failed, exited := errors.AsType[*failure](err)
	switch {
	case !exited:
		return output, err
	case failed.ExitCode() == ghNeedsLogin:
		return "", errors.New("gh is not logged in. The user must run `gh auth login` in a terminal.")
	}
	return "", fmt.Errorf("gh failed (%w): %s", failed.ExitError, textfile.Cut(failed.complaint, maxComplaint))
}

// CheckPullRequest fails unless a remote is known to have all commits of the branch.
func (r *Repository) CheckPullRequest(ctx context.Context, trusted bool) error {
	// gh runs `git status`, and that enters submodules, whose own config names programs.
	if _, err := os.Lstat(filepath.Join(r.top, ".gitmodules")); err == nil && !trusted {
		return errors.New("gh would run the programs that this repository's submodules configure. Trust this folder, or run `gh pr create` in a terminal.")
	}
	state, err := r.State(ctx)
	if err != nil {
		return err
	}
	if state.Branch == "" || state.Commit == "" {
		return errors.New("A pull request needs a branch with a commit. Create a branch and commit first.")
	}
	pushed, err := r.read(ctx, "for-each-ref", "--contains=HEAD", "refs/remotes/*/"+state.Branch)
	if pushed == "" && err == nil {
		err = fmt.Errorf("The branch %s has commits that are not pushed, and nothing is pushed for you. Run `git push -u origin HEAD` first.", state.Branch)
	}
	return err
}
