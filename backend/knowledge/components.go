package knowledge

import (
	"slices"
	"strings"
)

// Components lists the valid components by id. One may depend on an id that is not among them.
func (s *Store) Components() ([]Component, []KnowledgeFault) {
	return readAll[Component](s, componentsFolder)
}

// ComponentID is the id of the component that has this id or name, or else the id that a new one would get.
func ComponentID(all []Component, name string) string {
	name = strings.TrimSpace(name)
	for _, component := range all {
		if component.ID == name {
			return name
		}
	}
	for _, component := range all {
		if plain(component.Name) == plain(name) {
			return component.ID
		}
	}
	if IsID(name) {
		return name
	}
	return vacant(Slug(name, "component"), func(id string) bool {
		return slices.ContainsFunc(all, func(c Component) bool { return c.ID == id })
	})
}

// SaveComponent writes the component of that id or, without an id, of that name. With the revision NoFile it only adds.
func (s *Store) SaveComponent(by Actor, component Component) (saved Component, err error) {
	if err := Validate(&component); err != nil {
		return saved, err
	}
	err = s.changing(by, func(c *change) error {
		if component.ID == "" {
			all, _ := c.Components()
			component.ID = ComponentID(all, component.Name)
		}
		name := entryFile(componentsFolder, component.ID)
		if !c.has(name) {
			if err := c.checkRoom(componentsFolder); err != nil {
				return err
			}
		} else if component.Revision == NoFile {
			return faultAt("name", "There is a component %s already. Change that one, or choose another name.", shown(component.ID))
		}
		component.DependsOn = slices.DeleteFunc(component.DependsOn, func(id string) bool { return id == component.ID })
		saved, err = update(c, name, replaceWith(component))
		return err
	})
	return saved, err
}

// DeleteComponent removes a component's file.
func (s *Store) DeleteComponent(by Actor, id string) error {
	return s.deleteEntry(by, componentsFolder, id)
}

// Unknown returns the ids that the component depends on, and that none of all has.
func (c Component) Unknown(all []Component) []string {
	return slices.DeleteFunc(slices.Clone(c.DependsOn), func(id string) bool {
		return slices.ContainsFunc(all, func(other Component) bool { return other.ID == id })
	})
}

// UserWrote reports whether anybody but an agent has had a hand in a component, as it was read.
func (s *Store) UserWrote(component Component) bool {
	changes, _ := s.readAudit()
	slices.Reverse(changes)
	changes = slices.DeleteFunc(changes, func(c KnowledgeChange) bool { return c.File != entryFile(componentsFolder, component.ID) })
	if deleted := slices.IndexFunc(changes, func(c KnowledgeChange) bool { return c.Action == ActionDeleted }); deleted >= 0 {
		changes = changes[:deleted]
	}
	return len(changes) == 0 || changes[0].Revision != component.Revision ||
		slices.ContainsFunc(changes, func(c KnowledgeChange) bool { return c.By != ByAgent })
}

// Outline is a component in a few plain lines. All tells which of its dependencies are unknown.
func (c Component) Outline(all []Component) string {
	uses := slices.Clone(c.DependsOn)
	for _, id := range c.Unknown(all) {
		uses[slices.Index(uses, id)] += " (unknown)"
	}
	rows := []string{Printable(c.Name) + " (" + c.ID + ")"}
	for _, row := range [][2]string{{"", c.Responsibility}, {"Paths: ", strings.Join(c.Paths, ", ")}, {"Uses: ", strings.Join(uses, ", ")}, {"Tags: ", strings.Join(c.Tags, ", ")}} {
		if row[1] != "" {
			rows = append(rows, "  "+row[0]+Printable(row[1]))
		}
	}
	return strings.Join(rows, "\n")
}
