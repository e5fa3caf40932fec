package session

import (
	"strings"
	"testing"
)

func TestATitleIsTheFirstLineThatSaysSomething(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF\r\n## Fix   the cart\r\nand more": "Fix the cart",
		"> - **Bug:** totals are off":             "Bug: totals are off",
		"```go\nfunc main() {}\n```":              "func main() {}",
		"---\n#42 fails with --json":              "#42 fails with --json",
		"1 + 1\x00?":                              "1 + 1 ?",
		strings.Repeat("several, ", 20):           strings.Repeat("several, ", 7) + "several…",
		strings.Repeat("长", 100):                  strings.Repeat("长", 79) + "…",
	} {
		if got := TitleOf(text); got != want {
			t.Errorf("TitleOf(%q) = %q, want %q", text, got, want)
		}
	}
}
