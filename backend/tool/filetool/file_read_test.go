package filetool_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestRead(t *testing.T) {
	b := newBench(t, map[string]string{
		"src/cart.go": "\uFEFFa\r\n\r\nc", "empty": "", "text.png": "words\n", "a b/cafe\u0301 語": "x",
		"logo.txt": "\x89PNG\r\n\x1a\n\x00\x00corrupt", "blob": "\x00\x01\x02",
	})
	for range 2 {
		b.says("file_read", args{"path": "src/cart.go"}, "1\ta\n2\t\n3\tc", "Read src/cart.go, lines 1–3")
	}
	b.says("file_read", args{"path": "src/cart.go", "offset": 2, "limit": 1}, "2\t\n[Showing line 2 of 3. Continue with offset 3.]", "Read src/cart.go, line 2")
	b.says("file_read", args{"path": "empty"}, "[The file is empty.]", "Read empty, which is empty")
	b.says("file_read", args{"path": "text.png"}, "1\twords", "Read text.png, line 1")
	b.says("file_read", args{"path": "a b/caf\u00e9 語"}, "1\tx", "Read a b/cafe\u0301 語, line 1")
	b.says("file_read", args{"path": "logo.txt"}, "[logo.txt is an image (image/png, 17 B).]", "Looked at logo.txt, an image (image/png, 17 B)")
	b.says("file_read", args{"path": "blob"}, "[blob is a binary file (3 B). Only text can be shown; a shell command may tell more.]", "Looked at blob, a binary file (3 B)")
	b.refuses("file_read", args{"path": "src/cart.go", "offset": 4}, "which has 3 lines")
	b.refuses("file_read", args{"path": "empty", "offset": -1}, "cannot be negative")
	b.refuses("file_read", args{"path": "src"}, "use dir_list")
	b.refuses("file_read", args{"path": ""}, "the path is empty")
	b.refuses("file_read", args{"path": "nothing-like-it"}, "use search with a glob")
	for _, wrong := range []string{"cart.go", "src/Cart.go", "src/crat.go", "src/cart.ts"} {
		b.refuses("file_read", args{"path": wrong}, "does not exist. Did you mean src/cart.go?")
	}
}

func TestReadIsBounded(t *testing.T) {
	b := newBench(t, map[string]string{
		"line": strings.Repeat("語", 5<<20/3), "many": strings.Repeat("x\n", 5000), "wide": strings.Repeat(strings.Repeat("語", 300)+"\n", 500),
		"log": strings.Repeat("an entry\r\n", 30_000),
	})
	b.Must(os.Truncate(b.Abs("log"), 1<<30))
	for _, test := range []struct {
		args   args
		ending string
	}{
		{args{"path": "line"}, "語… [line cut]\n[To see more of a cut line, read it alone with limit 1.]"},
		{args{"path": "line", "limit": 1}, "語… [line cut]\n[The line goes on. Continue with offset 1 and column 47668.]"},
		{args{"path": "many"}, "2000\tx\n[Showing lines 1–2000 of 5000. Continue with offset 2001.]"},
		{args{"path": "wide"}, "語\n[Showing lines 1–52 of 500. Continue with offset 53.]"},
		{args{"path": "log", "offset": 9000, "limit": 2}, "9001\tan entry\n[Showing lines 9000–9001 of a 1.0 GB file. Continue with offset 9002.]"},
	} {
		got := b.call("file_read", test.args).Content
		if len(got) > 50<<10 || !utf8.ValidString(got) || !strings.HasSuffix(got, test.ending) {
			t.Errorf("%v gave %d bytes that end in %q", test.args, len(got), got[max(0, len(got)-120):])
		}
	}
	b.refuses("file_patch", args{"path": "log", "search": "a", "replace": "b"}, "over the limit of 10 MB")
}
