package knowledge

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"transom/backend/secret"
)

func retitle(title string) func(*Plan) error {
	return func(plan *Plan) error { plan.Steps[0].Title = title; return nil }
}

func utf16Of(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(text, "\n", "\r\n"))) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestReadingCreatesNothing(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	tasks, _ := s.Tasks()
	_, refused := s.CreateTask(User, Task{})
	_, missing := s.UpdatePlan(User, "../x", retitle(""))
	_, noDocs := s.GenerateDocs(DocsFolder)
	if s.Notice() != nil || len(tasks)+len(s.Check()) > 0 || s.Relevant(Query{Search: true}).Text != "" || refused == nil || noDocs == nil || !errors.Is(missing, ErrNotFound) {
		t.Error(tasks, refused, missing, noDocs)
	}
	if made := must(os.ReadDir(s.project.Root())); len(made) > 0 {
		t.Error(made)
	}
}

func TestAnInvalidFileIsNamedAndNeverOverwritten(t *testing.T) {
	t.Parallel()
	s, name := planned(t), inTask(greet, planFile)
	good := s.get(name)
	for _, edit := range []struct{ old, text, want string }{
		{`"Write it"`, `["x"]`, `:18: steps[1].title: It must be text`},
		{`"title": "Write it",`, ``, `:16: steps[1].title: It is missing`},
		{`"dependsOn": []`, `"dependsOn": ["test"]`, `:27: steps[1].dependsOn[0]: It closes a cycle: test → write → test`},
		{`"dependsOn": []`, `"dependsOn": ["nope"]`, `:27: steps[1].dependsOn[0]: There is no step "nope"`},
		{`"dependsOn": []`, `"dependOn": []`, `:27: steps[1].dependOn: There is no such field. Did you mean dependsOn?`},
		{`"dependsOn": []`, "\"tags\": []", `:27: steps[1].tags: It is given twice`},
		{`"id": "write"`, `"id": "test"`, `:17: steps[1].id: "test" is used twice`},
		{`"id": "write"`, `"id": "../up"`, `:17: steps[1].id: "../up" is no id`},
		{`hello/*.go`, `../*.go`, `:24: steps[1].paths[0]: "../*.go" must start at the project's folder`},
		{`"version": 1`, `"version": 2`, `:3: version: A newer Transom wrote it`},
		{`"Write it",`, `"Write it"`, `:19: Mend its JSON`},
		{`  "steps"`, "<<<<<<< HEAD\n\"steps\"", `:4: It holds a git conflict`},
		{good, ``, `: It must hold a JSON object`},
		{good, strings.Repeat("[", 100_000), `:1: It is nested over 64`},
		{good, good + strings.Repeat(" ", maxFileBytes), `: It must be a plain file of at most 1024 KB`},
	} {
		broken := strings.Replace(good, edit.old, edit.text, 1)
		s.put(name, broken)
		_, replaced := s.UpdatePlan(User, greet, replaceWith(Plan{}))
		_, approved := s.Approve(User, greet, "")
		d, checked := must(s.Dossier(greet)), s.Check()
		if len(checked) != 1 || s.get(name) != broken || d.Task.Title != "Add a greeting" {
			t.Fatalf("%s: %v, %+v", edit.want, checked, d)
		}
		for _, err := range []error{replaced, approved, d.Ready(), &checked[0]} {
			contains(t, fmt.Sprint(err), fileName(name)+edit.want)
		}
	}
}

