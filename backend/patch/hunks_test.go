package patch_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"transom/backend/patch"
)

func envelope(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch" }

const everyKind = "*** Add File: a b.txt\n+one\n\n+\n\n*** Delete File: c\n*** Update File: d\n*** Move to: e\n@@ class A\n@@ -3,2 +3,2 @@ def f\n x\n\n-y\n+z\n *** End Patch\n*** End of File"

func TestParseTakesEveryWrapping(t *testing.T) {
	want := []patch.Section{
		{Operation: patch.Add, Path: "a b.txt", Content: "one\n\n\n"},
		{Operation: patch.Delete, Path: "c"},
		{Operation: patch.Update, Path: "d", MoveTo: "e", Hunks: []patch.Hunk{
			{Anchors: []string{"class A", "def f"}, Old: "x\n\ny\n*** End Patch\n", New: "x\n\nz\n*** End Patch\n", AtEnd: true},
		}},
	}
	text := envelope(everyKind)
	for _, wrapped := range []string{
		text, "\n" + text + "\n\n", strings.ReplaceAll(text, "\n", "\r\n"), "```diff\n" + text + "\n```", "apply_patch <<'EOF'\n" + text + "\nEOF\n", "<<PATCH\n" + text + "\nPATCH",
	} {
		if got, err := patch.Parse(wrapped); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", wrapped, got, err)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "names no file",
		"--- a/f\n+++ b/f":                    `line 1 of the patch, "--- a/f", is outside`,
		"*** Begin Patch\n*** Delete File: a": "may be cut short",
		"cd sub && apply_patch <<EOF\n" + envelope("*** Delete File: a"): "is outside",
		envelope("*** Add File: a\nbare"):                                "line 3 of the patch, \"bare\", must begin with +",
		envelope("*** Update File: a\n@@\nbare"):                         "must begin with a space",
		envelope("*** Update File: a"):                                   "no lines to change in a",
		envelope("*** Update File: a\n*** Move to:"):                     "where to move a",
		envelope("*** Rename File: a"):                                   "should begin with",
	} {
		if _, err := patch.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestApply(t *testing.T) {
	const twins = "def a():\n\treturn 1\ndef b():\n\treturn 1\n"
	for name, c := range map[string]struct{ text, hunks, want, fault string }{
		"an anchor picks":         {twins, "@@ def b\n-\treturn 1\n+\treturn 2", "def a():\n\treturn 1\ndef b():\n\treturn 2\n", ""},
		"an anchor in the hunk":   {twins, "@@ def b():\n def b():\n+\tpass\n \treturn 1", "def a():\n\treturn 1\ndef b():\n\tpass\n\treturn 1\n", ""},
		"the end picks":           {"x\nx\n", "-x\n+y\n*** End of File", "x\ny\n", ""},
		"the order picks":         {"x\nx\n", "@@\n-x\n+1\n@@\n-x\n+2", "1\n2\n", ""},
		"a neighbour picks":       {"x\nmid\nx\n", "@@\n-x\n+1\n@@\n-mid\n+2", "1\n2\nx\n", ""},
		"out of order":            {"a\nb\nc\n", "@@\n-c\n+3\n@@\n-a\n+1", "1\nb\n3\n", ""},
		"shared context":          {"a\nb\nc\n", "@@\n-a\n+1\n b\n@@\n b\n-c\n+3", "1\nb\n3\n", ""},
		"a repeated anchor":       {"class A\na\nb\n", "@@ class A\n-a\n+1\n@@ class A\n-b\n+2", "class A\n1\n2\n", ""},
		"an invented anchor":      {"a\n", "@@ nothing\n-a\n+b", "b\n", ""},
		"the file's indentation":  {twins, " def b():\n-    return 1\n+    if x:\n+        return 2", "def a():\n\treturn 1\ndef b():\n\tif x:\n\t\treturn 2\n", ""},
		"below an anchor":         {"a\nb\n", "@@ a\n+new", "a\nnew\nb\n", ""},
		"no final line end":       {"a", "@@\n+b", "a\nb", ""},
		"an empty file":           {"", "+a", "a\n", ""},
		"every line goes":         {"  a\n", "-a", "", ""},
		"whole lines only":        {"subtotal\n", "-total\n+sum", "", "hunk 1 keeps and removes were not found"},
		"two places":              {twins, "-\treturn 1\n+\treturn 2", "", "hunk 1 fits 2 places, at lines 2, 4"},
		"above its anchor":        {"a\nx\nb\ny\n", "@@ b\n-x\n+z", "", "fits only above"},
		"an insertion's anchor":   {"a\n", "@@ b\n+c", "", "after @@ that was not found"},
		"the same lines, changed": {"a\n", "@@\n-a\n+1\n@@\n-a\n+2", "", "hunk 2 changes the same lines as hunk 1"},
	} {
		sections, err := patch.Parse(envelope("*** Update File: f\n" + c.hunks))
		if err != nil {
			t.Fatal(name, err)
		}
		got, _, err := patch.Apply(t.Context(), c.text, sections[0].Hunks)
		if got != c.want || (err != nil) != (c.fault != "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

// Whatever applies gains and loses just as many lines as its hunks say.
func FuzzPatch(f *testing.F) {
	f.Add(envelope(everyKind), "class A\ndef f\nx\n\ny\n*** End Patch")
	f.Add(envelope("*** Update File: f\n@@ a\n+b\n@@\n   c\n-d\n+ “e”\n@@\n-a"), "a\n\tc\nd\n")
	f.Fuzz(func(t *testing.T, input, text string) {
		sections, _ := patch.Parse(input)
		text = strings.ToValidUTF8(text, "?") + "\n"
		for _, section := range slices.DeleteFunc(sections, func(s patch.Section) bool { return s.Operation != patch.Update }) {
			want := strings.Count(text, "\n")
			for _, hunk := range section.Hunks {
				want += strings.Count(hunk.New, "\n") - strings.Count(hunk.Old, "\n")
			}
			if got, _, err := patch.Apply(t.Context(), text, section.Hunks); err == nil && strings.Count(got, "\n") != want {
				t.Fatalf("got %q, want %d lines", got, want)
			}
		}
	})
}
