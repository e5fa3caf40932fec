package cli

import "transom/backend/event"

// judging tells of best of N and of the evaluator.
func (p *progress) judging(payload event.Payload) {
	switch data := payload.(type) {
	case event.ContestStarted:
		p.line("· Best of %d: each entry works in a worktree of its own", len(data.Entries))
	case event.EvaluationStarted:
		p.line("· Evaluating the work, round %d of %d", data.Round, data.MaxRounds)
	case event.Evaluated:
		p.evaluated(data)
	}
}

func (p *progress) evaluated(result event.Evaluated) {
	switch result.Judgement {
	case event.JudgedApproved:
		p.line("✓ The evaluator approved the work. %s", oneLine(result.Summary))
	case event.JudgedRejected:
		p.line("✗ The work was rejected in round %d of %d. %s", result.Round, result.MaxRounds, oneLine(result.Summary))
	}
	for _, check := range result.Checks {
		if check.Outcome == event.OutcomeFailed {
			p.line("  - This check fails: %s", oneLine(check.Command))
		} else if check.Outcome != event.OutcomeOK {
			p.line("  - This check did not run: %s", oneLine(check.Command))
		}
	}
	for _, finding := range result.Findings {
		p.line("  - %s", oneLine(finding))
	}
	if result.Failure != "" {
		p.line("! The evaluator did not judge the work, which is kept as it is. %s", oneLine(result.Failure))
	}
}
