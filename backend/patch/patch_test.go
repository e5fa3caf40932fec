package patch_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"transom/backend/patch"
)

const goCode = "func f() {\n\tif ok {\n\t\trun()\n\t}\n}\n"

func TestLocate(t *testing.T) {
	type r = patch.Request
	tests := []struct {
		name, text string
		request    r
		want       string
	}{
		{"exact", "a b c", r{Search: "b", Replace: "x"}, "a x c"},
		{"literal replacement", "a", r{Search: "a", Replace: `$1 $& \n </parameters>`}, `$1 $& \n </parameters>`},
		{"CRLF in the request", "a\nb\n", r{Search: "a\r\nb", Replace: "x\r\ny"}, "x\ny\n"},
		{"all", "aaa b aa", r{Search: "aa", Replace: "x", All: true}, "xa b x"},
		{"start line", "x\nx\nx\n", r{Search: "x", Replace: "y", StartLine: 2}, "x\ny\nx\n"},
		{"start line a little off", "x\n\n\n\n\n\nx\n", r{Search: "x", Replace: "y", StartLine: 6}, "x\n\n\n\n\n\ny\n"},
		{"wrong start line for the only match", "x\n", r{Search: "x", Replace: "y", StartLine: 90}, "y\n"},
		{"exact beats loose", "a \nb\na\nb\n", r{Search: "a\nb", Replace: "c"}, "a \nb\nc\n"},
		{"trailing space", "a  \nb\t\nc\n", r{Search: "a\nb\nc", Replace: "a\nB\nc"}, "a  \nB\nc\n"},
		{"spaces for tabs", goCode, r{Search: "    if ok {\n        run()\n    }", Replace: "    if ok {\n        for {\n            run()\n        }\n    }"},
			"func f() {\n\tif ok {\n\t\tfor {\n\t\t\trun()\n\t\t}\n\t}\n}\n"},
		{"no indentation", goCode, r{Search: "if ok {\n\trun()\n}\n", Replace: "if ok {\n\trun()\n}\ndone()\n"},
			"func f() {\n\tif ok {\n\t\trun()\n\t}\n\tdone()\n}\n"},
		{"two spaces for four", "def f():\n    if a:\n        b()\n", r{Search: "  if a:\n    b()", Replace: "  if a:\n    if c:\n      b()\ng()"},
			"def f():\n    if a:\n        if c:\n            b()\ng()\n"},
		{"tabs for spaces", "def f():\n    a()\n", r{Search: "\ta()", Replace: "\tif b:\n\t\ta()"}, "def f():\n    if b:\n        a()\n"},
		{"loose deletion", goCode, r{Search: "  run()\n", Replace: ""}, "func f() {\n\tif ok {\n\t}\n}\n"},
		{"final newline that the file lacks", "a\nb", r{Search: "b\n", Replace: "c\n"}, "a\nc"},
		{"curly in the file", "say “hi” and it’s 1.\n", r{Search: `"hi" and it's 1`, Replace: `"hi" and it's 2`}, "say “hi” and it’s 2.\n"},
		{"curly in the request", `x = f("a")`, r{Search: "f(“a”)", Replace: "f(“a”, “b”)"}, `x = f("a", "b")`},
		{"decomposed accent", "cafe\u0301 = 1\n", r{Search: "café = 1", Replace: "tea = 1"}, "tea = 1\n"},
		{"numbers in both", goCode, r{Search: "2\t\tif ok {\n3\t\t\trun()", Replace: "2\t\tif no {\n3\t\t\trun()"}, strings.Replace(goCode, "ok", "no", 1)},
		{"numbers in the search", "a\n\nb\n", r{Search: "     1→a\n     2\n     3→b", Replace: "c\n404: d"}, "c\n404: d\n"},
		{"numbers from search results", "a\nb\n", r{Search: "1-a\n2:b", Replace: "1-a\n2:c"}, "a\nc\n"},
		{"number with a colon and a space", "if a:\n    b\n", r{Search: "2:     b", Replace: "2:     c"}, "if a:\n    c\n"},
		{"numbers pick the place", "x\nx\n", r{Search: "2\tx", Replace: "y"}, "x\ny\n"},
		{"numbers that are data", "1\ta\n2\tb\n", r{Search: "2\tb", Replace: "3\tc"}, "1\ta\n3\tc\n"},
	}
	for _, test := range tests {
		plan, err := patch.Locate(test.text, test.request)
		if got, _ := udiff.Apply(test.text, plan.Edits); err != nil || got != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestLocateRefuses(t *testing.T) {
	type r = patch.Request
	tests := []struct {
		text    string
		request r
		want    string
	}{
		{"a", r{Replace: "b"}, "search is empty"},
		{"a", r{Search: "a", Replace: "a"}, "are the same"},
		{"", r{Search: "a"}, "not found"},
		{"a\n\n", r{Search: "  "}, "not found"},
		{"x\ny\nx\n", r{Search: "x"}, "occurs 2 times, at lines 1, 3"},
		{"}\n}\n}\n", r{Search: "}\n}\n"}, "occurs 2 times, at lines 1, 2"},
		{"x\ny\nx\n", r{Search: "x", StartLine: 2}, "start_line does not single one out"},
		{"x x\n", r{Search: "x", StartLine: 1}, "start_line does not single one out"},
		{"x\nx\n", r{Search: "x", StartLine: 50}, "start_line does not single one out"},
		{"\tx\n\t\tx\n", r{Search: "  x", All: true}, "fits 2 places, at lines 1, 2"},
		{"13\ttotal\n", r{Search: "12\ttotal", Replace: "12\tsum"}, "not found"},
		{strings.Repeat("e", 200_000), r{Search: "e", All: true}, "more than 100000 times"},
	}
	for _, test := range tests {
		if _, err := patch.Locate(test.text, test.request); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.request, err, test.want)
		}
	}
}

