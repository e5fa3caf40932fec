package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
	"transom/backend/workspace"
)

// lockFiles are written by tools, and are often larger than all the rest of a change.
var lockFiles = []string{
	"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "go.sum", "Cargo.lock", "poetry.lock", "uv.lock",
	"Pipfile.lock", "Gemfile.lock", "composer.lock", "pubspec.lock", "flake.lock", "Package.resolved", "packages.lock.json",
}

// review has the listed files judged as one git tree. That tree is what gets committed, whatever happens to the files.
func (s *step) review(ctx context.Context, mostBytes int) error {
	listed, err := s.x.Knowledge.FilesToCommit(s.x.ID, s.ID)
	if err != nil {
		return err
	}
	w, err := s.x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	chosen, err := s.x.Bench.choose(ctx, w, s.BaseCommit, listed.Paths)
	if fault, refused := errors.AsType[listFault](err); refused {
		return s.sendBack(event.JudgeGit, "The list of files can't be committed.", fault.Error())
	} else if err != nil {
		return err
	}
	tree, err := w.TreeWith(ctx, s.BaseCommit, chosen.changes)
	if err != nil {
		return err
	}
	if kept, found := s.verdictOn(tree); found {
		return s.follow(kept)
	}
	prompt, err := s.brief(ctx, w, tree, chosen, mostBytes)
	if err != nil {
		return err
	}
	given, ended, err := s.x.Crew.Review(ctx, Turn{Step: s.plan, Title: s.plan.Title, Prompt: prompt})
	if given == nil || err != nil {
		return cmp.Or(err, s.unfinished(ctx, Reviewer, ended),
			needsUser(fmt.Sprintf("The reviewer gave no verdict on %s.", s), "Send /agent to ask again, or route the reviewer to a model that calls tools."))
	}
	s.Sessions = append(s.Sessions, knowledge.StepSession{Agent: Reviewer, Round: s.Round, Session: ended.Child})
	return s.keep(verdict{ReviewSubmitted: *given, by: event.JudgeReviewer, tree: tree, session: ended.Child})
}

// verdictOn finds a review of this round that was written just before the process died.
func (s *step) verdictOn(tree string) (kept verdict, found bool) {
	reviews, _ := s.x.Knowledge.Reviews(s.x.ID, s.ID) // a fault has already stopped the step
	if len(reviews) == 0 {
		return kept, false
	}
	last := reviews[len(reviews)-1]
	kept = verdict{by: event.JudgeReviewer, tree: tree}
	kept.Approved, kept.Summary = last.Verdict == knowledge.ReviewApproved, last.Summary
	for _, finding := range last.Findings {
		kept.Findings = append(kept.Findings, finding.Text)
	}
	return kept, last.Round == s.Round && last.Tree == tree
}

// brief is all that the reviewer is told. A diff is never cut: what does not fit is named, or the task pauses.
func (s *step) brief(ctx context.Context, w git.Writer, tree string, chosen selection, mostBytes int) (string, error) {
	diff, err := w.TreeDiff(ctx, s.BaseCommit, tree, false, mostBytes)
	if !errors.Is(err, git.ErrDiffTooLarge) {
		return reviewPrompt(s.criteria(), diff, ""), err
	}
	var locks []string
	rest := slices.DeleteFunc(slices.Clone(chosen.changes), func(change git.TreeChange) bool {
		isLock := slices.Contains(lockFiles, path.Base(change.Name))
		if isLock {
			locks = append(locks, w.PathOf(change.Name))
		}
		return isLock
	})
	if tree, err = w.TreeWith(ctx, s.BaseCommit, rest); err == nil {
		diff, err = w.TreeDiff(ctx, s.BaseCommit, tree, true, mostBytes)
	}
	if errors.Is(err, git.ErrDiffTooLarge) {
		return "", &event.Problem{
			Code:   event.ProblemRejected,
			Cause:  fmt.Sprintf("The diff of %s is over %s, too large to review, so nothing was committed.", s, workspace.FormatSize(int64(mostBytes))),
			Remedy: "Raise plan.maxDiffBytes and send /agent, tell the worker what to leave out, or split the step.",
		}
	}
	note := "The whole diff is too large, so deleted files are shown without their lines."
	if len(locks) > 0 {
		note += " These lock files change too, and are not shown: " + strings.Join(locks, ", ") + "."
	}
	return reviewPrompt(s.criteria(), diff, note), err
}

// criteria falls back on the title, which is all that a step written by hand may have.
func (s *step) criteria() []string {
	if len(s.plan.Criteria) == 0 {
		return []string{s.plan.Title}
	}
	return s.plan.Criteria
}