func TestARewriteKeepsTheUsersCommentsAndFields(t *testing.T) {
	t.Parallel()
	s, name := planned(t), inTask(greet, planFile)
	s.put(name, utf16Of(`// 计划
{"Steps": [
  {"id": "A", "title": "First", // urgent
   "x-owner": {"team": "core", "n": 1e3}, "x_owner": null},
  /* waits */ {"id": 2, "title": "Second", "depends_on": "a", "paths": ["src\\a.go", ""],},
], "ticket": 7}`))
	must(s.UpdatePlan(User, greet, func(plan *Plan) error { slices.Reverse(plan.Steps); return nil }))
	const want = `// 计划 { "$schema": "../../schemas/plan.schema.json", "version": 1, "steps": [ /* waits */ { "id": "2", "title": "Second", "description": "", ` +
		`"criteria": [], "paths": [ "src/a.go" ], "tags": [], "dependsOn": [ "a" ] }, { "id": "a", "title": "First", "description": "", "criteria": [], ` +
		`"paths": [], "tags": [], "dependsOn": [], // urgent "x-owner": { "team": "core", "n": 1e3 }, "x_owner": null } ], "ticket": 7 }`
	written := s.get(name)
	if got := strings.Join(strings.Fields(written), " "); got != want {
		t.Errorf("got %s", written)
	}
	must(s.UpdatePlan(User, greet, retitle("Other")))
	must(s.UpdatePlan(User, greet, retitle("Second")))
	if s.get(name) != written {
		t.Errorf("it did not settle:\n%s", s.get(name))
	}
}

func TestAStaleSaveIsRefusedAndNoUpdateIsLost(t *testing.T) {
	t.Parallel()
	s := planned(t)
	inEditor, noDesign := must(s.Plan(greet)), must(s.Design(greet))
	// Each store has its own mutex and its own handle on the lock, as a process has.
	var writers sync.WaitGroup
	for i := range 8 {
		other := &Store{project: s.project, lockFile: s.lockFile}
		writers.Go(func() {
			must(other.UpdatePlan(User, greet, func(plan *Plan) error {
				plan.Steps = append(plan.Steps, PlanStep{ID: fmt.Sprint(i), Title: "More"})
				return nil
			}))
			must(other.AddReview(User, greet, "test", StepReview{Verdict: ReviewRejected}))
		})
	}
	writers.Wait()
	must(s.UpdateDesign(User, greet, replaceWith(Design{Design: "Theirs"})))
	_, planErr := s.UpdatePlan(User, greet, replaceWith(inEditor))
	_, designErr := s.UpdateDesign(User, greet, replaceWith(noDesign))
	changes, _ := s.Audit(0)
	if !errors.Is(planErr, ErrStale) || !errors.Is(designErr, ErrStale) || len(must(s.Plan(greet)).Steps) != 10 || len(must(s.Reviews(greet, "test"))) != 8 || len(changes) != 19 {
		t.Error(planErr, designErr, changes)
	}
}

func TestTheAuditLogSaysWhoChangedWhat(t *testing.T) {
	t.Parallel()
	s := planned(t)
	must(s.Approve(User, greet, ""))
	s.put(inTask(greet, taskFile), strings.ReplaceAll(s.get(inTask(greet, taskFile)), "\n", "\r\n"))
	s.swap(inTask(greet, planFile), "It greets", "It waves")
	s.put("rules/mine.json", `{"text": "Mine", "status": "on"}`)
	s.put(auditFile, s.get(auditFile)+`{"version":1,"at":"cut sho`)
	before := s.get(auditFile)
	must(0, errors.Join(s.Notice(), s.Notice(), os.Remove(s.abs("rules/mine.json")), s.Notice()))
	changes, faults := s.Audit(0)
	var got []string
	for _, c := range slices.Backward(changes) {
		got = append(got, fmt.Sprint(c.By, ":", c.Session, " ", c.Action, " ", filepath.Base(c.File), c.Changes))
	}
	if want := []string{
		"agent:s1 created task.json[status: draft]", "agent:s1 created plan.json[]", "user: changed task.json[status: draft → approved approval added]",
		"outside: changed plan.json[steps[write].criteria]", "outside: created mine.json[invalid at status]", "outside: deleted mine.json[]",
	}; !slices.Equal(got, want) || len(faults) != 1 || faults[0].Line != 4 || !strings.HasPrefix(s.get(auditFile), before) {
		t.Errorf("%q, %v", got, faults)
	}
	contains(t, s.get(inTask(greet, "plan.md")), "It waves")

	s.put(auditFile, utf16Of(s.get(auditFile)))
	must(s.AddRule(User, ProjectRule{Text: "Быть кратким"}))
	if after, faults := s.Audit(0); len(after) != len(changes)+1 || len(faults) != 1 {
		t.Error(after, faults)
	}
}

