package transfer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/transfer"
	"transom/backend/undo"
)

func outline(events []event.Event) string {
	var lines []string
	for _, e := range events {
		switch data := e.Data.(type) {
		case event.UserMessage:
			lines = append(lines, "user: "+data.Text+strings.Repeat(" [image]", len(data.Images)))
		case event.AssistantMessage:
			lines = append(lines, fmt.Sprintf("step %d: %s|%.17s", data.Step, data.Reasoning, data.Text))
		case event.ToolResult:
			lines = append(lines, fmt.Sprintf("  %s: %s", data.Display.Summary, data.Outcome))
		case event.CommandRan:
			lines = append(lines, data.Command+": "+data.Output)
		case event.HistoryArchived:
			lines = append(lines, "archive")
		case event.RunEnded:
			lines = append(lines, string(data.Status))
		}
	}
	return strings.Join(lines, "\n")
}

func TestTranscriptsBecomeSessions(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct{ title, began, outline string }{
		"claude.jsonl": {"Round the totals", "2025-03-04T09:00:03Z", `/model sonnet: Set model to sonnet
user: Totals are a cent off. Café 请看图。 [image]
step 1: Probably truncation.|I will look at ` + "`T" + `
  Read cart.go: ok
  Run go test ./...: failed
step 2: |
  Edit cart.go: ok
user: Keep the tabs.
step 3: |It **rounds** now
archive
done
user: Now the tax.
step 4: |
  mcp__rates__look.up VAT: cancelled
cancelled`},
		"codex.jsonl": {"Totals are a cent off. Café", "2025-10-06T14:00:03Z", `user: Totals are a cent off. Café [image]
step 1: Probably truncation.|
  Run go test ./...: failed
  Run cat cart.go: ok
step 2: |
  apply_patch cart.go: ok
step 3: |It rounds now.
archive
done
user: Now the tax.
step 4: |
  Run sleep 9: cancelled
cancelled`},
		"codex-old.jsonl": {"Totals are a cent off.", "2025-08-11T08:30:00Z", `user: Totals are a cent off.
step 1: |
  Run ls -a: ok
step 2: |Now the tax. It r
done`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, nil, say("Resumed."), say("Again."))
			equal(t, m.take(fixture(t, name)).Title, want.title)
			equal(t, outline(m.log()), want.outline)
			equal(t, m.info().Created.Format(time.RFC3339), want.began)
			equal(t, m.info().Updated.Sub(m.info().Created) < time.Minute, true)
			stored, err := json.Marshal(m.log())
			m.Must(err)
			lacks(t, string(stored), "UNSEEN")

			found, err := m.SearchSessions(t.Context(), "tax", time.Minute)
			m.Must(err)
			equal(t, len(found.Hits), 1)
			inspection, err := inspect.At(m.log(), 1)
			m.Must(err)
			contains(t, inspection.Note, "no request was stored")
			for _, step := range inspect.Survey(m.log()).Steps {
				equal(t, step.Miss, nil)
			}
			_, err = engine.RawRequest(m.db, m.session, 1)
			equal(t, errors.Is(err, inspect.ErrNotStored), true)

			export, _ := m.export(transfer.JSONL)
			other := newMachine(t, nil)
			other.take(export)
			equal(t, outline(other.log()), want.outline)

			contains(t, m.run("go on"), "Totals are a cent off.", "Now the tax.")
			_, err = m.Rewind(t.Context(), m.session, undo.RewindRequest{Step: 2, Conversation: true})
			m.Must(err)
			lacks(t, m.run("another way"), "Now the tax.")
		})
	}
}

func TestAFileIsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil)
	for _, name := range []string{"claude.jsonl", "codex.jsonl", "codex-old.jsonl", "format-1.jsonl"} {
		content := fixture(t, name)
		equal(t, m.take(content).Already, false)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		m.Must(err)
		for _, saved := range []string{
			"\ufeff" + content, wide, strings.TrimSpace(content), "\n" + strings.ReplaceAll(content, "\n", " \r\n\r\n"), strings.ReplaceAll(content, "\n", "\r"),
			strings.ReplaceAll(content, "请", `\u8bf7`),
		} {
			again := m.try(saved)
			equal(t, again.Problem, "")
			equal(t, again.Already && again.Session == m.session, true)
		}
	}
}

func TestOddTranscripts(t *testing.T) {
	t.Parallel()
	m, claude := newMachine(t, nil), fixture(t, "claude.jsonl")
	equal(t, strings.Join(m.take(claude+`{"type":"user","uu`).Notes, ""), "Left out: line 27 (cut short or damaged).")
	equal(t, *all[event.ToolResult](m.log())[2].Display.Diff, event.Diff{
		Path: "cart.go", Added: 1, Removed: 1, Unified: "@@ -1,1 +1,1 @@\n-return int(sum * 100)\n+return round(sum * 100)\n",
	})
	contains(t, m.try(strings.ReplaceAll(claude, "é", "\xe9")).Problem, "line 6 is not UTF-8")
	contains(t, m.try(strings.ReplaceAll(claude, `"isSidechain":false`, `"isSidechain":true`)).Problem, "sub-agent")

	m.take(strings.NewReplacer("04T09", "04 10", ".000Z", "+0200").Replace(claude))
	equal(t, m.info().Created.Format(time.RFC3339), "2025-03-04T08:00:03Z")

	circle := `{"type":"user","uuid":"a","parentUuid":"b","message":{"content":"One"}}
{"type":"user","uuid":"b","parentUuid":"a","message":{"content":[{"type":"image","source":{"data":"AAAA"}}]}}`
	contains(t, strings.Join(m.take(circle).Notes, ""), "Left out: image 1", "no times")
	equal(t, outline(m.log()), "user: One\nuser: (no text)\ncancelled")
}

func TestFindOffersOnlyThisProjectsTranscripts(t *testing.T) {
	t.Parallel()
	m, homes := newMachine(t, nil), newMachine(t, nil)
	own := func(name string) string {
		return strings.ReplaceAll(fixture(t, name), "/home/ana/shop", filepath.ToSlash(m.Root()))
	}
	homes.Write("config/projects/-shop/a.jsonl", own("claude.jsonl"))
	homes.Write("config/projects/-shop/a/subagents/agent-1.jsonl", own("claude.jsonl"))
	homes.Write("config/projects/-shop/other.jsonl", fixture(t, "claude.jsonl"))
	homes.Write(".codex/sessions/2025/10/06/rollout-new.jsonl", own("codex.jsonl"))
	homes.Write(".codex/sessions/rollout-old.jsonl", own("codex-old.jsonl"))
	environment := map[string]string{"HOME": homes.Root(), "CLAUDE_CONFIG_DIR": homes.Abs("config")}
	find := func() (names string) {
		found, err := m.Importer().Find(func(name string) string { return environment[name] }, transfer.Claude, transfer.Codex)
		m.Must(err)
		for _, each := range found {
			names += fmt.Sprintf("%s %d %t; ", filepath.Base(each.File), each.Messages, each.Session != "")
		}
		return names
	}
	m.take(own("codex.jsonl"))
	equal(t, find(), "a.jsonl 3 false; rollout-old.jsonl 1 false; rollout-new.jsonl 2 true; ")
	environment["CODEX_HOME"] = homes.Abs("missing")
	equal(t, find(), "a.jsonl 3 false; ")
}
