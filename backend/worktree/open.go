package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"transom/backend/git"
)

// Order asks for a worktree.
type Order struct {
	// Name has lower-case letters, digits, - and _. A worktree of this name is opened as it is.
	Name, Title string
	Purpose     WorktreePurpose
	Session     string
	// Branch is checked out, and made from HEAD if it is missing. Without one, the worktree is a snapshot of From.
	Branch string
	// From is the project, or the Dir of another worktree.
	From string
	// Start, unless empty, stands in for the snapshot or for HEAD. Another worktree's Start gives the same files.
	Start string
	// SetUp, unless nil, runs once the files are there. What it changes does not count as work.
	SetUp func(context.Context, *Tree) error
}

// Open returns the ordered worktree, which is in use until done is called.
func (s Shelf) Open(ctx context.Context, order Order) (t *Tree, done func(), err error) {
	if !validName.MatchString(order.Name) {
		return nil, nil, fmt.Errorf("%q can't be a worktree's name. Use up to 80 lower-case letters, digits, - and _.", order.Name)
	}
	if err := s.Check(ctx); err != nil {
		return nil, nil, err
	}
	t = &Tree{shelf: s, Record: Record{
		Name: order.Name, Title: order.Title, Purpose: order.Purpose, Session: order.Session, Branch: order.Branch, Created: time.Now(),
	}}
	if done, err = s.Use(ctx, t.Name); err != nil {
		return nil, nil, err
	}
	if err = s.exclusively(ctx, t.Name, func() error { return t.open(ctx, order) }); err != nil {
		done()
		return nil, nil, err
	}
	return t, done, nil
}

func (t *Tree) open(ctx context.Context, order Order) error {
	old, err := t.shelf.Find(t.Name)
	entries, _ := os.ReadDir(t.Top())
	switch {
	case err != nil && !errors.Is(err, ErrMissing):
		return err
	case err == nil && old.Ready && old.Exists() && old.Branch != t.Branch:
		return fmt.Errorf("There is already a worktree named %s. Choose another name.", t.Name)
	case err == nil && old.Ready && old.Exists():
		t.Record = old.Record
		return t.checkBranch(ctx)
	case len(entries) > 0 && (err != nil || old.Ready):
		return fmt.Errorf("%s holds files, but is no worktree. Move or delete it, then try again.", t.Top())
	case err == nil:
		if err := old.remove(ctx); err != nil {
			return err
		}
	}
	if err = t.create(ctx, order); err != nil {
		_ = t.remove(ctx) // or else it is pruned
	}
	return err
}

func (t *Tree) create(ctx context.Context, order Order) error {
	from, err := t.shelf.writer(ctx, cmp.Or(order.From, t.shelf.Project))
	if err != nil {
		return err
	}
	t.Prefix = from.Prefix()
	if err := t.Save(); err != nil {
		return err
	}
	start, err := t.start(ctx, from, order.Start)
	if err != nil {
		return err
	}
	t.Start = start
	// Git fails on a worktree that another command is adding or removing.
	if err := t.shelf.exclusively(ctx, ".git", func() error { return from.AddWorktree(ctx, t.Top(), start) }); err != nil {
		return err
	}
	own, err := t.writer(ctx)
	if err != nil {
		return err
	}
	if err := cmp.Or(own.Fill(ctx, t.Branch), os.MkdirAll(t.Dir(), 0o777)); err != nil {
		return err
	}
	if order.SetUp != nil {
		if start, err = t.furnish(ctx, own, start, order.SetUp); err != nil {
			return err
		}
	}
	if err := own.SetRef(ctx, t.ref("base"), start); err != nil {
		return err
	}
	t.Ready, t.Created = true, time.Now()
	return t.Save()
}

// start returns the commit to check out. For an unborn branch that is an empty one, which the branch never gets.
func (t *Tree) start(ctx context.Context, from git.Writer, given string) (string, error) {
	head, err := from.CommitOf(ctx, cmp.Or(given, "HEAD"))
	switch {
	case err != nil:
		return "", err
	case given != "" && head == "":
		return "", fmt.Errorf("The repository has no commit %s to begin a worktree from.", given)
	case given != "" && t.Branch == "":
		return head, nil
	}
	if t.Branch == "" {
		snapshot, err := from.Snapshot(ctx)
		if err != nil {
			return "", err
		}
		if tree, _ := from.TreeOf(ctx, head); head != "" && tree == snapshot.Tree {
			return head, nil
		}
		return from.CommitTree(ctx, snapshot.Tree, head, "Uncommitted work when this worktree began")
	}
	if err := t.checkBranch(ctx); err != nil {
		return "", err
	}
	if tip, err := from.CommitOf(ctx, "refs/heads/"+t.Branch); tip != "" || err != nil {
		return tip, err
	}
	if head != "" {
		return head, from.SetRef(ctx, "refs/heads/"+t.Branch, head)
	}
	empty, err := from.TreeOf(ctx, "")
	if err != nil {
		return "", err
	}
	return from.CommitTree(ctx, empty, "", "Nothing yet")
}

// checkBranch keeps commits from moving a branch under the files of another folder, such as the user's.
func (t *Tree) checkBranch(ctx context.Context) error {
	if t.Branch == "" {
		return nil
	}
	project, err := git.Open(ctx, t.shelf.Project)
	if err != nil {
		return err
	}
	return t.shelf.exclusively(ctx, ".git", func() error { return project.CheckBranchIsFree(ctx, t.Branch, t.Top()) })
}

// furnish runs the set-up, and returns a base that holds what it did.
func (t *Tree) furnish(ctx context.Context, own git.Writer, start string, setUp func(context.Context, *Tree) error) (base string, err error) {
	if err := setUp(ctx, t); err != nil {
		return "", err
	}
	snapshot, err := own.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	changes, err := own.TreeChanges(ctx, start, snapshot.Tree)
	if len(changes) == 0 {
		return start, err
	}
	for _, change := range changes {
		t.Furnished = append(t.Furnished, t.pathOf(change.Name))
	}
	return own.CommitTree(ctx, snapshot.Tree, start, "What the set-up command changed")
}
