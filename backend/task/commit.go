package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
)

// The trailers by which a step's commit is known, also if the progress was never written.
const (
	taskTrailer = "Transom-Task"
	stepTrailer = "Transom-Step"
)

func withoutTrailers(message string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(message)), func(line string) bool {
		return strings.HasPrefix(line, taskTrailer+":") || strings.HasPrefix(line, stepTrailer+":")
	})
	return strings.TrimSpace(strings.Join(lines, ""))
}

func (s *step) commit(ctx context.Context) error {
	listed, err := s.x.Knowledge.FilesToCommit(s.x.ID, s.ID)
	if err != nil {
		return err
	}
	if s.Tree == "" || listed.Message == "" {
		return s.enter(knowledge.StepReviewing) // the files were edited by hand
	}
	if err := s.x.Crew.MayCommit(ctx, listed.Message, listed.Paths); err != nil {
		return err
	}
	w, err := s.x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	message := fmt.Sprintf("%s\n\n%s: %s\n%s: %s\n", withoutTrailers(listed.Message), taskTrailer, s.x.ID, stepTrailer, s.ID)
	outcome, failure := w.CommitExactly(ctx, s.Tree, message)
	// Whatever git said, the branch tells what happened.
	altered, err := s.settleCommit(context.WithoutCancel(ctx), w, outcome.Note)
	switch {
	case err != nil || s.State == knowledge.StepDone:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case len(altered) > 0:
		return s.sendBack(event.JudgeGit, "A git hook changed the commit after its review, so it was taken back.",
			"The hook changed "+naming(altered)+". Look at the files as they are now, and hand in all that belong in the commit.")
	case errors.Is(failure, git.ErrHookRefused):
		return s.sendBack(event.JudgeGit, git.ErrHookRefused.Error(), cmp.Or(outcome.Output, "It printed nothing."))
	}
	failure = cmp.Or(failure, errors.New("the branch has moved"))
	return ProblemOf(fmt.Errorf("The approved work on %s could not be committed: %w", s, failure))
}

// settleCommit ends the step if the approved tree is on the branch. If a hook made another of it, it takes that back and names what differs.
func (s *step) settleCommit(ctx context.Context, w git.Writer, note string) (altered []string, err error) {
	tip, err := s.x.tip(ctx, w)
	if err != nil || s.BaseCommit == "" || s.Tree == "" {
		return nil, err
	}
	commits, err := w.Commits(ctx, s.BaseCommit, tip)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(commits, func(commit git.Commit) bool { return commit.Tree == s.Tree }); at >= 0 {
		return nil, s.done(ctx, w, commits[at], note)
	}
	if len(commits) == 1 && commits[0].Trailer(stepTrailer) == s.ID {
		changes, err := w.TreeChanges(ctx, s.Tree, tip)
		if err != nil {
			return nil, err
		}
		altered, tip = pathsOf(w, changes), s.BaseCommit
	}
	return altered, w.Reclaim(ctx, s.x.branch(), tip)
}

// done records a commit that is on the branch. What was learned comes first, since writing it twice does no harm.
func (s *step) done(ctx context.Context, w git.Writer, commit git.Commit, note string) error {
	changes, err := w.TreeChanges(ctx, commit.ID+"^", commit.ID)
	if err != nil {
		return err
	}
	listed, _ := s.x.Knowledge.FilesToCommit(s.x.ID, s.ID) // the commit is made either way
	if err := s.x.learn(listed.Learned); err != nil {
		return err
	}
	files := pathsOf(w, changes)
	s.Commit, s.Files, s.Learned, s.Feedback, s.Note = commit.ID, files[:min(len(files), maxFiles)], listed.Learned, "", ""
	if err := s.enter(knowledge.StepDone); err != nil {
		return err
	}
	left, _ := s.x.Bench.changed(ctx, w, commit.ID) // they are looked for again at the end
	return s.x.Crew.Record(event.StepCommitted{
		PlanStep: s.named(), Commit: commit.ID, Message: withoutTrailers(commit.Message), Files: files, Left: left.unlisted, Note: note,
	})
}

func (x *Execution) learn(lessons []string) error {
	if len(lessons) == 0 {
		return nil
	}
	_, err := x.Knowledge.UpdateTask(x.by(), x.ID, func(task *knowledge.Task) error {
		for _, lesson := range lessons {
			if !slices.Contains(task.Learned, lesson) {
				task.Learned = append(task.Learned, lesson)
			}
		}
		return nil
	})
	return err
}

func pathsOf(w git.Writer, changes []git.TreeChange) (paths []string) {
	for _, change := range changes {
		paths = append(paths, w.PathOf(change.Name))
	}
	return paths
}
