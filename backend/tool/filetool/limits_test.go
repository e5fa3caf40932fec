package filetool_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"transom/backend/tool"
)

var continuation = regexp.MustCompile(`Continue with offset (\d+)(?: and column (\d+))?\.\]$`)

// pageThrough follows file_read's own advice to the end, and returns the text that it showed.
func (b bench) pageThrough(a args) string {
	b.t.Helper()
	var text strings.Builder
	for {
		got := b.call("file_read", a).Content
		if len(got) > b.session.Limits().ResultBytes || !utf8.ValidString(got) {
			b.t.Fatalf("%v gave %d bytes", a, len(got))
		}
		for line := range strings.SplitSeq(got, "\n") {
			if _, shown, numbered := strings.Cut(line, "\t"); numbered {
				text.WriteString(strings.TrimSuffix(shown+"\n", "… [line cut]\n"))
			}
		}
		next := continuation.FindStringSubmatch(got)
		if next == nil {
			return text.String()
		}
		a["offset"], _ = strconv.Atoi(next[1])
		a["column"], _ = strconv.Atoi(next[2])
	}
}

func TestALongLineCanBeReadInFull(t *testing.T) {
	var long strings.Builder
	for i := range 40_000 {
		fmt.Fprint(&long, i, "語é")
	}
	text := "first\n" + long.String() + "\nlast\n"
	filler := strings.Repeat(strings.Repeat("x", 1<<20)+"\n", 10)
	b := newBench(t, map[string]string{"small": text, "large": filler + text, "bom": "\uFEFF" + long.String() + filler})
	for path, offset := range map[string]int{"small": 1, "large": 11} {
		if got := b.pageThrough(args{"path": path, "offset": offset, "limit": 1}); got != text {
			t.Errorf("%s: got %d of %d bytes", path, len(got), len(text))
		}
		b.refuses("file_read", args{"path": path, "offset": offset + 1, "column": 900_000}, "column 900000 is past the end")
		b.refuses("file_read", args{"path": path, "offset": 99, "column": 900_000}, "offset 99 is past the end")
	}
	inCharacter := strings.Index(long.String(), "語é39000") + 2
	if got := b.call("file_read", args{"path": "bom", "column": inCharacter}).Content; !strings.HasPrefix(got, "1\t語é39000") {
		t.Errorf("got %.40q", got)
	}
}

func TestASpilledResultCanBePaged(t *testing.T) {
	b := newBench(t, nil)
	b.session.Allowed = tool.Limits{ResultBytes: 5000, SpillDir: b.Abs("../spill")}
	path := regexp.MustCompile(` is in (.+) \(page`).FindStringSubmatch(tool.Fit(b.session.Allowed, "\x00\xff\n"+lines(3000)))[1]
	if got := b.pageThrough(args{"path": path}); got != "␀\uFFFD\n"+lines(3000) {
		t.Errorf("got %.100q", got)
	}
}

func TestResultsFitTheLimit(t *testing.T) {
	wide := strings.Repeat("語", 130)
	files := map[string]string{}
	var text strings.Builder
	var edits []args
	for i := range 200 {
		files[fmt.Sprint("dir/", strings.Repeat("n", 100), i)] = ""
		fmt.Fprintf(&text, "<%d> %s\n", i, wide)
		edits = append(edits, args{"search": fmt.Sprintf("<%d>", i), "replace": "[]", "all": true})
	}
	for _, limit := range []int{5000, 12_345} {
		files["f"] = text.String()
		b := newBench(t, files)
		b.session.Allowed = tool.Limits{ResultBytes: limit, PatchEcho: "full"}
		for _, test := range []struct {
			tool string
			args args
			note string
		}{
			{"file_read", args{"path": "f"}, "Continue with offset"},
			{"search", args{"pattern": "語"}, "The output was cut"},
			{"dir_list", args{"path": "dir"}, "more entries"},
			{"file_patch", args{"path": "f", "search": strings.Split(text.String(), "<40>")[0] + "other", "replace": ""}, "closest lines"},
			{"file_patch", args{"path": "f", "edits": edits}, "More was changed"},
		} {
			result, err := b.session.Call(t.Context(), b.tools[test.tool], test.args)
			if got := fmt.Sprint(result.Content, err); len(got) > limit || len(got) < limit/2 || !strings.Contains(got, test.note) {
				t.Errorf("%s gave %d of %d bytes: %.200s", test.tool, len(got), limit, got)
			}
		}
	}
}

func TestPatchEcho(t *testing.T) {
	for _, test := range []struct {
		echo, path string
		lines      int
		whole      bool
	}{
		{"", "f", 100, true}, {"auto", "f", 100, true}, {"auto", "f", 300, false}, {"hunk", "f", 100, false},
		{"full", "f", 3000, true}, {"full", "f", 4000, false}, {"full", ".env", 100, false}, {"full", "home/f", 100, false},
	} {
		b := newBench(t, map[string]string{test.path: lines(test.lines)})
		b.session.Allowed.PatchEcho = test.echo
		got := b.call("file_patch", args{"path": test.path, "search": "line 50;", "replace": "new"}).Content
		if want := map[bool]int{true: test.lines, false: 7}[test.whole]; strings.Count(got, "\t") != want || !strings.Contains(got, "\n50\tnew\n") {
			t.Errorf("%+v: got %d lines", test, strings.Count(got, "\t"))
		}
	}
}

func TestSearchLeavesOutTransomsOwnData(t *testing.T) {
	b := newBench(t, map[string]string{"home/secrets.json": "key", "home/spill/a.txt": "key", "main.go": "key"})
	b.says("search", args{"pattern": "key"}, "main.go\n1:key\n[Skipped 2 files that you may not read.]", "Searched for “key”: 1 match in 1 file")
	b.says("search", args{"pattern": "key", "path": "home/spill"}, "home/spill/a.txt\n1:key", "Searched for “key” in home/spill: 1 match in 1 file")
}
