package mention

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWhatATextMentions(t *testing.T) {
	there := []string{"a.go", "src", "src/", "my notes.md", `say "hi".txt`, "app/[id]/page.tsx", "文档.md", "example.com", "//host/share"}
	for text, want := range map[string]string{
		"explain @a.go":                           "a.go",
		"@a.go, (@src/) and @a.go's. @src?":       "a.go|src/|src",
		"@a.go:10-20. @a.go:7: @a.go:9–3 @a.go:0": "a.go 10-20|a.go 7-7|a.go 3-9|a.go 1-1",
		`@"my notes.md":2-3 @"say ""hi"".txt"`:    `my notes.md 2-3|say "hi".txt`,
		"@app/[id]/page.tsx!":                     "app/[id]/page.tsx",
		"解释@a.go的作用，再看@文档.md。":                    "a.go|文档.md",
		"me@example.com иван@example.com x.@a.go": "",
		"@Override @types/node @ @. @/ @\xff":     "",
		"`@a.go` and\r\n```py\r\n@src\r\n```\r\n": "",
		"```\n@src\n```\n@a.go\n```\n@src":        "a.go",
		`@a.go.bak, @gone/ @"//host/share"`:       "?a.go.bak|?gone/|?//host/share",
		Token("out [1] @a.go", "0123abcd") + ".":  "#0123abcd",
	} {
		var got []string
		for _, ref := range Parse(text, func(path string) bool { return slices.Contains(there, path) }) {
			if !strings.Contains(text, ref.Written) {
				t.Errorf("%q is not in %q", ref.Written, text)
			}
			switch {
			case ref.ID != "":
				got = append(got, "#"+ref.ID)
			case ref.Missing:
				got = append(got, "?"+ref.Path)
			case ref.First > 0:
				got = append(got, fmt.Sprintf("%s %d-%d", ref.Path, ref.First, ref.Last))
			default:
				got = append(got, ref.Path)
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q mentions %q, want %q", text, got, want)
		}
	}
}

func TestOtherTextKeepsBothEnds(t *testing.T) {
	cut := Excerpt{Label: "Terminal", Text: "$ make\r\n" + strings.Repeat("語", 5000) + "\r\nFAIL\r\n"}.Mention(2000)
	if !cut.Cut || len(cut.Content) > 2100 || !strings.HasPrefix(cut.Content, "$ make\n語") || !strings.HasSuffix(cut.Content, "語\nFAIL") || strings.ContainsRune(cut.Content, '\uFFFD') {
		t.Errorf("got %q", cut.Content)
	}
}