func TestNotFoundPointsAtTheClosestLines(t *testing.T) {
	const text = "package cart\n\nfunc Total(items []Item) int {\n\treturn sum(items)\n}\n"
	for request, want := range map[patch.Request]patch.NotFoundError{
		{Search: "func Total(list []Item) int {\n\treturn sum(list)"}: {First: 3, Last: 4},
		{Search: "return add(items)", Replace: "return sum(items)"}:   {First: 4, Last: 4, AppliedAt: 4},
		{Search: "zzzz qqqq"}: {},
	} {
		_, err := patch.Locate(text, request)
		if got, ok := errors.AsType[*patch.NotFoundError](err); !ok || *got != want {
			t.Errorf("%q: got %#v", request.Search, err)
		}
	}
}

func TestPlaceholder(t *testing.T) {
	const top, body = "package cart\n\n", "func A() {\n\ta()\n}\n\nfunc B() {\n\tb()\n}\n"
	for _, comment := range []string{
		"// rest unchanged", "// ... rest of the file unchanged ...", "# ... existing code ...", "/* Rest of the code remains the same */",
		"<!-- rest of file -->", "// (other methods unchanged)", "{/* ... keep existing code */}", "-- remaining functions omitted for brevity",
		"... (rest of the implementation)", "// same as before", "// ... unchanged ...", "[rest of the content stays the same]",
	} {
		if got, found := patch.Placeholder(top+body, top+comment+"\n"); !found || got != comment {
			t.Errorf("%q in place of code passed", comment)
		}
		if _, found := patch.Placeholder(top+body, top+comment+"\n"+body); found {
			t.Errorf("%q was refused though no code is lost", comment)
		}
		if _, found := patch.Placeholder(top+comment+"\n"+body, top+comment+"\n"); found {
			t.Errorf("%q was refused though it was there before", comment)
		}
	}
	for _, harmless := range []string{
		"// Skip the rest of the line.", "// The input is returned unchanged if it is empty.", "// Existing code calls this with nil.",
		`print("rest unchanged")`, "// TODO: more here...", "// Helper functions", "const { a, ...rest } = props", "...rest,",
	} {
		if _, found := patch.Placeholder(top+body, top+harmless+"\n"); found {
			t.Errorf("%q was refused", harmless)
		}
	}
}
