package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/textfile"
)

const (
	evaluatorAgent = "evaluator"
	// A problem is a sentence or two. The timeline has the findings in full.
	maxComplaintBytes = 600
)

// evaluation judges the work of one run.
type evaluation struct {
	engine *Engine
	active *run
	round  int
}

func (e *Engine) evaluator(active *run) agent.Overseer {
	if active.log.State().Role != nil {
		return nil
	}
	return (&evaluation{engine: e, active: active}).oversee
}

func (v *evaluation) oversee(ctx context.Context, worker *agent.Agent, _ string) (satisfied bool, err error) {
	e, log := v.engine, v.active.log
	values, err := e.settings(log.ID())
	if err != nil || !config.Evaluator.In(values) || cmp.Or(log.State().Mode, event.ModeWork) != event.ModeWork {
		return true, err
	}
	if err := agent.CatchUp(ctx, e.checkpoints, log); err != nil {
		return false, err
	}
	work, err := e.latestWork(log.ID())
	// Work that was sent back does not pass by being taken out again.
	if err != nil || len(work.changes) == 0 && v.round == 0 {
		return true, err
	}

	v.round++
	result := event.Evaluated{Round: v.round, MaxRounds: max(config.EvaluatorRounds.In(values), v.round)}
	if err := log.Append(event.EvaluationStarted{Round: result.Round, MaxRounds: result.MaxRounds}); err != nil {
		return false, err
	}
	if result.Checks, err = worker.Check(ctx, config.Checks.In(values)); err == nil && ctx.Err() == nil {
		v.judge(ctx, work, &result)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return false, err
	}
	if err := log.Append(result); err != nil || result.Judgement != event.JudgedRejected {
		return true, err
	}
	if result.Round < result.MaxRounds {
		return false, nil
	}
	return true, &event.Problem{
		Code:   event.ProblemRejected,
		Cause:  fmt.Sprintf("The work was still rejected in round %d of %d. %s", result.Round, result.MaxRounds, complaint(result)),
		Remedy: "The changes are kept. Continue the session, or raise evaluator.maxRounds.",
	}
}

// judge has the evaluator look at the work. A failing check rejects it, whatever the evaluator says.
func (v *evaluation) judge(ctx context.Context, work work, result *event.Evaluated) {
	verdict, ended, err := v.engine.runJudge(ctx, v.active, childOrder{
		Agent: evaluatorAgent, Title: fmt.Sprintf("Evaluate the work, round %d", result.Round), Paths: work.paths(),
		Prompt: v.engine.evaluatorBrief(v.active.log.ID(), work, result.Checks),
	})
	switch {
	case verdict != nil:
		result.Summary, result.Findings = verdict.Summary, verdict.Findings
	case err != nil:
		result.Failure = err.Error()
	case ended.Problem != nil:
		result.Failure = ended.Problem.Cause
	case ended.Status == event.StatusCancelled:
		result.Failure = "The evaluator was stopped."
	default:
		result.Failure = "The evaluator ended without a verdict."
	}
	switch {
	case len(failedChecks(result.Checks)) > 0 || verdict != nil && !verdict.Approved:
		result.Judgement, result.Notice = event.JudgedRejected, rejectionNotice(*result, verdict)
	case verdict == nil:
		result.Judgement = event.JudgedNot
	default:
		result.Judgement = event.JudgedApproved
	}
}

func failedChecks(checks []event.Check) []event.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(check event.Check) bool { return check.Outcome != event.OutcomeFailed })
}

// complaint says what is still wrong.
func complaint(result event.Evaluated) string {
	var sentences []string
	for _, check := range failedChecks(result.Checks) {
		sentences = append(sentences, fmt.Sprintf("The check %q fails.", check.Command))
	}
	if sentences = append(sentences, result.Findings...); len(sentences) == 0 {
		sentences = []string{result.Summary}
	}
	text := textfile.Shorten(strings.Join(strings.Fields(strings.Join(sentences, " ")), " "), maxComplaintBytes)
	return strings.TrimSuffix(text, ".") + "."
}
