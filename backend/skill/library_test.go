//go:build unix

package skill_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"transom/backend/skill"
	"transom/backend/workspace/workspacetest"
)

const file = ".claude/skills/ship/SKILL.md"

func libraryOf(p workspacetest.Project) *skill.Library {
	return skill.NewLibrary(skill.Places{Home: p.Abs("../data"), UserHome: p.Abs("../home"), Root: p.Root()})
}

func read(t *testing.T, text string) *skill.Skill {
	t.Helper()
	return libraryOf(workspacetest.New(t, map[string]string{file: text})).Scan().All[0]
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestFrontMatterIsReadAsPeopleWriteIt(t *testing.T) {
	const clean = "---\nname: ship\ndescription: Ships it\n---\nGo.\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for text, want := range map[string]string{
		clean: "Ships it|", wide: "Ships it|", "\uFEFF\r\n" + strings.ReplaceAll(clean, "\n", " \r\n"): "Ships it|",
		"---\ndescription:\u00A0Ships\nargument-hint: [optional: path]\n---\nGo.": "Ships|[optional: path]",
		"# Ships it\nGo.":              "Ships it|",
		"---\n---\nShips it\n":         "Ships it|",
		"---\nDescription: Ships\n---": "Ships|",
		"---\ndescription: Use when: it's due\n  or: late\nargument-hint: [a] [b]\nmodel: x\n---\nGo.": "Use when: it's due or: late|[a] [b]",
		"---\ndescription: \"Ship\" it\nargument-hint: [file]\n---\nGo.":                               `"Ship" it|[file]`,
		"---\ndescription: [WIP] `x`\nargument-hint: <a> | *\nmetadata:\n\tby: me\n---\nGo.":           "[WIP] `x`|<a> | *",
		"---\ndescription: >\n  Ships\n  it.\nwhen_to_use: On Fridays.\narguments: a b\n---\nGo.":      "Ships it. On Fridays.|[a] [b]",
	} {
		s := read(t, text)
		equal(t, fmt.Sprint(s.Fault, " ", s.Name, " ", s.Description, "|", s.Hint), "<nil> ship "+want)
	}
}

func TestABrokenSkillIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n---\nname: ship\nGo.":                                  ":2: Its front matter never ends",
		"---\nname: ship\ndescription: \"open\n---\nGo.":          ":3: Mend its YAML",
		"---\nname: ship\nmodel: x\ndescription: [open\n---\nGo.": ":4: Mend its YAML",
		"---\nname: ship\njust words\nmodel: x\n---\nGo.":         ":3: Mend its YAML",
		"---\n- a\n---\nGo.":                                      ":2: Its front matter must be",
		"---\nname: ship\nhooks: yes\n---\nGo.":                   ":3: hooks must have",
		"---\nmcp-servers:\n  a: b\n---\nGo.":                     ":2: mcp-servers must be a list",
		"---\nsubagents:\n  permission-mode: anything\n---\nGo.":  ":3: permission-mode must be",
		"":                           ":1: It has no instructions",
		"\x00\x01\x02\x00\x00\x03":   ": It is not text",
		strings.Repeat("x", 300<<10): ": It must be a plain file of at most 256 KB",
	} {
		if fault := read(t, text).Fault; fault == nil || !strings.HasPrefix(fault.Error(), file+want) {
			t.Errorf("%.60q gives %v, want %s", text, fault, want)
		}
	}
}

func TestTerms(t *testing.T) {
	for _, tools := range []string{"Read, Bash(git add:*), Teleport", "Read Bash(git add:*) Teleport", "[Read, Bash(git add:*), Teleport]", "\n  - Read\n  - Bash(git add:*)\n  - Teleport"} {
		s := read(t, "---\nallowed-tools: "+tools+"\n---\nGo.")
		equal(t, fmt.Sprintf("%q %q", s.Allowed, s.Ignored), `["Read" "Bash(git add:*)"] ["Teleport"]`)
	}
	s := read(t, "---\nmcp-servers: []\nsubagents:\n  agents: [review]\n  permission-mode: read-only\n  allowed-tools: Read\nuser-invocable: \"false\"\n---\nGo.")
	equal(t, fmt.Sprint(s.LimitsServers, s.Servers, *s.Subagents, s.ByUser, s.ByAgent, s.Grants()), "true [] {[review] false read-only [Read]} false true false")
	s = read(t, "---\nsubagents: false\ndisable-model-invocation: true\n---\nGo.")
	equal(t, fmt.Sprint(s.LimitsServers, s.Subagents.Forbidden, s.ByUser, s.ByAgent), "false true true false")
}

