package filetool_test

import (
	"fmt"
	"strings"
	"testing"
)

func lines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "line %d;\n", i+1)
	}
	return text.String()
}

func TestPatchShowsTheChangedRegion(t *testing.T) {
	b := newBench(t, map[string]string{"f": lines(500)})
	result := b.call("file_patch", args{"path": "f", "search": "line 10;", "replace": `$1 $& \n </parameters>`})
	want := "Edited f.\n7\tline 7;\n8\tline 8;\n9\tline 9;\n10\t$1 $& \\n </parameters>\n11\tline 11;\n12\tline 12;\n13\tline 13;"
	if result.Content != want || result.Display.Line != 10 || result.Display.Diff.Added != 1 {
		t.Errorf("got %+v", result)
	}
	got := b.call("file_patch", args{"path": "f", "search": "0;", "replace": "0!", "all": true}).Content
	if !strings.Contains(got, "Replaced 49 matches.") || !strings.HasSuffix(got, "[More was changed than is shown.]") || strings.Count(got, "\n") > 80 {
		t.Errorf("got %s", got)
	}
}

func TestEditsApplyInOrderAndAllOrNone(t *testing.T) {
	b := newBench(t, map[string]string{"f": "top\nx\nx\nx\n"})
	b.refuses("file_patch", args{"path": "f", "edits": []args{{"search": "top", "replace": "a"}, {"search": "nope", "replace": ""}}}, "Edit 2: The search text was not found")
	b.refuses("file_patch", args{"path": "f", "search": "x", "replace": "y"}, "at lines 2, 3, 4")
	b.refuses("file_patch", args{"path": "f", "search": "top"}, "give search and replace")
	b.refuses("file_patch", args{"path": "f", "search": "top", "replace": "", "edits": []args{{"search": "x", "replace": ""}}}, "not both")
	b.Expect("f", "top\nx\nx\nx\n")
	b.call("file_patch", args{"path": "f", "edits": []args{
		{"search": "top", "replace": "a\nb"}, {"search": "x", "replace": "y", "start_line": 3}, {"search": "b\n", "replace": ""},
	}})
	b.call("file_patch", args{"path": "f", "search": "a\n", "replace": ""})
	b.Expect("f", "x\ny\nx\n")
}

func TestPatchErrorsShowTheClosestLines(t *testing.T) {
	const content = "first\ntoken = hunter2\nlast\n"
	b := newBench(t, map[string]string{"plain": content, ".env": content, "../outside": content})
	b.refuses("file_patch", args{"path": "plain", "search": "token = hunter3", "replace": "x"}, "1\tfirst\n2\ttoken = hunter2\n3\tlast")
	for _, guarded := range []string{".env", "../outside"} {
		// Prepare succeeds, so a wrong guess at the content meets the gate as a right one does.
		_, err := b.prepare("file_patch", args{"path": guarded, "search": "token = hunter3", "replace": "x"}).Run(t.Context())
		if b.ExpectError(err, "not found"); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("%s: %v", guarded, err)
		}
	}
}

func TestPatchThatTheFileCannotHold(t *testing.T) {
	b := newBench(t, map[string]string{"latin": "caf\xE9 x\n", "many": strings.Repeat("x ", 50_000)})
	b.refuses("file_patch", args{"path": "latin", "search": "x", "replace": "🙂"}, "Windows-1252, cannot hold '🙂'")
	b.Expect("latin", "caf\xE9 x\n")
	b.refuses("file_patch", args{"path": "many", "search": "x", "replace": strings.Repeat("y", 1000), "all": true}, "over the limit of 10 MB")
}
