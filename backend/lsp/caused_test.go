package lsp

import (
	"fmt"
	"strings"
	"testing"
)

// project makes a snapshot of written files in which each line that holds "bad" has an error.
func project(texts map[string]string) snapshot {
	now := snapshot{texts: texts}
	for path, text := range texts {
		for i, line := range strings.Split(text, "\n") {
			if strings.Contains(line, "bad") {
				now.errors = append(now.errors, CausedError{path, CodePosition{i + 1, 1}, fmt.Sprintf("bad, see %s:%d:1", "x.go", i)})
			}
		}
	}
	return now
}

func TestOnlyErrorsThatWereNotThereAreCaused(t *testing.T) {
	type files = map[string]string
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"pushed down":           {files{"a": "one\nbad"}, files{"a": "zero\none\nbad"}, ""},
		"its line is rewritten": {files{"a": "one\nbad(1)\ntwo"}, files{"a": "one\nbad(2)\ntwo"}, ""},
		"moved in the file":     {files{"a": "bad\none\ntwo\nthree"}, files{"a": "one\ntwo\nthree\n\tbad"}, ""},
		"moved to another":      {files{"a": "bad", "b": ""}, files{"a": "", "b": "one\nbad"}, ""},
		"a second, above":       {files{"a": "one\ntwo\nbad"}, files{"a": "one\nbad too\ntwo\nbad"}, "a:2"},
		"one fixed, one made":   {files{"a": "bad(1)\none\ntwo"}, files{"a": "good\none\ntwo\nbad(2)"}, "a:4"},
		"copied":                {files{"a": "bad", "b": ""}, files{"a": "bad", "b": "bad"}, "b:1"},
	} {
		var got []string
		for _, e := range caused(project(c.before), project(c.after)) {
			got = append(got, fmt.Sprintf("%s:%d", e.Path, e.Line))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEditsCountUTF16AndMustNotOverlap(t *testing.T) {
	edit := func(line, from, to int, text string) CodeEdit {
		return CodeEdit{CodeRange{CodePosition{line, from}, CodePosition{line, to}}, text}
	}
	got, err := applyEdits("😀价 x\ny", []CodeEdit{edit(9, 1, 1, "!"), edit(1, 5, 99, "z"), edit(1, 3, 3, "a"), edit(1, 3, 3, "b")})
	if err != nil || got != "😀ab价 z\ny!" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := applyEdits("abc", []CodeEdit{edit(1, 1, 3, ""), edit(1, 2, 4, "")}); err == nil {
		t.Error("edits that overlap were applied")
	}
}

func TestAnEntryOfTheSettings(t *testing.T) {
	spec, err := ParseSpec(`RB *.rake = "/opt/my tools/solargraph" stdio --level=2`)
	if got := fmt.Sprint(spec.Kinds, spec.Name()); err != nil || got != "[.rb .rake]solargraph" {
		t.Errorf("got %s, %v", got, err)
	}
	for _, bad := range []string{"solargraph", ".rb =", "= solargraph", "src/*.rb = x", `.rb = "x`, ".rb = a | b"} {
		if _, err := ParseSpec(bad); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
