package service

import (
	"errors"
	"strings"
	"testing"

	"transom/backend/knowledge"
)

func TestTheKnowledgeViewOverwritesNothingThatItHasNotShown(t *testing.T) {
	t.Parallel()
	app, stage := newApp(t, nil)
	view := &Knowledge{app}
	shown, err := view.SaveRule(knowledge.ProjectRule{Text: "Be brief"})
	stage.Must(err)
	const byHand = `{"text": "Be very brief", "status": "active"}`
	stage.Write(knowledge.RuleFile(shown.ID), byHand)
	shown.Rationale = "It saves time"
	if _, err := view.SaveRule(shown); !errors.Is(err, knowledge.ErrStale) {
		t.Errorf("a stale save gave %v", err)
	}
	stage.Expect(knowledge.RuleFile(shown.ID), byHand)

	_, err = view.SaveComponent(knowledge.Component{Name: "Cart", Responsibility: "Holds items"})
	stage.Must(err)
	if _, err := view.SaveComponent(knowledge.Component{Name: "cart"}); err == nil || !strings.Contains(err.Error(), "already") {
		t.Errorf("a second component of one name gave %v", err)
	}
	stage.Write(knowledge.RuleFile("broken"), `{"text": "x"}`)
	all, err := view.List()
	stage.Must(err)
	if len(all.Rules) != 1 || all.Components[0].Responsibility != "Holds items" || all.Faults[0].Field != "status" {
		t.Errorf("got %+v", all)
	}
}
