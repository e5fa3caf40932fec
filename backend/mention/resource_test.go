package mention

import (
	"strings"
	"testing"
)

func TestWhereAResourceEnds(t *testing.T) {
	for text, want := range map[string]string{
		"see @github:issue://123, then @db:file:///a/b.md.": "github issue://123|db file:///a/b.md",
		"(@w:https://x.org/Go_(game)?a=1&b=2#c)":            "w https://x.org/Go_(game)?a=1&b=2#c",
		"(@w:wiki://Go_(game)). @w:urn:isbn:1!":             "w wiki://Go_(game)|w urn:isbn:1",
		`@"my docs:note://a b." @d:t://{id}`:                "my docs note://a b.|d t://{id}",
		"解释@d:n://a的内容，再看@文档:file:///说明.md。":                "d n://a|文档 file:///说明.md",
		"@a.go:10:5 @todo:later @C:/a:b @a:b: me@d:n://a":   "",
		"`@d:n://a` @odd:file:name":                         "",
	} {
		var got []string
		for _, ref := range Parse(text, func(path string) bool { return path == "odd:file:name" }) {
			if ref.Server == "" {
				continue
			}
			got = append(got, ref.Server+" "+ref.URI)
			if piece := ResourcePiece(ref.Server, ref.URI); piece != ref.Written {
				t.Errorf("%q is offered as %q", ref.Written, piece)
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q mentions %q, want %q", text, got, want)
		}
	}
}
