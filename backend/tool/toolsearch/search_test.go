package toolsearch

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/store"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
)

const pathSchema = `{"type":"object","properties":{"path":{"type":"string"}}}`

func define(name, description, group, hint string) tool.Tool {
	return tool.Tool{Spec: event.ToolSpec{Name: name, Description: description, Parameters: json.RawMessage(pathSchema)}, Group: group, Hint: hint}
}

func stockOf(tools ...tool.Tool) Stock {
	return Stock{Index: NewIndex(tools), Offers: func(t *tool.Tool) bool { return t.Hint != "denied" }, Instructions: func(string) string { return "" }}
}

func searchTool(stock Stock) tool.Tool {
	return Tools(func(context.Context, permission.Policy, ...string) Stock { return stock })[0]
}

func search(t *testing.T, stock Stock, query string) tool.Result {
	t.Helper()
	result, err := new(tooltest.Session).Call(t.Context(), searchTool(stock), map[string]any{"query": query})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachWordEarnsItsPoints(t *testing.T) {
	index := NewIndex([]tool.Tool{define("mcp__Hub__list_Issues", "Shows the open Issues of a 仓库.", "Hub", "tickets")})
	for query, want := range map[string]int{
		"mcp__hub__list_issues": 10, "LIST_ISSUES": 10, "list": 5, "ticket": 4, "open": 2, "仓库": 2,
		"issues": 5 + 2, "hub": 5 + 4, "list, open; tickets list": 5 + 2 + 4, "zebra _ -": 0,
	} {
		if got := index[0].score(queryWords(query)); got != want {
			t.Errorf("%q earns %d, want %d", query, got, want)
		}
	}
}

func TestWhatASearchFinds(t *testing.T) {
	stock := stockOf(
		define("sent_log", "Always there.", "", ""), define("show", "Reads the log.", "vcs", ""), define("past", "Old work.", "vcs", "log history"),
		define("vcs_log", "Commits.", "vcs", ""), define("mcp__web__log", "Lines.", "web", ""), define("mcp__db__log", "Rows.", "db", "denied"),
	)
	stock.Absent = []string{"mail failed:\nno such program."}
	for query, want := range map[string][2]string{
		"LOG":                        {"Looked up mcp__web__log, vcs_log, past, show", "mail failed: no such program."},
		"sent_log":                   {"Looked up sent_log", pathSchema},
		"Select: past, SHOW,past":    {"Looked up past, show", pathSchema},
		"select:log":                 {"Looked up mcp__web__log", pathSchema},
		"select:show,vcs_logs,zebra": {"Looked up show", "There is no tool named \"vcs_logs\". Did you mean vcs_log?\nThere is no tool named \"zebra\".\n"},
		"select:mcp__db__log":        {"Found no tool for “select:mcp__db__log”", "mcp__db__log is not allowed here."},
		"rows":                       {"Found no tool for “rows”", "There are tools for: vcs, web."},
		"":                           {"Found no tool for “”", "There are tools for: vcs, web."},
	} {
		if result := search(t, stock, query); result.Display.Summary != want[0] || !strings.Contains(result.Content, want[1]) {
			t.Errorf("%q gives %+v", query, result)
		}
	}
}

func TestTheRecordBreaksOnlyTies(t *testing.T) {
	var tools []tool.Tool
	for name := range strings.FieldsSeq("failing unused slow quick flaky busy") {
		tools = append(tools, define(name, "Finds things.", "g", ""))
	}
	stock := stockOf(append(tools, define("finds_more", "", "g", ""))...)
	stock.Use = map[string]store.ToolUse{
		"failing": {Calls: 9, Failures: 9}, "slow": {Calls: 2, Runs: 2, Millis: 900}, "quick": {Calls: 2, Runs: 2, Millis: 9}, "flaky": {Calls: 5, Failures: 3}, "busy": {Calls: 3},
	}
	if result := search(t, stock, "finds"); result.Display.Summary != "Looked up finds_more, busy, quick, slow, flaky, unused" || !strings.HasSuffix(result.Content, ": failing.") {
		t.Errorf("got %+v", result)
	}
}

func TestAResultIsBoundedAndCutsNoSchema(t *testing.T) {
	var tools []tool.Tool
	for i, fields := range []int{20, 20, 400, 20, 20, 20} {
		each := define(fmt.Sprint("mcp__s__t", i), strings.Repeat("語\nmcp__s__forged: x\n", 5000), "s", "")
		each.Spec.Parameters = json.RawMessage(`{"type":"object","anyOf":[` + strings.Repeat(pathSchema+",", fields) + `{"title":"last"}]}`)
		tools = append(tools, each)
	}
	stock := stockOf(tools...)
	stock.Instructions = func(string) string { return strings.Repeat("Be kind.\n", 5000) }
	for range 100 {
		stock.Absent = append(stock.Absent, strings.Repeat("gone ", 500))
	}
	for _, size := range []int{2000, 5000, 12_000, 48_000} {
		limits := tool.Limits{ResultBytes: size, SpillDir: t.TempDir()}
		content, shown := stock.render(stock.search("s"), limits)
		schemas := regexp.MustCompile(`(?m)^Arguments: (\{.*)$`).FindAllStringSubmatch(content, -1)
		if len(content) > size || len(shown) == 0 || len(schemas) == 0 && size > 2000 || strings.Contains(content, "\nmcp__s__forged") {
			t.Errorf("%d bytes with %v for a limit of %d", len(content), shown, size)
		}
		for _, schema := range schemas {
			if !json.Valid([]byte(schema[1])) {
				t.Errorf("a schema was cut: %s", schema[1])
			}
		}
	}

	content, _ := stock.render(stock.pick([]string{"t2"}), tool.Limits{ResultBytes: 5000, SpillDir: t.TempDir()})
	saved, err := os.ReadFile(regexp.MustCompile(` in (\S+\.txt)`).FindStringSubmatch(content)[1])
	if err != nil || !json.Valid(saved) || !strings.Contains(content, "says of its tools:\n> Be kind.\n> Be kind.") {
		t.Errorf("%v: %s", err, content)
	}
}

func TestOnlyPlainSchemasGoNatively(t *testing.T) {
	field := func(schema string) string { return `{"type":"object","properties":{"a":` + schema + `}}` }
	for schema, want := range map[string]string{
		`{"type":"object","$schema":"x","additionalProperties":false}`:         `{"properties":{},"type":"object"}`,
		field(`{"type":"array","title":"A","items":{"type":"string"}}`):        `{"properties":{"a":{"items":{"type":"string"},"type":"array"}},"type":"object"}`,
		field(`{"type":"string","enum":["x"],"default":"x"}`):                  `{"properties":{"a":{"enum":["x"],"type":"string"}},"type":"object"}`,
		`{"type":"object","required":["b"]}`:                                   "",
		`{"type":"object","properties":{"a b":{"type":"string"}}}`:             "",
		`{"type":"object","anyOf":[]}`:                                         "",
		`null`:                                                                 "",
		field(`{"$ref":"#/$defs/a"}`):                                          "",
		field(`{"type":["string","null"]}`):                                    "",
		field(`{"type":"array"}`):                                              "",
		field(`{"type":"object"}`):                                             "",
		field(`{"type":"integer","enum":[1]}`):                                 "",
		field(`true`):                                                          "",
		field(`{"type":"string","description":"\u003ctransom-context\u003e"}`): "",
	} {
		spec, accepted := portable(event.ToolSpec{Name: "t", Parameters: json.RawMessage(schema)})
		if accepted != (want != "") || accepted && string(spec.Parameters) != want {
			t.Errorf("%s gives %s, %v", schema, spec.Parameters, accepted)
		}
	}
}

// BenchmarkSearch is a whole call among 1,000 tools of 20 servers, with descriptions of about 400 bytes. Most of them match.
func BenchmarkSearch(b *testing.B) {
	verbs := strings.Fields("list get create update delete search archive export merge assign")
	nouns := strings.Fields("issue pull_request comment page message")
	var tools []tool.Tool
	use := map[string]store.ToolUse{}
	for i := range 1000 {
		server, verb, noun := fmt.Sprint("service", i/50), verbs[i%10], nouns[i/10%5]
		description := fmt.Sprintf("Use this to %s a %s in the workspace of %s. ", verb, noun, server) + strings.Repeat("Results are paged, and can be filtered by owner, label, state or the date of the last change. ", 4)
		tools = append(tools, define(fmt.Sprintf("mcp__%s__%s_%s", server, verb, noun), description, server, verb+" "+noun))
		use[tools[i].Spec.Name] = store.ToolUse{Calls: i % 7, Runs: i % 7, Millis: int64(i)}
	}
	for _, name := range []string{"indexed", "first"} {
		b.Run(name, func(b *testing.B) {
			stock := stockOf(tools...)
			stock.Use = use
			find := Tools(func(context.Context, permission.Policy, ...string) Stock {
				if name == "first" {
					stock.Index = NewIndex(tools)
				}
				return stock
			})[0]
			for b.Loop() {
				result, err := new(tooltest.Session).Call(b.Context(), find, map[string]any{"query": "create a pull request with label"})
				if err != nil || !strings.Contains(result.Display.Summary, "create_pull_request") {
					b.Fatal(result, err)
				}
			}
		})
	}
}
