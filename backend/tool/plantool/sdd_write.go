package plantool

import (
	"context"
	_ "embed"
	"fmt"

	"transom/backend/knowledge"
	"transom/backend/tool"
)

//go:embed sdd_write.md
var designDescription string

type designArgs struct {
	Design     string          `json:"design" jsonschema:"How the task is solved, in short Markdown"`
	Decisions  []decisionArgs  `json:"decisions,omitempty"`
	Components []string        `json:"components,omitempty" jsonschema:"Ids of known components that it touches"`
	Invariants []invariantArgs `json:"invariants,omitempty"`
	Task       string          `json:"task,omitempty" jsonschema:"By default the active one"`
}

type decisionArgs struct {
	Decision  string `json:"decision"`
	Rationale string `json:"rationale,omitempty"`
}

type invariantArgs struct {
	ID      string `json:"id"`
	Text    string `json:"text" jsonschema:"What must hold when the task is done"`
	Command string `json:"command,omitempty" jsonschema:"Exits with 0 if it holds"`
}

func (h Host) designWrite() tool.Tool {
	return tool.Define("sdd_write", designDescription, func(_ context.Context, session tool.Session, args designArgs) (tool.Action, error) {
		before, err := h.writable(session, args.Task, designFile)
		if err != nil {
			return tool.Action{}, err
		}
		design := knowledge.Design{Stamp: before.Design.Stamp, Design: args.Design, Components: args.Components}
		texts := map[string]string{"design": args.Design}
		for i, decision := range args.Decisions {
			design.Decisions = append(design.Decisions, knowledge.DesignDecision(decision))
			texts[fmt.Sprintf("decisions[%d]", i)] = decision.Decision + "\n" + decision.Rationale
		}
		for i, invariant := range args.Invariants {
			design.Invariants = append(design.Invariants, knowledge.Invariant(invariant))
			texts[fmt.Sprintf("invariants[%d].text", i)] = invariant.Text
		}
		if err := knowledge.Validate(&design); err != nil {
			return tool.Action{}, refused(err)
		}
		if err := h.CheckLanguage(session.ID(), texts); err != nil {
			return tool.Action{}, err
		}
		return h.writing(session, "Write the design of "+before.ID, designFile, before, func(by knowledge.Actor) (string, error) {
			_, err := h.Knowledge().UpdateDesign(by, before.ID, func(kept *knowledge.Design) error {
				*kept = design
				return nil
			})
			return before.ID, err
		}), nil
	}).Deferred(Group, "design invariants decisions verification")
}
