package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/store"
	"transom/backend/textfile"
)

// The agents that a step is given to.
const (
	Worker   = "worker"
	Reviewer = "reviewer"
)

const reminder = "You ended without calling step_submit. If the step is finished, call it now. If it can't be done or needs no change, say why in a few lines."

// WorkerOf is the session that has a step, or "".
func WorkerOf(progress knowledge.StepProgress) string {
	for _, each := range slices.Backward(progress.Sessions) {
		if each.Agent == Worker {
			return each.Session
		}
	}
	return ""
}

// work has the worker hand in the step, and the project's checks pass.
func (s *step) work(ctx context.Context) error {
	turn := Turn{Step: s.plan, Title: s.plan.Title, Session: WorkerOf(s.StepProgress)}
	if turn.Resumed = turn.Session != "" && s.x.Crew.CanResume(turn.Session); turn.Resumed {
		turn.Prompt = s.followUp()
	} else {
		turn.Prompt, turn.Session = s.assignment(), store.NewSessionID()
		s.Sessions = append(s.Sessions, knowledge.StepSession{Agent: Worker, Round: s.Round, Session: turn.Session})
	}
	s.briefed = true
	if err := s.enter(knowledge.StepWorking); err != nil {
		return err
	}
	checks, err := s.handIn(ctx, turn)
	if err := cmp.Or(err, s.takeBack(context.WithoutCancel(ctx))); err != nil {
		return err
	}
	return s.weigh(checks)
}

func (s *step) handIn(ctx context.Context, turn Turn) ([]event.Check, error) {
	ended, submitted, err := s.x.Crew.Work(ctx, turn)
	if err == nil && !submitted && ended.Status == event.StatusDone {
		turn.Prompt, turn.Resumed = reminder, true
		ended, submitted, err = s.x.Crew.Work(ctx, turn)
	}
	if err := cmp.Or(err, s.unfinished(ctx, Worker, ended)); err != nil {
		return nil, err
	}
	if s.Summary = textfile.Cut(ended.Text, maxItemBytes); !submitted {
		return nil, needsUser(fmt.Sprintf("The worker handed in nothing for %s. It says: %s", s, sentence(s.Summary)),
			"Send a message to guide it, or change or remove the step and approve the plan anew.")
	}
	if ended, err = s.x.Crew.Check(ctx, Turn{Step: s.plan, Title: "Check: " + s.plan.Title}); err != nil {
		return nil, err
	}
	return ended.Checks, s.unfinished(ctx, "checks", ended)
}

// takeBack undoes whatever the worker did to git, and keeps all that it did to the files.
func (s *step) takeBack(ctx context.Context) error {
	w, err := s.x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	if err := w.Reclaim(ctx, s.x.branch(), s.BaseCommit); err != nil {
		return err
	}
	return s.enter(knowledge.StepPending)
}

func (s *step) weigh(checks []event.Check) error {
	var commands, findings []string
	for _, check := range checks {
		switch check.Outcome {
		case event.OutcomeOK:
		case event.OutcomeFailed:
			commands, findings = append(commands, check.Command), append(findings, "`"+check.Command+"` failed:\n"+check.Output)
		default:
			return needsUser(fmt.Sprintf("The check “%s” did not run. %s", check.Command, sentence(check.Output)), "Allow it or take it out of agent.checks, then send /agent.")
		}
	}
	if len(findings) > 0 {
		return s.sendBack(event.JudgeChecks, "A check fails: "+strings.Join(commands, "; "), findings...)
	}
	s.Feedback = ""
	return s.enter(knowledge.StepReviewing)
}

// unfinished words why a sub-agent did not come to its end, and keeps the kind of its problem.
func (s *step) unfinished(ctx context.Context, who string, ended event.ChildEnded) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case ended.Status == event.StatusDone:
		return nil
	case ended.Problem == nil:
		return needsUser(fmt.Sprintf("The %s of %s was stopped.", who, s), "Send /agent to go on, or a message to guide the worker.")
	}
	problem := *ended.Problem
	problem.Cause = fmt.Sprintf("The %s of %s could not go on. %s", who, s, problem.Cause)
	if problem.Code == event.ProblemNeedsUser && ended.Text != "" {
		problem.Cause += " Its last words: " + sentence(textfile.Cut(ended.Text, maxItemBytes))
	}
	return &problem
}
