package service

import (
	"transom/backend/knowledge"
)

// Knowledge is the open project's rules and components. Tasks has its tasks.
type Knowledge struct{ app *App }

// KnowledgeView has every valid rule and component, and the faults of all files, those of tasks included.
type KnowledgeView struct {
	Rules      []knowledge.ProjectRule    `json:"rules"`
	Components []knowledge.Component      `json:"components"`
	Faults     []knowledge.KnowledgeFault `json:"faults"`
}

func withKnowledge[Result any](a *App, work func(*knowledge.Store) (Result, error)) (Result, error) {
	return withProject(a, func(p *openProject) (Result, error) { return work(p.engine.Knowledge()) })
}

// List also audits what was edited from outside.
func (s *Knowledge) List() (KnowledgeView, error) {
	return withKnowledge(s.app, func(k *knowledge.Store) (KnowledgeView, error) {
		err := k.Notice()
		rules, _ := k.Rules()
		components, _ := k.Components()
		return KnowledgeView{Rules: rules, Components: components, Faults: k.Check()}, err
	})
}

// SaveRule adds a rule that has no id. Any other replaces its file, unless that has changed since the rule's revision.
func (s *Knowledge) SaveRule(rule knowledge.ProjectRule) (knowledge.ProjectRule, error) {
	return withKnowledge(s.app, func(k *knowledge.Store) (knowledge.ProjectRule, error) {
		if rule.ID == "" {
			return k.AddRule(knowledge.User, rule)
		}
		return k.UpdateRule(knowledge.User, rule.ID, func(stored *knowledge.ProjectRule) error {
			rule.Source, rule.Created = stored.Source, stored.Created
			*stored = rule
			return nil
		})
	})
}

// SetRuleStatus accepts or retires a rule, unless it has changed since the revision that was shown.
func (s *Knowledge) SetRuleStatus(id string, status knowledge.RuleStatus, revision string) (knowledge.ProjectRule, error) {
	return withKnowledge(s.app, func(k *knowledge.Store) (knowledge.ProjectRule, error) {
		return k.SetRuleStatus(knowledge.User, id, status, revision)
	})
}

// DeleteRule removes a rule's file.
func (s *Knowledge) DeleteRule(id string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Knowledge().DeleteRule(knowledge.User, id) })
}

// SaveComponent adds a component that has no id. Any other replaces its file, unless that has changed since the component's revision.
func (s *Knowledge) SaveComponent(component knowledge.Component) (knowledge.Component, error) {
	if component.ID == "" {
		component.Revision = knowledge.NoFile
	}
	return withKnowledge(s.app, func(k *knowledge.Store) (knowledge.Component, error) {
		return k.SaveComponent(knowledge.User, component)
	})
}

// DeleteComponent removes a component's file.
func (s *Knowledge) DeleteComponent(id string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Knowledge().DeleteComponent(knowledge.User, id) })
}

// Audit returns the newest changes first. Their files are named from .transom/knowledge.
func (s *Knowledge) Audit(limit int) ([]knowledge.KnowledgeChange, error) {
	return withKnowledge(s.app, func(k *knowledge.Store) ([]knowledge.KnowledgeChange, error) {
		err := k.Notice()
		changes, _ := k.Audit(limit)
		return changes, err
	})
}

// GenerateDocs writes the project's pages to docs/project.
func (s *Knowledge) GenerateDocs() (knowledge.GeneratedDocs, error) {
	return withKnowledge(s.app, func(k *knowledge.Store) (knowledge.GeneratedDocs, error) { return k.GenerateDocs(knowledge.DocsFolder) })
}

// Rebuild writes registry.json from the folders, and returns the name under which an invalid one was kept, if any.
func (s *Knowledge) Rebuild() (string, error) {
	return withKnowledge(s.app, (*knowledge.Store).Rebuild)
}