func TestTheRegistryFollowsTheFoldersUnlessItIsInvalid(t *testing.T) {
	t.Parallel()
	s := planned(t)
	const conflicted = "{\n<<<<<<< HEAD\n}"
	s.put(registryFile, conflicted)
	must(s.AddRule(User, ProjectRule{Text: "Be brief"}))
	must(s.AddReview(User, greet, "test", StepReview{Verdict: ReviewApproved}))
	if must(0, s.Notice()); s.get(registryFile) != conflicted {
		t.Fatal("it was overwritten")
	}
	contains(t, s.Check()[0].Error(), "registry.json:2:", "transom knowledge rebuild")
	if aside := must(s.Rebuild()); s.get(filepath.Base(aside)) != conflicted || len(s.Check()) > 0 {
		t.Error(aside, s.Check())
	}
	var registry Registry
	must(0, json.Unmarshal([]byte(s.get(registryFile)), &registry))
	if len(registry.Tasks[0].Artefacts) != 3 || registry.Rules[0].File != "rules/be-brief.json" {
		t.Error(registry)
	}
	must(0, s.DeleteTask(User, greet))
	if again := must(s.CreateTask(User, Task{Title: "Add a greeting"})); again.ID != greet+"-2" || strings.Contains(s.get(registryFile), "review-1") {
		t.Error(again, s.get(registryFile))
	}
	s.put(registryFile, `{"version": 2}`)
	if _, err := s.Rebuild(); err == nil || s.get(registryFile) != `{"version": 2}` {
		t.Error("a newer registry was replaced")
	}
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"..", rulesFolder, auditFile, schemasFolder, registryFile} {
		s, elsewhere := newStore(t), t.TempDir()
		target := elsewhere
		if strings.Contains(link, "json") {
			target = filepath.Join(elsewhere, "file")
		}
		must(0, os.MkdirAll(filepath.Dir(s.abs(link)), 0o777))
		if err := os.Symlink(target, s.abs(link)); err != nil {
			t.Skip(err)
		}
		_, err := s.AddRule(User, ProjectRule{Text: "Be brief"})
		if needed := link != schemasFolder && link != registryFile; len(must(os.ReadDir(elsewhere))) > 0 || needed != (err != nil) {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestKeysAreNotWritten(t *testing.T) {
	t.Parallel()
	const key = "sk-4f9a1c77e0b24d6fa3c1"
	secret.Learn(key)
	s := newStore(t)
	task := must(s.CreateTask(User, Task{Title: key, Intent: "Use " + key}))
	for _, name := range []string{inTask(task.ID, taskFile), inTask(task.ID, "task.md"), registryFile, auditFile} {
		if strings.Contains(s.get(name), key) {
			t.Error(name)
		}
	}
}

func TestIDsAreSafeInAnyLanguage(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]string{
		"Fix the user's café!": "fix-the-users-cafe", "Добавить вход в систему": "dobavit-vkhod-v-sistemu", "添加登录": "task-", "修复 API": "api-",
		"../..": "task-", "CON": "con-", "-x.lock": "x-lock", strings.Repeat("long ", 30): "long-long-long-long-long-long-long-long", strings.Repeat("a", 99): strings.Repeat("a", 40),
	} {
		got := Slug(title, "task")
		if hashed := strings.HasSuffix(want, "-"); !IsID(got) || !hashed && got != want || hashed && got[:len(got)-6] != want {
			t.Errorf("%q gave %q", title, got)
		}
	}
	if Slug("添加登录", "task") == Slug("删除登录", "task") {
		t.Error("two titles share an id")
	}
}
