package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/textfile"
)

const (
	// These keep the task's files within their size, whatever a model or a command writes.
	maxItemBytes     = 2000
	maxTextBytes     = 20_000
	maxGuidanceBytes = 80_000
)

// step is a step of the plan on its way through the states: pending, working, reviewing, committing, done.
// A rejection leads back to pending. Each state is saved before its work begins.
type step struct {
	x    *Execution
	plan knowledge.PlanStep
	knowledge.StepProgress
	// Number is 0 if the plan no longer has the step.
	Number int
	// briefed is set once its worker has had the step in this run.
	briefed bool
}

func (x *Execution) stepOf(id string) *step {
	s := &step{x: x, plan: knowledge.PlanStep{ID: id, Title: id}, StepProgress: knowledge.StepProgress{ID: id, State: knowledge.StepPending}}
	if at := slices.IndexFunc(x.dossier.Progress.Steps, func(each knowledge.StepProgress) bool { return each.ID == id }); at >= 0 {
		s.StepProgress = x.dossier.Progress.Steps[at]
	}
	for i, each := range x.dossier.Plan.Ordered() {
		if each.ID == id {
			s.plan, s.Number = each, i+1
		}
	}
	return s
}

func (s *step) named() event.PlanStep {
	return event.PlanStep{Task: s.x.ID, Step: s.ID, Title: s.plan.Title, Number: s.Number, Steps: len(s.x.dossier.Plan.Steps)}
}

func (s *step) String() string { return fmt.Sprintf("step %d, “%s”", s.Number, s.plan.Title) }

func (s *step) enter(state knowledge.StepState) error {
	s.State = state
	saved, err := s.x.Knowledge.UpdateProgress(s.x.by(), s.x.ID, func(progress *knowledge.TaskProgress) error {
		*progress.Step(s.ID) = s.StepProgress
		return nil
	})
	if err == nil {
		s.x.dossier.Progress = saved
	}
	return err
}

func (s *step) carryOut(ctx context.Context) error {
	if err := cmp.Or(s.x.Crew.Record(event.StepBegun{PlanStep: s.named(), Resumed: s.Round > 0}), s.takeUp(ctx)); err != nil {
		return err
	}
	for s.State != knowledge.StepDone {
		if err := cmp.Or(ctx.Err(), s.x.refresh()); err != nil {
			return err
		}
		now := s.x.stepOf(s.ID)
		if now.Number == 0 || isOver(now.State) {
			return nil // the user has taken it out of the plan
		}
		s.plan, s.Number = now.plan, now.Number
		if err := s.listen(ctx); err != nil {
			return err
		}
		if err := s.advance(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *step) advance(ctx context.Context) error {
	limits, err := s.x.Crew.Limits()
	switch {
	case err != nil:
		return err
	case s.State == knowledge.StepReviewing:
		return s.review(ctx, limits.DiffBytes)
	case s.State == knowledge.StepCommitting:
		return s.commit(ctx)
	case s.Rejections >= limits.Rounds:
		return s.giveUp()
	}
	return s.work(ctx)
}

// takeUp builds on the branch as it is now, since the user may have committed to it in a pause.
func (s *step) takeUp(ctx context.Context) error {
	w, err := s.x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	tip, err := s.x.tip(ctx, w)
	if s.State == knowledge.StepCommitting && tip != s.BaseCommit {
		s.State = knowledge.StepReviewing
	}
	if s.State == knowledge.StepFailed {
		s.State, s.Rejections, s.Note = knowledge.StepPending, 0, ""
	}
	s.BaseCommit, s.Round = tip, max(s.Round, 1)
	return err
}

// listen sends the step back to its worker if the user has said something.
func (s *step) listen(ctx context.Context) error {
	said, err := s.x.Crew.Listen(ctx)
	if len(said) == 0 || err != nil {
		return err
	}
	for _, text := range said {
		s.Guidance = append(s.Guidance, within(text, maxGuidanceBytes, "The rest was too long to keep."))
	}
	s.Rejections = 0
	return s.enter(knowledge.StepPending)
}

func (s *step) giveUp() error {
	times := "once"
	if s.Rejections > 1 {
		times = fmt.Sprintf("%d times", s.Rejections)
	}
	why, _, _ := strings.Cut(s.Feedback, "\n")
	s.Note = fmt.Sprintf("The work on %s was sent back %s. %s", s, times, sentence(textfile.Cut(why, 500)))
	return cmp.Or(s.enter(knowledge.StepFailed), error(&event.Problem{
		Code: event.ProblemRejected, Cause: s.Note,
		Remedy: "Send a message to guide its worker, /agent to let it try again, or change the step and approve the plan anew.",
	}))
}

// verdict is a review before it is kept.
type verdict struct {
	event.ReviewSubmitted
	by            event.StepJudge
	tree, session string
}

// keep writes a verdict to the step's reviews, and acts on it.
func (s *step) keep(v verdict) error {
	review := knowledge.StepReview{Round: s.Round, Verdict: knowledge.ReviewRejected, Summary: textfile.Cut(v.Summary, maxTextBytes), Tree: v.tree, Session: v.session}
	if v.Approved {
		review.Verdict = knowledge.ReviewApproved
	}
	for _, finding := range v.Findings[:min(len(v.Findings), 40)] {
		review.Findings = append(review.Findings, knowledge.StepFinding{Text: textfile.Cut(finding, maxTextBytes)})
	}
	if _, err := s.x.Knowledge.AddReview(s.x.by(), s.x.ID, s.ID, review); err != nil {
		return err
	}
	reviewed := event.StepReviewed{PlanStep: s.named(), Round: s.Round, By: v.by, Approved: v.Approved, Summary: v.Summary, Findings: v.Findings}
	return cmp.Or(s.follow(v), s.x.Crew.Record(reviewed))
}

func (s *step) follow(v verdict) error {
	if v.Approved {
		s.Tree = v.tree
		return s.enter(knowledge.StepCommitting)
	}
	feedback := v.Summary
	if v.by == event.JudgeReviewer {
		feedback = "The reviewer rejected it: " + cmp.Or(v.Summary, strings.Join(v.Findings[:min(len(v.Findings), 1)], ""))
	}
	s.Tree, s.Feedback = "", textfile.Cut(feedback+"\n"+bullets(v.Findings), maxTextBytes)
	s.Round++
	s.Rejections++
	return s.enter(knowledge.StepPending)
}

// sendBack rejects work for a reason of Transom's own.
func (s *step) sendBack(by event.StepJudge, summary string, findings ...string) error {
	return s.keep(verdict{ReviewSubmitted: event.ReviewSubmitted{Summary: summary, Findings: findings}, by: by})
}
