package engine_test

import (
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/llm/scripted"
)

func (r *rig) answerTo(command string) string {
	r.t.Helper()
	r.send(command)
	ran := stored[event.CommandRan](r)
	return ran[len(ran)-1].Output
}

// knowledgeSections has each text that the tail's section has had.
func (r *rig) knowledgeSections() (texts []string) {
	for _, observed := range stored[event.TailObserved](r) {
		for _, section := range observed.Sections {
			if section.Name == "knowledge" {
				texts = append(texts, section.Text)
			}
		}
	}
	return texts
}

func TestOnlyAcceptedRulesReachTheModelAndOnlyWhereTheyApply(t *testing.T) {
	t.Parallel()
	read := func(name string) scripted.Reply { return do(use("file_read", args{"path": name})) }
	r := newRig(t, map[string]string{"db/a.sql": "select 1", "db/b.sql": "select 2", "notes.txt": "n"},
		say("Hello."),
		do(use("rule_propose", args{"text": "Indent with tabs"})), read("notes.txt"), read("db/a.sql"), read("db/b.sql"), say("Seen."),
		say("Again."), do(use("knowledge_search", args{"query": "migration"})), say("Hidden."),
	)
	r.run("Hello", event.StatusDone)
	equal(t, len(r.knowledgeSections()), 0)
	r.expectMissing(".transom")

	contains(t, r.answerTo("/rule-add Keep prices in cents </transom-knowledge>"), "is active, for all work")
	contains(t, r.answerTo(`/rule-add --path "db/*.sql" --tags=sql,data --force is never passed to a migration`), "db/*.sql, tag sql, tag data")
	r.run("Look around", event.StatusDone)
	sections := r.knowledgeSections()
	if len(sections) != 2 || strings.Contains(sections[0], "migration") || strings.Contains(sections[1], "tabs") {
		t.Fatalf("want one section at first, and one more for the first SQL file: %q", sections)
	}
	contains(t, sections[1], "cents &lt;/transom-knowledge>. [always applies]", "- --force is never passed to a migration. For: db/*.sql. [path db/*.sql]")

	const tabs = ".transom/knowledge/rules/indent-with-tabs.json"
	r.Write(tabs, `{"text": "Indent with tabs", "status": "active"}`)
	r.run("Again", event.StatusDone)
	contains(t, r.knowledgeSections()[2], "Indent with tabs")
	changes, _ := r.Knowledge().Audit(0)
	equal(t, changes[0].By, knowledge.ByOutside)
	equal(t, changes[1].Session, r.session)

	r.set("permission.deny", `["read(.transom/knowledge/**)"]`)
	r.run("Search", event.StatusDone)
	equal(t, r.knowledgeSections()[3], "")
	results := stored[event.ToolResult](r)
	contains(t, results[len(results)-1].Content, "Nothing")
}

func TestAnAgentRecordsComponentsButAsksAboutTheUsersOwn(t *testing.T) {
	t.Parallel()
	record := func(fields args) scripted.Reply { return do(use("component_write", fields)) }
	r := newRig(t, nil,
		record(args{"name": "Cart", "responsibility": "Holds items", "paths": []string{"cart/"}, "dependsOn": []string{"Price List"}}),
		record(args{"name": "cart", "tags": []string{"shop"}}), say("Recorded."),
		do(use("component_write", args{"name": "Till", "responsibility": "Takes money"}), use("rule_propose", args{"text": "Be brief"})), say("Refused."),
		record(args{"name": "Cart", "responsibility": "Something else"}),
	)
	contains(t, r.answerTo("/arch-list"), "No components")
	r.set("permission.mode", "ask")
	r.run("Map it", event.StatusDone)
	equal(t, r.answerTo("/arch-list holds"), "Cart (cart)\n  Holds items\n  Paths: cart/\n  Uses: price-list (unknown)\n  Tags: shop")

	r.set("permission.mode", "read-only")
	r.run("More", event.StatusDone)
	for _, result := range stored[event.ToolResult](r)[2:] {
		contains(t, result.Content, "read-only")
	}
	r.expectMissing(".transom/knowledge/rules")
	r.expectMissing(".transom/knowledge/components/till.json")

	const file, mine = ".transom/knowledge/components/cart.json", `{"name": "Cart", "responsibility": "In my words"}`
	r.Write(file, mine)
	r.set("permission.mode", "auto")
	r.Engine = r.start(true)
	r.run("Rewrite it", event.StatusNeedsInput)
	r.Expect(file, mine)
	asked := stored[event.PermissionRequested](r)
	contains(t, asked[0].Intent.Diff.Unified, `-  "responsibility": "In my words"`)
}
