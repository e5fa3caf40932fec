//go:build unix

package permission

import (
	"testing"

	"transom/backend/event"
)

func TestChangingKnowledgeAsksInEveryMode(t *testing.T) {
	gate := newProject(t)
	write := func(name string) event.Intent { return event.Intent{Effect: event.EffectWrite, Path: name} }
	rule, task := write(".transom/knowledge/rules/a.json"), write(".Transom/Knowledge/tasks/a/task.json")
	want(t, gate, policyOf(Auto, "+edit", "+edit(**)", "+edit(.transom/**)", "+edit(*.json)"), Confirm, rule, task)
	want(t, gate, policyOf(Auto, "+shell"), Confirm, lines("echo x > "+rule.Path, "cp a.go "+rule.Path, "sed -i s/proposed/active/ "+rule.Path)...)
	want(t, gate, policyOf(Ask, "+edit(.transom/knowledge/**)"), Allow, rule)
	want(t, gate, policyOf(ReadOnly), Allow, event.Intent{Effect: event.EffectRead, Path: rule.Path})
}
