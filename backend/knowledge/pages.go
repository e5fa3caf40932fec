package knowledge

import (
	"fmt"
	"strconv"
)

func (t *Task) describe(p *page) {
	p.heading(1, t.Title)
	approved := ""
	if t.Approval != nil {
		approved = day(t.Approval.At)
	}
	p.facts("Status", string(t.Status), "Tags", joined(t.Tags, escaped), "Created", day(t.Created), "Approved", approved,
		"Branch", code(t.Branch), "Base commit", code(t.BaseCommit))
	p.prose(t.Intent)
	p.list(2, "Learned", t.Learned)
}

func (p *Plan) describe(out *page) {
	out.heading(1, "Plan")
	for i, step := range p.Ordered() {
		out.block(fmt.Sprintf("## %d. %s", i+1, escaped(step.Title)))
		out.facts("Id", code(step.ID), "After", joined(step.DependsOn, code), "Paths", joined(step.Paths, code), "Tags", joined(step.Tags, escaped))
		out.prose(step.Description)
		out.list(3, "Criteria", step.Criteria)
	}
}

func (d *Design) describe(p *page) {
	p.heading(1, "Design")
	p.prose(d.Design)
	p.facts("Components", joined(d.Components, code))
	p.list(2, "Decisions", d.decisions())
	for _, invariant := range d.Invariants {
		p.heading(2, "Invariant "+invariant.ID)
		p.prose(invariant.Text)
		p.verbatim(invariant.Command)
	}
}

func (d *Design) decisions() (texts []string) {
	for _, choice := range d.Decisions {
		if choice.Rationale != "" {
			choice.Decision += " (" + choice.Rationale + ")"
		}
		texts = append(texts, choice.Decision)
	}
	return texts
}

func count(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

func (p *TaskProgress) describe(out *page) {
	out.heading(1, "Progress")
	out.prose(p.Note)
	for _, step := range p.Steps {
		out.heading(2, step.ID)
		out.facts("State", string(step.State), "Round", count(step.Round), "Commit", code(step.Commit), "Files", joined(step.Files, code))
		out.prose(step.Summary)
		out.prose(step.Note)
		out.list(3, "Guidance", step.Guidance)
		out.list(3, "Learned", step.Learned)
	}
}

func (v *Verification) describe(p *page) {
	p.heading(1, "Verification")
	for _, result := range v.Results {
		p.heading(2, result.ID+": "+string(result.State))
		commit := code(result.Commit)
		if result.Dirty && commit != "" {
			commit += ", with uncommitted changes"
		}
		p.facts("Command", code(result.Command), "Commit", commit, "Ran", day(result.At), "Reason", escaped(result.Reason))
		p.verbatim(result.Output)
	}
}

func (f *FilesToCommit) describe(p *page) {
	p.heading(1, "Files to commit")
	p.verbatim(f.Message)
	p.facts("Files", joined(f.Paths, code))
	p.list(2, "Learned", f.Learned)
}

func (r *StepReview) describe(p *page) {
	p.heading(1, fmt.Sprintf("Review %d: %s", r.Number, r.Verdict))
	p.facts("Round", count(r.Round), "Model", code(r.Model), "Written", day(r.At))
	p.prose(r.Summary)
	findings := make([]string, len(r.Findings))
	for i, finding := range r.Findings {
		switch findings[i] = finding.Text; {
		case finding.Path != "" && finding.Line > 0:
			findings[i] = fmt.Sprintf("%s:%d: %s", finding.Path, finding.Line, finding.Text)
		case finding.Path != "":
			findings[i] = finding.Path + ": " + finding.Text
		}
	}
	p.list(2, "Findings", findings)
}
