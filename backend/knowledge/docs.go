package knowledge

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"transom/backend/located"
	"transom/backend/workspace"
)

const (
	// DocsFolder is where the project's docs go unless the user names another.
	DocsFolder = "docs/project"
	// Mermaid refuses a graph of more edges.
	maxEdges     = 500
	maxDocsBytes = 64 << 20
)

// GeneratedDocs names files from the project's root.
type GeneratedDocs struct {
	Written []string `json:"written"`
	// Skipped has the files that are the user's own, and the invalid ones that the pages leave out.
	Skipped []KnowledgeFault `json:"skipped"`
}

// GenerateDocs writes pages for people from the components, the active rules and the finished tasks, into a folder of the project.
func (s *Store) GenerateDocs(folder string) (GeneratedDocs, error) {
	components, componentFaults := s.Components()
	rules, ruleFaults := s.Rules()
	tasks, taskFaults := s.outlines()
	rules = slices.DeleteFunc(rules, func(r ProjectRule) bool { return r.Status != RuleActive })
	tasks = slices.DeleteFunc(tasks, func(d TaskDossier) bool { return d.Task.Status != TaskDone })
	docs := GeneratedDocs{Written: []string{}, Skipped: []KnowledgeFault{}}
	for _, fault := range slices.Concat(componentFaults, ruleFaults, taskFaults) {
		docs.Skipped = withFault(docs.Skipped, &fault)
	}
	place, err := s.project.Named(folder)
	switch {
	case err != nil:
		return docs, err
	case place.Outside || slices.ContainsFunc(strings.Split(strings.ToLower(place.Name), "/"), func(part string) bool { return part == ".git" || part == ".transom" }):
		return docs, fmt.Errorf("%s is outside the project, or is git's or Transom's own. Choose another folder.", workspace.QuoteName(folder))
	}
	for _, doc := range []struct {
		name  string
		page  page
		empty bool
	}{
		{"architecture.md", architecturePage(components), len(components) == 0},
		{"rules.md", rulesPage(rules), len(rules) == 0},
		{"tasks.md", historyPage(tasks), len(tasks) == 0},
	} {
		if doc.empty {
			doc.page.prose("There is nothing here at present.")
		}
		if err := s.writeDoc(&docs, path.Join(place.Name, doc.name), doc.page.text(Folder), doc.empty); err != nil {
			return docs, err
		}
	}
	if len(docs.Written)+len(docs.Skipped) == 0 {
		return docs, errors.New("There are no components, active rules or finished tasks to write about. /init --survey maps the project.")
	}
	return docs, nil
}

// writeDoc writes an empty page only over an earlier one.
func (s *Store) writeDoc(docs *GeneratedDocs, name, text string, empty bool) error {
	file, err := s.project.Named(name)
	if err != nil {
		return err
	}
	old, found, fault := located.ReadText(file.Abs, name, maxDocsBytes)
	switch {
	case empty && !isGenerated(old):
		return nil
	case file.Abs != s.Abs(name) || fault != nil || found && !isGenerated(old):
		docs.Skipped = append(docs.Skipped, KnowledgeFault{File: name, Message: "Transom did not generate it, so it stays. Move it, or choose another folder."})
		return nil //nolint:nilerr // it is reported as skipped
	case old != text:
		if err := writeFile(file, []byte(text)); err != nil {
			return err
		}
	}
	docs.Written = append(docs.Written, name)
	return nil
}

func architecturePage(components []Component) (p page) {
	p.heading(1, "Architecture")
	p.block(graph(components))
	names, users := map[string]string{}, map[string][]string{}
	for _, c := range components {
		names[c.ID] = c.Name
		for _, used := range c.DependsOn {
			users[used] = append(users[used], c.ID)
		}
	}
	name := func(id string) string {
		if names[id] == "" {
			return code(id) + " (unknown)"
		}
		return escaped(names[id])
	}
	for _, c := range components {
		p.heading(2, c.Name)
		p.prose(c.Responsibility)
		p.facts("Paths", joined(c.Paths, code), "Uses", joined(c.DependsOn, name), "Used by", joined(users[c.ID], name), "Tags", joined(c.Tags, escaped))
	}
	return p
}

// graph numbers its nodes, since an id may be one of Mermaid's words.
func graph(components []Component) string {
	var rows, edges []string
	numbers := map[string]int{}
	for i, c := range components {
		numbers[c.ID] = i + 1
		rows = append(rows, fmt.Sprintf(`  c%d["%s"]`, i+1, mermaidText(c.Name)))
	}
	for i, c := range components {
		for _, used := range c.DependsOn {
			if numbers[used] > 0 {
				edges = append(edges, fmt.Sprintf("  c%d --> c%d", i+1, numbers[used]))
			}
		}
	}
	if len(rows) == 0 || len(edges) > maxEdges {
		return ""
	}
	return "```mermaid\nflowchart LR\n" + strings.Join(append(rows, edges...), "\n") + "\n```"
}

func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range Printable(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -./,", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

func rulesPage(rules []ProjectRule) (p page) {
	p.heading(1, "Rules")
	for _, rule := range rules {
		p.heading(2, rule.ID)
		p.prose(rule.Text)
		p.facts("Why", escaped(rule.Rationale), "Paths", joined(rule.Paths, code), "Tags", joined(rule.Tags, escaped))
	}
	return p
}

func historyPage(tasks []TaskDossier) (p page) {
	p.heading(1, "Finished tasks")
	for _, d := range tasks {
		p.heading(2, d.Task.Title)
		p.facts("Begun", day(d.Task.Created), "Branch", code(d.Task.Branch), "Components", joined(d.Design.Components, code))
		p.prose(d.Task.Intent)
		var steps, invariants []string
		for _, step := range d.Plan.Ordered() {
			if commit := d.Progress.Step(step.ID).Commit; commit != "" {
				step.Title += " (" + commit[:7] + ")"
			}
			steps = append(steps, step.Title)
		}
		for _, invariant := range d.Design.Invariants {
			invariants = append(invariants, invariant.Text)
		}
		p.list(3, "Steps", steps)
		p.list(3, "Decisions", d.Design.decisions())
		p.list(3, "Invariants", invariants)
		p.list(3, "Learned", d.Learned())
	}
	return p
}
