package knowledge

import (
	"fmt"
	"os"
)

// Registry is registry.json, an index for people and other programs. Transom itself goes by the folders.
type Registry struct {
	Stamp
	Tasks      []RegisteredTask `json:"tasks" doc:"Every task, by id."`
	Rules      []RegisteredFile `json:"rules" doc:"Every rule, by id."`
	Components []RegisteredFile `json:"components" doc:"Every component, by id."`
}

// RegisteredTask has no title or status while its task.json is invalid.
type RegisteredTask struct {
	ID        string     `json:"id" must:"given,id" doc:"The task's id."`
	Title     string     `json:"title,omitempty" must:"line" doc:"Its title."`
	Status    TaskStatus `json:"status,omitempty" doc:"Where it stands."`
	Artefacts []string   `json:"artefacts" must:"path" doc:"Its JSON files, from the knowledge folder."`
}

// RegisteredFile is a rule or a component.
type RegisteredFile struct {
	ID   string `json:"id" must:"given,id" doc:"Its id."`
	File string `json:"file" must:"given,path" doc:"Its file, from the knowledge folder."`
}

func (s *Store) registered(folder string) (files []RegisteredFile) {
	ids, _ := s.ids(folder, ".json")
	for _, id := range ids {
		files = append(files, RegisteredFile{ID: id, File: entryFile(folder, id)})
	}
	return files
}

func (c *change) writeRegistry() error {
	old, from, fault := load[Registry](c.Store, registryFile)
	if fault != nil {
		return fault
	}
	registry := Registry{Rules: c.registered(rulesFolder), Components: c.registered(componentsFolder)}
	ids, _ := c.taskIDs()
	for _, id := range ids {
		task, _, _ := load[Task](c.Store, inTask(id, taskFile))
		registry.Tasks = append(registry.Tasks, RegisteredTask{ID: id, Title: task.Title, Status: task.Status, Artefacts: c.artefacts(id)})
	}
	if from.found() && canonical(old) == canonical(registry) {
		return nil
	}
	c.writeSchema(registryFile)
	return c.writeText(registryFile, encode(&registry, schemaAddress(registryFile), from.text))
}

// Rebuild writes the registry from the folders. An invalid one is first renamed, and aside is its new name from the project's root.
func (s *Store) Rebuild() (aside string, err error) {
	if !s.Exists() {
		return "", nil
	}
	if err := s.Notice(); err != nil {
		return "", err
	}
	err = s.changing(User, func(c *change) error {
		if fault := c.checkPlace(registryFile); fault != nil {
			return fault
		}
		if _, _, fault := load[Registry](s, registryFile); fault != nil && fault.Field == "version" {
			return fault
		} else if fault != nil {
			name := vacant("registry.invalid", func(name string) bool { return c.has(name + ".txt") }) + ".txt"
			if err := os.Rename(c.abs(registryFile), c.abs(name)); err != nil {
				return fmt.Errorf("%s could not be set aside: %w", fileName(registryFile), err)
			}
			aside = fileName(name)
		}
		return c.writeRegistry()
	})
	return aside, err
}
