package todo_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/todo"
)

type changes = []todo.ItemChange

func on(ids ...string) []string { return append([]string{}, ids...) }

func chain(t *testing.T) todo.List {
	t.Helper()
	list, err := todo.List{}.With(changes{
		{ID: "c", Text: "Ship", DependsOn: on("b")}, {ID: "a", Text: "Fix", Status: "done"}, {ID: "b", Text: "Test", DependsOn: on("a", "a")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return list
}

const chainText = "1 of 3 done.\n[ ] c: Ship (waits for b)\n[x] a: Fix\n[ ] b: Test"

func TestChanges(t *testing.T) {
	for name, c := range map[string]struct {
		changes changes
		want    string
	}{
		"finish one and begin the next": {changes{{ID: "c", Status: "in_progress"}, {ID: "b", Status: " Completed"}}, "2 of 3 done.\n[>] c: Ship\n[x] a: Fix\n[x] b: Test"},
		"removing frees what waited":    {changes{{ID: "b", Status: "removed"}}, "1 of 2 done.\n[ ] c: Ship\n[x] a: Fix"},
		"an empty list of dependencies": {changes{{ID: "c", DependsOn: on(), Status: "done"}}, "2 of 3 done.\n[x] c: Ship\n[x] a: Fix\n[ ] b: Test"},
		"opening one again":             {changes{{ID: "a", Status: "pending"}}, "0 of 3 done.\n[ ] c: Ship (waits for b)\n[ ] a: Fix\n[ ] b: Test (waits for a)"},
		"numbers that are free":         {changes{{Text: "Tell\r\n[x] all"}, {ID: "4", Text: "Rest"}}, strings.Replace(chainText, "of 3", "of 5", 1) + "\n[ ] 5: Tell [x] all\n[ ] 4: Rest"},
	} {
		before := chain(t)
		after, err := before.With(c.changes)
		if err != nil || after.Text(true) != c.want || before.Text(true) != chainText {
			t.Errorf("%s: %v\n%s\nfrom\n%s", name, err, after.Text(true), before.Text(true))
		}
	}
}

func TestRefusals(t *testing.T) {
	var many changes
	for i := range todo.MaxItems {
		many = append(many, todo.ItemChange{Text: fmt.Sprint("Step ", i)})
	}
	for want, changes := range map[string]changes{
		"each other: c → b → a → c.":     {{ID: "a", DependsOn: on("c")}},
		"each other: b → b.":             {{ID: "b", DependsOn: on("b")}},
		`"b" depends on "z", which is`:   {{ID: "b", DependsOn: on("z")}},
		`"c" waits for b.`:               {{ID: "c", Status: "in_progress"}},
		`"d" waits for b, c.`:            {{ID: "d", Text: "Rest", Status: "done", DependsOn: on("a", "b", "c")}},
		`no item "z"`:                    {{ID: "z", Status: "done"}},
		`"a" is given twice`:             {{ID: "a"}, {ID: " a"}},
		"must be pending, in_progress":   {{ID: "a", Status: "soon"}},
		"text may have 300 characters":   {{Text: strings.Repeat("я", 301)}},
		"id may have 40 characters":      {{ID: strings.Repeat("a", 41), Text: "Long"}},
		"The task list holds 100 items ": many,
	} {
		before := chain(t)
		if _, err := before.With(changes); err == nil || !strings.Contains(err.Error(), want) || before.Text(true) != chainText {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
