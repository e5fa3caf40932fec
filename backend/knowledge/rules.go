package knowledge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errOnlyUser = errors.New("An agent can only propose a rule. The user accepts, changes or retires it.")

func readAll[Content any, Pointer stored[Content]](s *Store, folder string) ([]Content, []KnowledgeFault) {
	ids, faults := s.ids(folder, ".json")
	all := []Content{}
	for _, id := range ids {
		value, from, fault := load[Content, Pointer](s, entryFile(folder, id))
		if faults = withFault(faults, fault); fault == nil && from.found() {
			all = append(all, value)
		}
	}
	return all, faults
}

func (s *Store) checkEntry(folder, id string) error {
	if !IsID(id) || !s.has(entryFile(folder, id)) {
		return explained{fmt.Sprintf("There is no %s %s. `transom knowledge list` shows those there are.", strings.TrimSuffix(folder, "s"), shown(id)), ErrNotFound}
	}
	return nil
}

func (s *Store) deleteEntry(by Actor, folder, id string) error {
	return s.changing(by, func(c *change) error {
		if err := c.checkEntry(folder, id); err != nil {
			return err
		}
		return c.remove(entryFile(folder, id), []string{entryFile(folder, id)})
	})
}

// Rules lists the valid rules by id, whatever their status.
func (s *Store) Rules() ([]ProjectRule, []KnowledgeFault) {
	return readAll[ProjectRule](s, rulesFolder)
}

func sameWords(a, b string) bool {
	return slices.EqualFunc(strings.Fields(strings.TrimRight(a, ".")), strings.Fields(strings.TrimRight(b, ".")), strings.EqualFold)
}

// AddRule writes a new rule: active if it is the user's and has no status, and always proposed if it is anybody else's.
// If there is a rule of the same words and paths it returns that instead, and the user's adding it makes it active.
func (s *Store) AddRule(by Actor, rule ProjectRule) (added ProjectRule, err error) {
	rule.Stamp, rule.Created, rule.Source, rule.Status = Stamp{}, now(), cmp.Or(rule.Source, string(by.Kind)), cmp.Or(rule.Status, RuleActive)
	if by.Kind != ByUser {
		rule.Status = RuleProposed
	}
	if err := Validate(&rule); err != nil {
		return added, err
	}
	err = s.changing(by, func(c *change) error {
		all, _ := c.Rules()
		if at := slices.IndexFunc(all, func(r ProjectRule) bool { return sameWords(r.Text, rule.Text) && slices.Equal(r.Paths, rule.Paths) }); at >= 0 {
			if added = all[at]; rule.Status != RuleActive {
				return nil
			}
			added.Status, added.Rationale = RuleActive, cmp.Or(rule.Rationale, added.Rationale)
			if len(rule.Tags) > 0 {
				added.Tags = rule.Tags
			}
			rule = added
		} else {
			if err := c.checkRoom(rulesFolder); err != nil {
				return err
			}
			rule.ID = vacant(cmp.Or(rule.ID, Slug(rule.Text, "rule")), func(id string) bool { return c.has(entryFile(rulesFolder, id)) })
		}
		added, err = update(c, entryFile(rulesFolder, rule.ID), replaceWith(rule))
		return err
	})
	return added, err
}

// UpdateRule changes a rule that is there. Only the user can.
func (s *Store) UpdateRule(by Actor, id string, edit func(*ProjectRule) error) (rule ProjectRule, err error) {
	if by.Kind != ByUser {
		return rule, errOnlyUser
	}
	err = s.changing(by, func(c *change) error {
		if err := c.checkEntry(rulesFolder, id); err != nil {
			return err
		}
		rule, err = update(c, entryFile(rulesFolder, id), edit)
		return err
	})
	return rule, err
}

// SetRuleStatus accepts or retires a rule. Seen, unless empty, is the revision that the user was shown.
func (s *Store) SetRuleStatus(by Actor, id string, status RuleStatus, seen string) (ProjectRule, error) {
	return s.UpdateRule(by, id, func(rule *ProjectRule) error {
		rule.Status, rule.Revision = status, seen
		return nil
	})
}

// DeleteRule removes a rule's file. Only the user can.
func (s *Store) DeleteRule(by Actor, id string) error {
	if by.Kind != ByUser {
		return errOnlyUser
	}
	return s.deleteEntry(by, rulesFolder, id)
}

// Scope says in a few words what work the rule is for.
func (r ProjectRule) Scope() string {
	parts := slices.Clone(r.Paths)
	for _, tag := range r.Tags {
		parts = append(parts, "tag "+tag)
	}
	return cmp.Or(Printable(strings.Join(parts, ", ")), "all work")
}
