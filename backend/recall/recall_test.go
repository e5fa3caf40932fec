//go:build sqlite_fts5

package recall

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"transom/backend/event"
)

func TestSpec(t *testing.T) {
	recall := Tool(nil)
	if spec, _ := json.Marshal(recall.Spec); len(spec) >= 600 || !recall.ReadOnly {
		t.Errorf("%d bytes: %s", len(spec), spec)
	}
}

func TestEverythingIsFoundAndReturnedWhole(t *testing.T) {
	p := newPast(t)
	calls := []event.ToolCall{
		{ID: "a", Name: "file_write", Arguments: `{"path":"a.go","content":"x\n\t\"delta\" <\\>\n"}`},
		{ID: "b", Name: "file_patch", Arguments: `{"edits":[{"search":"y\nz","all":true}]}`},
		{ID: "c", Name: "shell", Arguments: `{"broken`},
	}
	for _, test := range []struct {
		payload           event.Payload
		query, what, text string
	}{
		{event.UserMessage{Text: " alpha\r\n"}, "alpha", "step 1, the user's message", " alpha\r\n"},
		{event.AssistantMessage{Step: 1, Text: "Now.", Calls: calls}, "delta", "step 1, the agent's reply (file_write, file_patch, shell)",
			"Now.\n\n[Call of file_write]\n<path>a.go</path>\n<content>x\n\t\"delta\" <\\>\n</content>\n\n" +
				"[Call of file_patch]\n<edits><item><search>y\nz</search>\n<all>true</all></item></edits>\n\n[Call of shell]\n{\"broken"},
		{event.PermissionDecided{Note: "bravo"}, "bravo", "step 1, the user's note on a call", "bravo"},
		{event.QuestionAnswered{Answer: "charlie"}, "charlie", "step 1, the user's answer", "charlie"},
		{event.ToolResult{CallID: "a", Content: "echo", Display: event.Display{Summary: "Ran it"}}, "echo", "step 1, result (Ran it)", "echo"},
		{event.NotebookUpdated{Content: "foxtrot"}, "foxtrot", "step 1, the notebook", "foxtrot"},
		{event.TaskEnded{Summary: "golf"}, "golf", "step 1, the end of a task", "golf"},
		{event.HistoryArchived{Detailed: "hotel", Brief: "h", Files: []event.Snapshot{{Path: "b.go", Text: "india"}}}, "hotel india",
			"step 1, an archive's summary and snapshots", "hotel\n\n[In brief]\nh\n\n[Snapshot of b.go]\nindia"},
		{event.UserMessage{Text: "juliet"}, "juliet", "step 2, the user's message", "juliet"},
	} {
		id := p.add(test.payload)
		if got := p.recall(args{"query": test.query}); !strings.HasPrefix(got, fmt.Sprintf("id %d, %s:\n", id, test.what)) {
			t.Errorf("%s: got %s", test.query, got)
		}
		for _, given := range []any{id, fmt.Sprint(id)} {
			if got := p.recall(args{"id": given}); got != test.text {
				t.Errorf("got %q, want %q", got, test.text)
			}
		}
	}
}

func TestQueries(t *testing.T) {
	p := newPast(t)
	padding := strings.Repeat("filler, ", 200)
	for text, queries := range map[string][]string{
		"用户说不要修改数据库模式":                  {"库", "数据", "修改数据库", "用户 模式"},
		"設定ファイルをサーバーで読むがよい":             {"ファイル", "サーバー", "ｻｰﾊﾞｰ", norm.NFD.String("むが")},
		"데이터베이스를 바꾸지":                   {"데이터", norm.NFD.String("베이스")},
		"func parseHTTPHeader(":         {"parseHTTPHeader", "parsehttpheader", "HTTP", "header", "httpHeader", "parse_http_header", "parseHT", "parseHTTPHeader()"},
		"MAX_RETRY_COUNT = 5":           {"max_retry_count", "retry", "retry_cou", "maxRetryCount"},
		"src/cart-utils/total.test.ts":  {"src/cart-utils/total.test.ts", "total.test", `cart-utils\total`, "tot"},
		"Crème brûlée, Größe, ПРИВЕТ":   {"creme BRULEE", norm.NFD.String("brûlée"), "grösse", "привет"},
		`say "this" AND NOT (that*) ^x`: {`"this`, "AND", "NOT (", "that*", "^x", "say: {this}"},
		"a => b 🙂":                      {"=>", "🙂"},
	} {
		id := p.add(event.UserMessage{Text: padding + text + " " + padding})
		for _, query := range queries {
			if got := p.recall(args{"query": query}); !strings.HasPrefix(got, fmt.Sprintf("id %d,", id)) || !strings.Contains(got, text) {
				t.Errorf("%s: got %s", query, got)
			}
		}
	}
	for query, want := range map[string]string{"what was the retry limit": "MAX_RETRY", "数据库迁移": "修改数据库"} {
		if got := p.recall(args{"query": query}); !strings.HasPrefix(got, partialNote) || !strings.Contains(got, want) {
			t.Errorf("%s: got %s", query, got)
		}
	}
	if got := p.recall(args{"query": "据数"}); got != noMatches {
		t.Errorf("got %s", got)
	}
}

