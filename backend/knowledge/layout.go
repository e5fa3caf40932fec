package knowledge

import (
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	tasksFolder      = "tasks"
	rulesFolder      = "rules"
	componentsFolder = "components"
	schemasFolder    = "schemas"

	registryFile     = "registry.json"
	taskFile         = "task.json"
	planFile         = "plan.json"
	designFile       = "sdd.json"
	progressFile     = "progress.json"
	verificationFile = "verification.json"
	commitFile       = "files-to-commit.json"
)

var reviewFile = regexp.MustCompile(`^review-([1-9][0-9]{0,5})\.json$`)

// format is a kind of file.
type format struct {
	name, description string
	goType            reflect.Type
}

func (f format) empty() any { return reflect.New(f.goType).Interface() }

var formats = []format{
	{"task", "A task: what the user wants, and where it stands.", reflect.TypeFor[Task]()},
	{"plan", "A task's steps.", reflect.TypeFor[Plan]()},
	{"sdd", "A task's design and invariants.", reflect.TypeFor[Design]()},
	{"progress", "How far each step of a task has come.", reflect.TypeFor[TaskProgress]()},
	{"verification", "The results of a task's invariants.", reflect.TypeFor[Verification]()},
	{"files-to-commit", "What a step commits.", reflect.TypeFor[FilesToCommit]()},
	{"review", "One review of a step.", reflect.TypeFor[StepReview]()},
	{"rule", "A rule of the project.", reflect.TypeFor[ProjectRule]()},
	{"component", "A part of the project's architecture.", reflect.TypeFor[Component]()},
	{"registry", "The list of all tasks, artefacts, rules and components.", reflect.TypeFor[Registry]()},
	{"audit", "One line of the audit log.", reflect.TypeFor[KnowledgeChange]()},
}

// formatOf takes a name that this package made or listed.
func formatOf(name string) format {
	kind := strings.TrimSuffix(path.Base(name), ".json")
	switch folder := path.Dir(name); {
	case folder == rulesFolder, folder == componentsFolder:
		kind = strings.TrimSuffix(folder, "s")
	case reviewFile.MatchString(path.Base(name)):
		kind = "review"
	}
	return formats[slices.IndexFunc(formats, func(f format) bool { return f.name == kind })]
}

// TaskFolder is where a task's files are, from the project's root.
func TaskFolder(id string) string { return fileName(inTask(id, "")) }

// RuleFile is a rule's file, from the project's root.
func RuleFile(id string) string { return fileName(entryFile(rulesFolder, id)) }

// ComponentFile is a component's file, from the project's root.
func ComponentFile(id string) string { return fileName(entryFile(componentsFolder, id)) }

func entryFile(folder, id string) string { return folder + "/" + id + ".json" }

func inTask(id, file string) string { return path.Join(tasksFolder, id, file) }

func inStep(id, step, file string) string { return path.Join(tasksFolder, id, "steps", step, file) }

func reviewName(number int) string { return "review-" + strconv.Itoa(number) + ".json" }

// ids lists the entries of a folder: its folders if suffix is empty, and otherwise its files that end in suffix.
func (s *Store) ids(folder, suffix string) (ids []string, faults []KnowledgeFault) {
	entries, fault := s.list(folder)
	faults = withFault([]KnowledgeFault{}, fault)
	for _, entry := range entries {
		id, fits := strings.CutSuffix(entry.Name(), suffix)
		switch {
		case !strings.HasSuffix(strings.ToLower(entry.Name()), suffix), suffix == "" && entry.Type().IsRegular():
		case fits && IsID(id):
			ids = append(ids, id)
		default:
			advised := Slug(entry.Name()[:len(entry.Name())-len(suffix)], "item") + suffix
			faults = append(faults, *fileFault(path.Join(folder, entry.Name()), "Its name is no id. Rename it to %s.", advised))
		}
	}
	return ids, faults
}

// taskIDs leaves out a folder without files, such as git leaves behind.
func (s *Store) taskIDs() ([]string, []KnowledgeFault) {
	ids, faults := s.ids(tasksFolder, "")
	return slices.DeleteFunc(ids, func(id string) bool { return !s.hasTask(id) }), faults
}

func (s *Store) hasTask(id string) bool {
	return IsID(id) && (s.has(inTask(id, taskFile)) || s.has(inTask(id, planFile)))
}

func (s *Store) reviewNumbers(id, step string) (numbers []int) {
	entries, _ := s.list(inStep(id, step, ""))
	for _, entry := range entries {
		if parts := reviewFile.FindStringSubmatch(entry.Name()); parts != nil {
			number, _ := strconv.Atoi(parts[1])
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// artefacts lists a task's JSON files.
func (s *Store) artefacts(id string) (files []string) {
	for _, file := range []string{taskFile, planFile, designFile, progressFile, verificationFile} {
		if s.has(inTask(id, file)) {
			files = append(files, inTask(id, file))
		}
	}
	steps, _ := s.ids(inTask(id, "steps"), "")
	for _, step := range steps {
		if s.has(inStep(id, step, commitFile)) {
			files = append(files, inStep(id, step, commitFile))
		}
		for _, number := range s.reviewNumbers(id, step) {
			files = append(files, inStep(id, step, reviewName(number)))
		}
	}
	return files
}

// files lists all that is audited.
func (s *Store) files() (files []string, faults []KnowledgeFault) {
	tasks, faults := s.taskIDs()
	for _, id := range tasks {
		files = append(files, s.artefacts(id)...)
		if !s.has(inTask(id, taskFile)) {
			faults = append(faults, *missingTaskFile(id))
		}
	}
	for _, folder := range []string{rulesFolder, componentsFolder} {
		ids, inFolder := s.ids(folder, ".json")
		for _, fault := range inFolder {
			faults = withFault(faults, &fault)
		}
		for _, id := range ids {
			files = append(files, entryFile(folder, id))
		}
	}
	return files, faults
}

func missingTaskFile(id string) *KnowledgeFault {
	return fileFault(inTask(id, taskFile), "It is missing. Restore it, or delete the task's folder.")
}
