package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Contains reports whether a commit is HEAD or one of its ancestors.
func (r *Repository) Contains(ctx context.Context, commit string) (bool, error) {
	_, err := r.read(ctx, "merge-base", "--is-ancestor", commit, "HEAD")
	if saidNo(err) {
		return false, nil
	}
	return err == nil, err
}

// Merging is a merge that has been worked out, and has changed no file yet.
type Merging struct {
	// Paths are the files that it changes. With Conflicts, it can't be made.
	Paths, Conflicts []string
	head, commit     string
	// tree is empty for a fast-forward.
	tree string
}

// PlanMerge works out the merge of a commit into HEAD away from the user's files and index, so a conflict leaves both as they are.
func (w Writer) PlanMerge(ctx context.Context, commit string) (m Merging, err error) {
	if m.head, err = w.resolve(ctx, "HEAD"); err != nil {
		return m, err
	}
	m.commit = commit
	result := commit
	if _, err = w.read(ctx, "merge-base", "--is-ancestor", m.head, commit); saidNo(err) {
		m.tree, m.Conflicts, err = w.mergeTrees(ctx, m.head, commit)
		result = m.tree
	}
	if err != nil || len(m.Conflicts) > 0 {
		return m, err
	}
	changes, err := w.TreeChanges(ctx, m.head, result)
	for _, change := range changes {
		m.Paths = append(m.Paths, w.fromProject(change.Name))
	}
	return m, err
}

func (w Writer) mergeTrees(ctx context.Context, ours, theirs string) (tree string, conflicts []string, err error) {
	for key := range w.config {
		if !w.Trusted && strings.HasPrefix(key, "merge.") && strings.HasSuffix(key, ".driver") {
			return "", nil, errors.New("Git has a merge driver here, which runs only in a trusted folder. Trust this folder, or merge in a terminal.")
		}
	}
	// A conflict is exit code 1, with the answer on the standard output.
	p, printed := w.git("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs), new(strings.Builder)
	p.transcript = printed
	_, err = patiently(ctx, p)
	fields := records(printed.String())
	if len(fields) == 0 || err != nil && (!saidNo(err) || len(fields) < 2) {
		return "", nil, fmt.Errorf("Git could not work out the merge, for which it needs version 2.38. Merge in a terminal. %s", strings.TrimSpace(printed.String()))
	}
	for _, name := range slices.Compact(fields[1:]) {
		conflicts = append(conflicts, w.fromProject(name))
	}
	return fields[0], conflicts, nil
}

// Merge moves HEAD to the planned result. Git refuses if that would overwrite a changed, untracked or ignored file, and what is staged stays so.
func (w Writer) Merge(ctx context.Context, m Merging, message string) (outcome GitOutcome, err error) {
	target := m.commit
	if m.tree != "" {
		if target, err = w.NewCommit(ctx, m.tree, message, m.head, m.commit); err != nil {
			return outcome, err
		}
	}
	if err := w.refuseFilteredCheckout(ctx, target); err != nil {
		return outcome, err
	}
	outcome.Output, err = w.write(ctx, "", "merge", "--quiet", "--ff-only", "--no-autostash", "--no-squash", "--no-overwrite-ignore", target)
	outcome.Commit, outcome.Note = target[:shortCommit], w.skipped(ctx, m.tree != "" && w.config.isOn("commit.gpgsign"), "post-merge")
	return outcome, err
}

// NewCommit makes a commit in the user's name that is on no branch, signed if theirs are. No hook runs.
func (w Writer) NewCommit(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	if w.Trusted && w.config.isOn("commit.gpgsign") {
		args = append(args, "-S")
	}
	w, _ = w.Identified(ctx)
	output, err := w.write(ctx, message+"\n", args...)
	return output[strings.LastIndexByte(output, '\n')+1:], err
}