func TestAnyTextFindsItself(t *testing.T) {
	p, random := newPast(t), rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("\"|*|(|)|:|-|^| |NEAR|OR|a|B|é|\u0301|語|ｶ|ﾞ|\x00|_|1|ǅ|ﷺ|ͺ|'|{", "|")
	for range 150 {
		picked := []string{pieces[random.IntN(7)]}
		for range random.IntN(6) {
			picked = append(picked, pieces[random.IntN(len(pieces))])
		}
		text := strings.Join(picked, "")
		p = p.fork(0)
		id := p.add(event.UserMessage{Text: text})
		if got := p.recall(args{"query": text}); !strings.HasPrefix(got, fmt.Sprintf("id %d,", id)) || !utf8.ValidString(got) {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestAForkSharesOnlyItsPast(t *testing.T) {
	origin := newPast(t)
	shared := origin.add(event.UserMessage{Text: "needle shared"})
	later := origin.add(event.UserMessage{Text: "needle later"})
	stranger := origin.fork(0)
	foreign := stranger.add(event.UserMessage{Text: "needle foreign"})
	fork := origin.fork(shared)
	own := fork.add(event.UserMessage{Text: "needle own"})
	for range 2 {
		for p, want := range map[*past][]string{fork: {"shared", "own"}, origin: {"shared", "later"}, stranger: {"foreign"}} {
			got := p.recall(args{"query": "needle"})
			for id, name := range map[int64]string{shared: "shared", later: "later", foreign: "foreign", own: "own"} {
				visible := strings.Contains(strings.Join(want, " "), name)
				if strings.Contains(got, name) != visible || (p.recall(args{"id": id}) == "needle "+name) != visible {
					t.Errorf("want only %v, got %s", want, got)
				}
			}
		}
	}
}

func TestItsOwnCallsAndResultsAreNotHits(t *testing.T) {
	p := newPast(t)
	id := p.add(
		event.AssistantMessage{Calls: []event.ToolCall{{ID: "a", Name: toolName, Arguments: `{"query":"needle"}`}, {ID: "b", Name: "shell"}}},
		event.ToolStarted{CallID: "a"}, event.ToolResult{CallID: "a", Content: "needle"}, event.ToolResult{CallID: "b", Content: "a needle"})
	if got := p.recall(args{"query": "needle"}); !strings.HasPrefix(got, fmt.Sprintf("id %d,", id)) || strings.Count(got, ", step ") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestTheBestComeFirstWithinTheLimit(t *testing.T) {
	p := newPast(t)
	best := p.add(event.UserMessage{Text: "needle"})
	for range 30 {
		p.add(event.UserMessage{Text: strings.Repeat("語", 200) + "needles" + strings.Repeat("語", 200)})
	}
	for _, p.Allowed.ResultBytes = range []int{2000, 48_000} {
		got := p.recall(args{"query": "needle"})
		if !strings.HasPrefix(got, fmt.Sprintf("id %d,", best)) || !strings.HasSuffix(got, moreNote) || len(got) > min(p.Allowed.ResultBytes, 5000) || !utf8.ValidString(got) {
			t.Errorf("got %s", got)
		}
	}
}

func TestBadCalls(t *testing.T) {
	p := newPast(t)
	for want, a := range map[string]args{
		"give a query": {"query": " "}, "nothing to recall with id 99": {"id": 99}, "nothing to recall with id 1": {"id": 1},
		"over 1000 bytes": {"query": strings.Repeat("a", 1001)}, "integer": {"id": "latest"},
	} {
		if got := p.recall(a); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
	}
}

func BenchmarkSearchOfAThousandSteps(b *testing.B) {
	p := newPast(b)
	for step := range 1000 {
		var text strings.Builder
		for line := range 150 {
			fmt.Fprintf(&text, "%d\t\ttotal += priceOf(item%d, cart.Lines[i]) // per line\n", line, step+line)
		}
		p.add(event.RequestSent{Step: step}, event.AssistantMessage{Step: step}, event.ToolStarted{}, event.ToolResult{Content: text.String()})
	}
	started := time.Now()
	p.recall(args{"query": "total"})
	first := time.Since(started)
	for b.Loop() {
		p.recall(args{"query": "priceOf item500"})
	}
	b.ReportMetric(float64(first.Milliseconds()), "ms-to-index")
}