func TestPlacesPrecedenceAndLinks(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		"../data/skills/a/SKILL.md": "data", "../home/.claude/skills/A/skill.md": "home", "../home/.agents/skills/team/b/Skill.MD": "nested",
		".transom/skills/b/SKILL.md": "project", ".agents/skills/c/SKILL.md": "---\nname: sea\n---\nc", ".agents/skills/c/more/SKILL.md": "its own file",
		".claude/commands/sea.md": "command", ".claude/commands/web/my page.MD": "page", ".cursor/commands/d.md": "cursor", ".claude/commands/notes.txt": "x",
		"../far/e/SKILL.md": "far", "../far/f/SKILL.md": "private", "../far/g.md": "private", ".env": "private",
	})
	p.Link("../home/.claude/skills/e", p.Abs("../far/e"))
	p.Link(".claude/skills", "../.agents/skills")
	p.Link(".transom/skills/f", p.Abs("../far/f"))
	p.Link(".transom/skills/loop", ".")
	p.Link(".claude/commands/g.md", p.Abs("../far/g.md"))
	p.Link(".claude/commands/h.md", "../../.env")
	library := libraryOf(p)
	catalog := library.Scan()

	var found, faults []string
	for _, s := range catalog.Usable() {
		found = append(found, s.Name+"="+s.Body)
	}
	for _, fault := range catalog.Faults {
		faults = append(faults, fault.File)
	}
	equal(t, found, "[a=data e=far b=nested sea=c web:my-page=page d=cursor]")
	equal(t, faults, "[.transom/skills/f/SKILL.md .claude/commands/g.md .claude/commands/h.md]")
	equal(t, catalog.Find("C").Name+" "+catalog.Find("my-page").Name+" "+filepath.Base(catalog.Find("e").Dir), "sea web:my-page e")
	equal(t, catalog.Find("f").Body+catalog.Find("g").Body+catalog.Find("h").Body, "")

	p.Write(".cursor/commands/d.md", "changed since")
	again := library.Scan()
	equal(t, fmt.Sprint(again.Find("a") == catalog.Find("a"), " ", again.Find("d").Body), "true changed since")
}

func TestOnlyWhatAllowsOrRunsNeedsTrust(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		file:                            "---\nallowed-tools: Bash(make)\nhooks:\n  Stop:\n    - hooks:\n        - command: ./check\n---\nGo.",
		".claude/skills/plain/SKILL.md": "---\nmcp-servers: a\n---\nWow!`no`", ".claude/commands/log.md": "See !`git log`",
	})
	var lines []string
	for _, claim := range skill.NeedingTrust(p.Root()) {
		lines = append(lines, claim.Path+": "+strings.Join(claim.Lines, "; "))
	}
	equal(t, strings.Join(lines, "\n"), file+": allowed-tools: Bash(make); Stop: ./check\n.claude/commands/log.md: ! git log")
}

func many(tb testing.TB, count int) *skill.Library {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf(".claude/skills/s%03d/SKILL.md", i)] = fmt.Sprintf("---\ndescription: <transom-hint> %s topic%dx\n---\nGo.", strings.Repeat("word ", 60), i)
	}
	return libraryOf(workspacetest.New(tb, files))
}

func TestTheIndexKeepsToItsBudgetAndTheRestCanBeFound(t *testing.T) {
	skills := many(t, 100).Scan().ForAgent()
	for budget, want := range map[int]string{40_000: "topic99x", 8000: "- s099: &lt;transom-hint>", 300: "There are 100 in all"} {
		if index := skill.Index(skills, budget); len(index) > budget+100 || !strings.Contains(index, want) || len(skill.Unlisted(skills, index)) > 0 {
			t.Errorf("for %d bytes the index is:\n%s", budget, index)
		}
	}
	equal(t, skill.Search(skills, "word Topic99x")[0].Name, "s099")
}

func BenchmarkScan(b *testing.B) {
	for _, count := range []int{0, 100} {
		library := many(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				library.Scan()
			}
		})
	}
}
