package cli

import (
	"strings"

	"transom/backend/event"
)

// plan tells of modes, and of a plan that is carried out.
func (p *progress) plan(payload event.Payload) {
	switch data := payload.(type) {
	case event.ModeChanged:
		if data.Notice != "" {
			p.line("· Back in Work mode. %s", oneLine(data.Notice))
		}
	case event.TaskWritten:
		if data.Withdrawn {
			p.line("! The plan has changed, and needs your approval again.")
		}
	case event.ExecutionStarted:
		p.line("· %s, on the branch %s: %d of %s committed", oneLine(data.Title), data.Branch, data.Committed, plural(data.Steps, "step"))
		for _, note := range data.Notes {
			p.line("! %s", oneLine(note))
		}
		if data.Unseen > 0 {
			p.line("! You have uncommitted work in %s. It stays as it is, and the workers don't see it.", plural(data.Unseen, "file"))
		}
	case event.StepBegun:
		p.line("\n── Step %d of %d: %s", data.Number, data.Steps, oneLine(data.Title))
	case event.StepReviewed:
		p.reviewed(data)
	case event.StepCommitted:
		p.committed(data)
	case event.ExecutionPaused:
		p.line("· Paused, with %d of %s committed", data.Committed, plural(data.Steps, "step"))
	}
}

func (p *progress) reviewed(review event.StepReviewed) {
	if review.Approved {
		p.line("✓ Approved. %s", oneLine(review.Summary))
		return
	}
	p.line("✗ Sent back in round %d. %s", review.Round, oneLine(review.Summary))
	for _, finding := range review.Findings {
		p.line("  - %s", brief(finding))
	}
}

func (p *progress) committed(commit event.StepCommitted) {
	subject, _, _ := strings.Cut(commit.Message, "\n")
	p.line("✓ Committed %.7s, %s: %s", commit.Commit, plural(len(commit.Files), "file"), oneLine(subject))
	if len(commit.Left) > 0 {
		p.line("  Changed but not listed, so not committed: %s", brief(strings.Join(commit.Left, ", ")))
	}
	if commit.Note != "" {
		p.line("! %s", oneLine(commit.Note))
	}
}
