package knowledge

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// shop has the files that the first release wrote.
func shop(t *testing.T) *Store {
	s := newStore(t)
	must(0, os.CopyFS(s.abs(""), os.DirFS("testdata/format1")))
	return s
}

func picked(selection Selection) string {
	var picks []string
	for _, pick := range selection.Picks {
		picks = append(picks, pick.ID+": "+pick.Reason)
	}
	return strings.Join(picks, "; ")
}

func TestWhatBearsOnTheWorkIsPickedWithItsReason(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.put("rules/broken.json", "{")
	s.put("rules/zh.json", `{"text": "登录失败要记录日志", "tags": ["auth"], "status": "active"}`)
	const always = "brief: always applies; "
	for want, query := range map[string]Query{
		"brief: always applies": {Text: "Update the README with the tabs"},
		always + "cents: tag money; cart: path cart/; round-totals: path cart/total.go": {Text: "Look at cart/total.go."},
		always + "cents: tag money; cart: path cart/":                                   {Paths: []string{"cart/**/*.go"}, Except: "round-totals"},
		always + "cents: tag money":                                                     {Touched: []string{"cart/total.go"}},
		always + "sql: path *.sql":                                                      {Paths: []string{"db/migrations/1.sql"}},
		always + "round-totals: words round, totals":                                    {Text: "The total is rounded wrongly"},
		always + "price-list: named":                                                    {Text: "Cache the priceList"},
		always + "zh: words 失败, 录失, 登录":                                                 {Text: "修复登录失败"},
		"cart: path cart/":                                                              {Paths: []string{"cart/x"}, Withheld: func(abs string) bool { return strings.Contains(abs, "rules") }},
		"cents: tag money; cart: path cart/":                                            {Paths: []string{"cart/x"}, Known: s.Relevant(Query{}).Text},
	} {
		if got := picked(s.Relevant(query)); got != want {
			t.Errorf("%+v\n got %s\nwant %s", query, got, want)
		}
	}
	all := s.Relevant(Query{Search: true}).Text
	contains(t, all, "Learned: Discounts apply before tax; Totals are summed in cents.", "Decided: Round half to even")
	if strings.Contains(all, "tabs") || strings.Contains(all, "floats are fine") {
		t.Errorf("a rule that is not active is in:\n%s", all)
	}
}

func TestThePicksKeepWithinTheirBudget(t *testing.T) {
	t.Parallel()
	s := shop(t)
	for i := range 12 {
		s.put(fmt.Sprintf("rules/a%d.json", i), fmt.Sprintf(`{"text": "%s", "status": "active"}`, strings.Repeat("word ", 40)))
	}
	for _, budget := range []int{10, 300, 1500} {
		if got := s.Relevant(Query{Paths: []string{"cart/a.sql"}, MaxBytes: budget}); len(got.Text) > budget || len(got.Picks)+got.Omitted != 16 {
			t.Errorf("%d: %+v", budget, got)
		}
	}
	contains(t, s.Relevant(Query{Paths: []string{"cart/a.sql"}, MaxBytes: 1500}).Text, "[path *.sql]", "Cart (cart)", "more did not fit")
}

func TestOnlyTheUserActivatesARule(t *testing.T) {
	t.Parallel()
	s, agent := newStore(t), Agent("s1")
	rule := must(s.AddRule(agent, ProjectRule{Text: "Be brief", Status: RuleActive}))
	_, accepted := s.SetRuleStatus(agent, rule.ID, RuleActive, "")
	if rule.Status != RuleProposed || accepted == nil || s.DeleteRule(agent, rule.ID) == nil {
		t.Error(rule, accepted)
	}
	s.swap("rules/be-brief.json", `"rationale": ""`, `"rationale": "Unseen"`)
	if _, err := s.SetRuleStatus(User, rule.ID, RuleActive, rule.Revision); err == nil {
		t.Error("words that the user never saw were accepted")
	}
	must(s.SetRuleStatus(User, rule.ID, RuleRetired, ""))
	if again := must(s.AddRule(agent, ProjectRule{Text: "be  brief."})); again.ID != rule.ID || again.Status != RuleRetired {
		t.Error(again)
	}
	if again := must(s.AddRule(User, ProjectRule{Text: "Be brief"})); again.ID != rule.ID || again.Status != RuleActive {
		t.Error(again)
	}
}

func TestDocsShowTextAsTextAndSpareTheUsersFiles(t *testing.T) {
	t.Parallel()
	s := shop(t)
	must(s.SaveComponent(User, Component{Name: `end"] <b>`, Responsibility: "# <script>\n1. ![x](http://a/b)", Paths: []string{"a`b"}, DependsOn: []string{"cart", "gone"}}))
	const docs = "../../docs/project/"
	s.put(docs+"rules.md", "Mine")
	made := must(s.GenerateDocs(DocsFolder))
	if len(made.Written) != 2 || len(made.Skipped) != 1 || s.get(docs+"rules.md") != "Mine" {
		t.Error(made)
	}
	contains(t, s.get(docs+"architecture.md"), generatedMark, `c2["end#34;#93; #60;b#62;"]`, "c1 --> c3\n  c2 --> c1\n",
		"\\# &lt;script&gt;\\\n1\\. !\\[x\\](http://a/b)", "`` a`b ``", "- Uses: Cart, `gone` (unknown)", "- Used by: Cart")
	contains(t, s.get(docs+"tasks.md"), "## Round totals", "- Round in one place (1234567)", "- Discounts apply before tax")
	for _, folder := range []string{"..", ".git/x", Folder} {
		if _, err := s.GenerateDocs(folder); err == nil {
			t.Errorf("wrote to %s", folder)
		}
	}
	s.put(inTask("round-totals", "task.md"), "My notes")
	must(s.UpdateTask(User, "round-totals", func(task *Task) error { task.Tags = []string{"new"}; return nil }))
	contains(t, s.get(inTask("round-totals", "task.md")), "My notes")
}
