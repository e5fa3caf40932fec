package filetool_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSearch(t *testing.T) {
	b := newBench(t, map[string]string{"a.go": "Total\n1\n2\n3\nTotal\nTotal\n4\n5\n", "b/c.go": "x\nTotal()\n"})
	b.says("search", args{"pattern": "Total"}, "a.go\n1:Total\n5:Total\n6:Total\n\nb/c.go\n2:Total()", "Searched for “Total”: 4 matches in 2 files")
	b.says("search", args{"pattern": "Total", "path": "a.go", "context": 1}, "a.go\n1:Total\n2-1\n--\n4-3\n5:Total\n6:Total\n7-4", "Searched for “Total” in a.go: 3 matches in 1 file")
	b.says("search", args{"pattern": "Total", "limit": 1, "context": 1},
		"a.go\n1:Total\n2-1\n[There are more. Narrow the search, or raise limit (at most 1000).]", "Searched for “Total”: stopped at 1 match in 1 file")
	b.says("search", args{"pattern": "Total", "files_only": true}, "a.go\nb/c.go", "Searched for “Total”: 2 files")
	b.says("search", args{"glob": "c.*"}, "b/c.go", "Searched for files named “c.*”: 1 file")
	if got := b.call("search", args{"pattern": `Total\(`}).Display; got.Path != "b/c.go" || got.Line != 2 {
		t.Errorf("got %+v", got)
	}
	b.refuses("search", args{"pattern": "x", "path": "c.go"}, "Did you mean b/c.go?")
}

func TestSearchSaysWhatItSkipped(t *testing.T) {
	b := newBench(t, map[string]string{".env": "KEY=1", "id.pem": "other", "main.go": "KEY", "log": strings.Repeat("filler\n", 50_000) + "KEY\n"})
	b.Must(os.Truncate(b.Abs("log"), 11<<20))
	b.says("search", args{"pattern": "KEY"}, "main.go\n1:KEY\n[Skipped 2 files that may hold secrets.]\n[Skipped 1 file over 10 MB.]", "Searched for “KEY”: 1 match in 1 file")
	b.says("search", args{"pattern": "KEY", "path": ".env"}, ".env\n1:KEY=1", "Searched for “KEY” in .env: 1 match in 1 file")
	b.says("search", args{"pattern": "KEY", "path": "log"}, "log\n50001:KEY", "Searched for “KEY” in log: 1 match in 1 file")
}

func TestSearchIsBounded(t *testing.T) {
	padding := strings.Repeat("語", 200)
	b := newBench(t, map[string]string{"f": strings.Repeat(padding+"needle"+padding+"\n", 400)})
	got := b.call("search", args{"pattern": "needle", "limit": 5000}).Content
	if len(got) > 50<<10 || !utf8.ValidString(got) || !strings.Contains(got, "1:…語") || !strings.Contains(got, "語needle語") || !strings.Contains(got, "output was cut") {
		t.Errorf("got %d bytes: %.400s", len(got), got)
	}
}
