package knowledgetool

import (
	"context"
	_ "embed"
	"fmt"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const proposeName = "rule_propose"

//go:embed rule_propose.md
var proposeDescription string

type proposeArgs struct {
	Text      string   `json:"text"`
	Rationale string   `json:"rationale,omitempty" jsonschema:"Why, or where the code shows it"`
	Paths     []string `json:"paths,omitempty" jsonschema:"Globs, such as src/api/**"`
	Tags      []string `json:"tags,omitempty"`
}

var proposalAnswers = map[knowledge.RuleStatus]string{
	knowledge.RuleProposed: "The rule %s is proposed. It holds only once the user accepts it.",
	knowledge.RuleActive:   "That is already the active rule %s.",
	knowledge.RuleRetired:  "The user retired that rule (%s), so it is not proposed again.",
}

func (p Project) prepareProposal(_ context.Context, session tool.Session, args proposeArgs) (tool.Action, error) {
	rule := knowledge.ProjectRule{
		Text: args.Text, Rationale: args.Rationale, Paths: args.Paths, Tags: args.Tags, Status: knowledge.RuleProposed, Source: p.Source(session.ID()),
	}
	if err := knowledge.Validate(&rule); err != nil {
		return tool.Action{}, err
	}
	if err := p.CheckLanguage(session.ID(), map[string]string{"text": rule.Text, "rationale": rule.Rationale}); err != nil {
		return tool.Action{}, err
	}
	rule.ID = knowledge.Slug(rule.Text, "rule")
	file, brief := knowledge.RuleFile(rule.ID), textfile.Shorten(knowledge.Printable(rule.Text), 120)
	return tool.Action{
		Intent: intent(p.Guarded(session, proposeName, file), "Propose a rule: "+brief, diff.Between(file, "", knowledge.Preview(rule))),
		Run: func(context.Context) (tool.Result, error) {
			added, err := p.Store().AddRule(knowledge.Agent(session.ID()), rule)
			if err != nil {
				return tool.Result{}, err
			}
			summary := "Proposed a rule: " + brief
			if added.Status != knowledge.RuleProposed {
				summary = "Proposed a rule that is known: " + brief
			}
			return tool.Result{
				Content: fmt.Sprintf(proposalAnswers[added.Status], added.ID),
				Display: event.Display{Summary: summary, Path: knowledge.RuleFile(added.ID)},
			}, nil
		},
	}, nil
}
