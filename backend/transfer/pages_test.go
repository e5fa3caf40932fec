package transfer_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"transom/backend/event"
	"transom/backend/transfer"
)

func TestTextStaysTextInBothPages(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil)
	hostile := []string{
		"<script>alert(1)</script>", "a <iframe src=//evil.test> b", "</details></pre></summary><form>", "<!-- open", "````\n<script>", "~~~\nopen",
		"![x](http://evil.test/x.png)", "[x](javascript:alert(1))", "[x](JaVa&#83;cript:alert(1))", "<javascript:alert(1)>", "[x]: data:text/html,x\n\n[x]",
		"\x1b[31mred\x1b]0;title\a\u202e", "x\r<script>", "\t<script>\n\n\t<script>", "\\<script>\\\\<script>", "<div>\n\\<script>\n![x](//evil.test/x)", "| a |\n|---|\n| `|<script>` |",
	}
	for i, text := range hostile {
		id := strings.Repeat("c", i+1)
		m.record(
			event.UserMessage{Text: text}, event.CommandRan{Command: text, Output: text}, event.ModelNoticed{Text: text},
			event.AssistantMessage{Text: text, Reasoning: text, Calls: []event.ToolCall{{ID: id, Name: text, Arguments: text}}},
			event.ToolResult{CallID: id, Outcome: event.Outcome(text), Content: text, Display: event.Display{Summary: text, Diff: &event.Diff{Path: text, Unified: text}}},
			event.HistoryArchived{Detailed: text},
		)
	}
	m.record(event.AssistantMessage{Text: "**Still** a `Vec<T>`, a List<T> and a [link](https://example.test/a)."})
	m.Must(m.db.RenameSession(m.session, "</title><script>"))

	page, _ := m.export(transfer.HTML)
	markdown, _ := m.export(transfer.Markdown)
	var viewed bytes.Buffer
	m.Must(goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(markdown), &viewed))
	harmless := strings.Fields("html head meta title style body main header h1 h2 p span div details summary pre code a strong em blockquote table thead tbody tr th td")
	for _, shown := range []string{page, viewed.String()} {
		for _, tag := range regexp.MustCompile(`<([a-zA-Z]\w*|!--)`).FindAllStringSubmatch(shown, -1) {
			if !slices.Contains(harmless, tag[1]) {
				t.Errorf("the page has a tag %s", tag[0])
			}
		}
		equal(t, strings.Count(shown, "href="), 1)
		equal(t, strings.Count(shown, "<details"), 4*len(hostile))
		equal(t, strings.Count(shown, "</details>"), 4*len(hostile))
		lacks(t, shown, "\x1b", "\a", "\u202e", "[31m")
		contains(t, shown, "&lt;script&gt;alert(1)", "<strong>Still</strong> a <code>Vec&lt;T&gt;</code>, a List&lt;T&gt;", `href="https://example.test/a"`)
	}
}

func TestPagesTellTheWholeSession(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil)
	m.take(fixture(t, "claude.jsonl"))
	wrong := m.record(event.UserMessage{Text: "A wrong turn"})
	m.record(event.Rewound{Step: 5, From: wrong[0].ID, Conversation: true})
	page, _ := m.export(transfer.HTML)
	markdown, _ := m.export(transfer.Markdown)
	for _, shown := range []string{page, markdown} {
		contains(t, shown, "Round the totals", "2025-03-04 09:00 UTC", "data:image/png;base64,", "<summary>Reasoning</summary>", "Run go test ./... — failed",
			"Edit cart.go (+1 −1)", "History was compressed", "the total is rounded", "You rewound the conversation to before step 5")
		_, rewound, _ := strings.Cut(shown, "no longer in the conversation")
		rewound, _, _ = strings.Cut(rewound, "</details>")
		contains(t, rewound, "A wrong turn")
	}
	contains(t, page, `<span class="added">+return round(sum * 100)</span>`, `<td align="right">29</td>`)
	contains(t, markdown, "```diff\n@@ -1,1 +1,1 @@\n-return int(")
}
