package knowledge

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"os"
	"slices"
	"strings"

	"transom/backend/textfile"
)

const (
	// maxPickBytes keeps one task or component from taking a whole budget.
	maxPickBytes  = 1200
	maxEntryPaths = 100
)

// entry is a rule, a component or a task, ready to be matched.
type entry struct {
	Pick
	// settled is an active rule, a component or a finished task. Only a search finds any other.
	settled bool
	// files are those that it is made of, from Folder.
	files       []string
	paths, tags []string
	name, words terms
}

type library struct {
	signature uint64
	entries   []entry
	// faults are those of the rules and the components.
	faults []KnowledgeFault
}

// signature changes when a file of the library does. It opens none of them.
func (s *Store) signature() uint64 {
	sum := fnv.New64a()
	add := func(name string) {
		if info, err := os.Lstat(s.abs(name)); err == nil {
			fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	add(auditFile)
	for _, folder := range []string{rulesFolder, componentsFolder, tasksFolder} {
		listed, _ := s.list(folder)
		for _, item := range listed {
			if folder != tasksFolder {
				add(folder + "/" + item.Name())
				continue
			}
			for _, name := range outlineFiles(item.Name()) {
				add(name)
			}
		}
	}
	return sum.Sum64()
}

func outlineFiles(id string) []string {
	return []string{inTask(id, taskFile), inTask(id, planFile), inTask(id, designFile), inTask(id, progressFile)}
}

// entries reads the files again only when one has changed. What it returns must not be changed.
func (s *Store) entries() []entry {
	signature := s.signature()
	if last := s.library.Load(); last != nil && last.signature == signature {
		return last.entries
	}
	// A rule that was edited by hand is in the audit log before it instructs. A log that can't be written holds up no work.
	_ = s.noticeEntries()
	signature = s.signature()
	var all []entry
	rules, ruleFaults := s.Rules()
	for _, rule := range rules {
		if rule.Status == RuleActive {
			all = append(all, ruleEntry(rule))
		}
	}
	components, componentFaults := s.Components()
	for _, component := range components {
		all = append(all, componentEntry(component))
	}
	tasks, _ := s.outlines()
	for _, task := range tasks {
		if task.Task.Title != "" {
			all = append(all, taskEntry(task))
		}
	}
	s.library.Store(&library{signature, all, slices.Concat(ruleFaults, componentFaults)})
	return all
}

// NewFaults returns the invalid rules and components that Relevant last passed over, each of them only once.
func (s *Store) NewFaults() (faults []KnowledgeFault) {
	if last := s.library.Load(); last != nil {
		for _, fault := range last.faults {
			if _, told := s.told.LoadOrStore(fault, true); !told {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

func labelled(label string, items []string, separator string) string {
	if items = slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" }); len(items) == 0 {
		return ""
	}
	return " " + label + ": " + sentence(strings.Join(items, separator))
}

func sentence(text string) string {
	if text = Printable(text); text == "" || strings.ContainsAny(string([]rune(text)[len([]rune(text))-1:]), ".!?。！？") {
		return text
	}
	return text + "."
}

func ruleEntry(r ProjectRule) entry {
	text := sentence(r.Text) + labelled("Why", []string{r.Rationale}, "") + labelled("For", r.Paths[:min(len(r.Paths), 20)], ", ")
	return entry{
		Pick:    Pick{Kind: PickRule, ID: r.ID, File: RuleFile(r.ID), Text: text},
		settled: true, files: []string{entryFile(rulesFolder, r.ID)}, paths: r.Paths, tags: r.Tags, words: termsOf(r.Text, r.Rationale),
	}
}

func componentEntry(c Component) entry {
	text := Printable(c.Name) + " (" + c.ID + "): " + sentence(c.Responsibility) + labelled("Paths", c.Paths, ", ") + labelled("Uses", c.DependsOn, ", ")
	return entry{
		Pick:    Pick{Kind: PickComponent, ID: c.ID, File: ComponentFile(c.ID), Text: textfile.Shorten(text, maxPickBytes)},
		settled: true, files: []string{entryFile(componentsFolder, c.ID)}, paths: c.Paths, tags: c.Tags,
		name: termsOf(c.Name), words: termsOf(c.Name, c.Responsibility),
	}
}

// Learned is what the task and each of its steps left for later work.
func (d TaskDossier) Learned() []string {
	learned := slices.Clone(d.Task.Learned)
	for _, step := range d.Progress.Steps {
		for _, lesson := range step.Learned {
			if !slices.Contains(learned, lesson) {
				learned = append(learned, lesson)
			}
		}
	}
	return learned
}

func taskEntry(d TaskDossier) entry {
	var paths, titles, invariants []string
	tags := slices.Clone(d.Task.Tags)
	for _, step := range d.Plan.Steps {
		paths, tags, titles = append(paths, step.Paths...), append(tags, step.Tags...), append(titles, step.Title)
	}
	for _, step := range d.Progress.Steps {
		paths = append(paths, step.Files...)
	}
	for _, invariant := range d.Design.Invariants {
		invariants = append(invariants, invariant.Text)
	}
	notes := labelled("Learned", d.Learned(), "; ") + labelled("Decided", d.Design.decisions(), "; ") + labelled("Invariants", invariants, "; ")
	text := fmt.Sprintf("%s (%s, in %s/).%s", Printable(d.Task.Title), d.Task.Status, TaskFolder(d.ID), cmp.Or(notes, labelled("Intent", []string{d.Task.Intent}, "")))
	return entry{
		Pick:    Pick{Kind: PickTask, ID: d.ID, File: TaskFolder(d.ID), Text: textfile.Shorten(text, maxPickBytes)},
		settled: d.Task.Status == TaskDone, files: outlineFiles(d.ID), paths: paths[:min(len(paths), maxEntryPaths)], tags: tags,
		words: termsOf(d.Task.Title, strings.Join(titles, " "), strings.Join(d.Design.Components, " "), strings.Join(d.Learned(), " "), textfile.Cut(d.Task.Intent, maxPickBytes)),
	}
}
