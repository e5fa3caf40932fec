package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// GitBranch is a branch. A Remote one has no local branch yet, and its Name begins with the remote's.
type GitBranch struct {
	Name    string    `json:"name"`
	Current bool      `json:"current"`
	Remote  bool      `json:"remote"`
	Subject string    `json:"subject"`
	Time    time.Time `json:"time"`
}

// Branches lists the local branches and then the remote ones, each by their last commit, newest first.
func (r *Repository) Branches(ctx context.Context) ([]GitBranch, error) {
	output, err := r.read(ctx, "for-each-ref", "--sort=-committerdate",
		"--format=%(refname)%00%(HEAD)%00%(symref)%00%(committerdate:iso-strict)%00%(subject)", "refs/heads", "refs/remotes")
	local, remote, isLocal := []GitBranch{}, []GitBranch{}, map[string]bool{}
	for line := range strings.Lines(output) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\x00")
		if len(fields) != 5 || fields[2] != "" {
			continue
		}
		branch := GitBranch{Current: fields[1] == "*", Subject: fields[4]}
		branch.Time, _ = time.Parse(time.RFC3339, fields[3])
		if branch.Name, branch.Remote = strings.CutPrefix(fields[0], "refs/remotes/"); branch.Remote {
			remote = append(remote, branch)
		} else {
			branch.Name = strings.TrimPrefix(branch.Name, "refs/heads/")
			local, isLocal[branch.Name] = append(local, branch), true
		}
	}
	return append(local, slices.DeleteFunc(remote, func(branch GitBranch) bool { return isLocal[branch.localName()] })...), err
}

func (b GitBranch) localName() string {
	if _, name, _ := strings.Cut(b.Name, "/"); b.Remote {
		return name
	}
	return b.Name
}

// Move is a checked change of branch.
type Move struct {
	// Branch is where it leads, and Args are the arguments of `git switch` that make it.
	Branch string
	Args   []string
	// commit is empty if no file changes.
	commit string
}

// WithoutUpstream is the move for a git that can't write its config, and would stop between the files and HEAD if it tried.
func (m Move) WithoutUpstream() Move {
	if at := slices.Index(m.Args, "--track"); at >= 0 {
		m.Args = slices.Concat(m.Args[:at], []string{"--no-track"}, m.Args[at+1:])
	}
	return m
}

// PlanSwitch finds a branch. A remote one, with or without the remote's name, gets a local branch that tracks it.
func (r *Repository) PlanSwitch(ctx context.Context, name string) (move Move, err error) {
	branches, err := r.Branches(ctx)
	if err != nil {
		return move, err
	}
	found := slices.IndexFunc(branches, func(branch GitBranch) bool { return branch.Name == name })
	if found < 0 {
		found = slices.IndexFunc(branches, func(branch GitBranch) bool { return branch.localName() == name })
	}
	if found < 0 {
		return move, fmt.Errorf("There is no branch named %q. List the branches, or create it.", name)
	}
	branch := branches[found]
	move.Branch, move.Args = branch.localName(), []string{branch.Name}
	ref := "refs/heads/" + branch.Name
	if branch.Remote {
		ref = "refs/remotes/" + branch.Name
		move.Args = []string{"-c", move.Branch, "--track", ref}
	}
	if err := r.checkName(ctx, move.Branch); err != nil {
		return move, err
	}
	move.commit, err = r.resolve(ctx, ref)
	return move, err
}

// PlanBranch checks a new branch, which starts at HEAD if from is empty.
func (r *Repository) PlanBranch(ctx context.Context, name, from string) (move Move, err error) {
	if err := r.checkName(ctx, name); err != nil {
		return move, err
	}
	if taken, _ := r.commitOf(ctx, "refs/heads/"+name); taken != "" {
		return move, fmt.Errorf("A branch named %q exists. Switch to it, or choose another name.", name)
	}
	move = Move{Branch: name, Args: []string{"-c", name}}
	if from != "" {
		move.Args = append(move.Args, "--no-track", from)
		move.commit, err = r.resolve(ctx, from)
	}
	return move, err
}

func (r *Repository) checkName(ctx context.Context, name string) error {
	invalid := fmt.Errorf("%q can't be a branch's name. Use letters, digits, -, _ and /, with no spaces and no - at the start.", name)
	if strings.HasPrefix(name, "-") || name == "HEAD" || name == "@" || strings.ContainsRune(name, 0) {
		return invalid
	}
	_, err := r.read(ctx, "check-ref-format", "refs/heads/"+name)
	if saidNo(err) {
		return invalid
	}
	return err
}

// Switch makes a move. Git refuses one that would overwrite changed, untracked or ignored files.
func (w Writer) Switch(ctx context.Context, move Move) (outcome GitOutcome, err error) {
	if err := w.refuseFilteredCheckout(ctx, move.commit); err != nil {
		return outcome, err
	}
	outcome.Output, err = w.write(ctx, "", append([]string{"switch", "--quiet", "--no-guess", "--no-overwrite-ignore"}, move.Args...)...)
	if err != nil && Branch(w.top) == move.Branch {
		return outcome, fmt.Errorf("The branch is now %s, but its post-checkout hook did not succeed. %w", move.Branch, err)
	}
	outcome.Note = w.skipped(ctx, false, "post-checkout")
	return outcome, err
}

// refuseFilteredCheckout goes by the attributes of the commit, which may differ from those of the files now.
func (w Writer) refuseFilteredCheckout(ctx context.Context, commit string) error {
	if w.Trusted || commit == "" || len(w.config.filters()) == 0 {
		return nil
	}
	head, err := w.treeOf(ctx, "HEAD")
	if err != nil {
		return err
	}
	written, err := w.read(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=d", head, commit)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "transom-git-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	w.index = filepath.Join(scratch, "index")
	if _, err := patiently(ctx, w.git("-c", "core.splitIndex=false", "read-tree", commit)); err != nil {
		return err
	}
	return w.refuseFiltered(ctx, records(written), "--cached")
}
