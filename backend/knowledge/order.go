package knowledge

import (
	"slices"
	"strings"
)

func checkUnique[Item any](list string, items []Item, id func(Item) string) *KnowledgeFault {
	seen := map[string]bool{}
	for i, item := range items {
		if seen[id(item)] {
			return faultAt(itemPath(list, i)+".id", "%s is used twice. Give each its own.", shown(id(item)))
		}
		seen[id(item)] = true
	}
	return nil
}

func (d *Design) check() *KnowledgeFault {
	return checkUnique("invariants", d.Invariants, func(i Invariant) string { return i.ID })
}

func (p *TaskProgress) check() *KnowledgeFault {
	return checkUnique("steps", p.Steps, func(s StepProgress) string { return s.ID })
}

func (v *Verification) check() *KnowledgeFault {
	return checkUnique("results", v.Results, func(r InvariantResult) string { return r.ID })
}

func (p *Plan) check() *KnowledgeFault {
	if len(p.Steps) > maxSteps {
		return tooMany("steps", maxSteps)
	}
	if fault := checkUnique("steps", p.Steps, func(s PlanStep) string { return s.ID }); fault != nil {
		return fault
	}
	_, fault := p.order()
	return fault
}

// Ordered returns the steps of a valid plan in its own order, except that each comes after those it depends on.
func (p Plan) Ordered() []PlanStep {
	steps, _ := p.order()
	return steps
}

func (p Plan) order() (ordered []PlanStep, fault *KnowledgeFault) {
	places, placed := map[string]int{}, map[string]bool{}
	for i, step := range p.Steps {
		places[step.ID] = i
	}
	var visit func(index int, waiting []string)
	visit = func(index int, waiting []string) {
		step := p.Steps[index]
		if placed[step.ID] || fault != nil {
			return
		}
		waiting = append(waiting, step.ID)
		for i, needed := range step.DependsOn {
			at := itemPath(itemPath("steps", index)+".dependsOn", i)
			place, exists := places[needed]
			switch start := slices.Index(waiting, needed); {
			case fault != nil:
			case !exists:
				fault = faultAt(at, "There is no step %s.", shown(needed))
			case start >= 0:
				fault = faultAt(at, "It closes a cycle: %s → %s. Remove one of these dependencies.", strings.Join(waiting[start:], " → "), needed)
			default:
				visit(place, waiting)
			}
		}
		placed[step.ID], ordered = true, append(ordered, step)
	}
	for i := range p.Steps {
		visit(i, nil)
	}
	return ordered, fault
}
