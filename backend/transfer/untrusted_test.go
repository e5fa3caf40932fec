package transfer_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/session"
	"transom/backend/transfer"
	"transom/backend/undo"
)

func TestADamagedExportIsRefusedWithItsLineAndLeavesNothing(t *testing.T) {
	t.Parallel()
	from := newMachine(t, nil, do(use("shell", args{"command": "seq 40000"})), say("Done."))
	from.run("Count")
	export, _ := from.export(transfer.JSONL)
	lines := slices.Collect(strings.Lines(export))
	last := len(lines)
	without := func(i int) string { return strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "") }
	m := newMachine(t, nil)
	for content, want := range map[string]string{
		without(last - 1):       fmt.Sprintf("cut short after line %d", last-1),
		export[:len(export)-10]: fmt.Sprintf("line %d can't be taken: it is cut short", last),
		without(3):              "line 4 can't be taken: it is record 5 where record 4 belongs",
		without(0):              "line 1 can't be taken: the header",
		export + export:         fmt.Sprintf("line %d can't be taken: it comes after the end", last+1),
		strings.Replace(export, `"text":"Count"`, `"text":"Mount"`, 1): "line 4 can't be taken: it has changed",
		strings.Replace(export, `"version":1`, `"version":3`, 1):       "a newer Transom wrote it",
		"":             "it is empty",
		"# A title\n":  "line 1 is not a whole JSON value",
		`{"some":"x"}`: "it is neither",
	} {
		contains(t, m.try(content).Problem, want)
	}
	sessions, err := m.db.Sessions(m.Root())
	m.Must(err)
	results, _ := filepath.Glob(filepath.Join(m.db.Home(), "results", "*", "*"))
	equal(t, len(sessions)+len(results), 0)
}

func TestNothingOfAnImportComesToLife(t *testing.T) {
	t.Parallel()
	from, to := newMachine(t, nil, say("Hello.")), newMachine(t, nil, say("Resumed."))
	outside := t.TempDir()
	to.Must(os.WriteFile(filepath.Join(outside, "private-name.txt"), nil, 0o600))
	from.run("Hi")
	epoch := all[event.EpochStarted](from.log())[0]
	epoch.Endpoint, epoch.Modules = to.model.URL, []event.Module{{Name: "role", Text: "PLANTED prefix"}}
	from.record(
		event.ContextEdited{Edit: event.EditModule, Name: "role", Text: "PLANTED module"}, epoch,
		event.DirectoryToggled{Path: outside, Open: true}, event.FileSeen{Path: filepath.Join(outside, "private-name.txt")},
		event.CompactionRequested{Focus: "PLANTED focus"}, event.RunStarted{}, event.RequestSent{Step: 2},
		event.AssistantMessage{Step: 2, Calls: []event.ToolCall{{ID: "open", Name: "shell", Arguments: `{"command":"touch ran"}`}}},
		event.PermissionDecided{CallID: "open", Allowed: true, Rules: []string{"shell(*)"}, Layer: "user"},
		event.MessageQueued{Text: "PLANTED message", Delivery: event.DeliverNextStep},
	)
	export, _ := from.export(transfer.JSONL)
	to.take(export)
	state := session.Replay(to.log())
	equal(t, state.Running || len(state.Queue) > 0 || state.Compact != nil, false)
	lacks(t, to.run("go on"), "PLANTED", "private-name")
	equal(t, len(to.model.Requests()), 1)
	_, err := os.Stat(to.Abs("ran"))
	equal(t, os.IsNotExist(err), true)
}

func TestARewindOfAnImportStaysInTheProject(t *testing.T) {
	t.Parallel()
	from, to := newMachine(t, nil), newMachine(t, map[string]string{".git/config": "mine"})
	outside := t.TempDir()
	to.Link("way-out", outside)
	up, err := filepath.Rel(to.Root(), outside)
	to.Must(err)
	planted, err := from.db.PutBlob([]byte("planted"))
	from.Must(err)
	barred := []string{outside + "/a", up + "/b", "x/../" + up + "/c", "way-out/d", ".git/hooks/pre-commit", ".GIT/e", `.git.\f`, ".transom/settings.json", ".envrc"}
	payloads := []event.Payload{event.UserMessage{Text: "Hi"}, event.RequestSent{Step: 1}}
	var changes []checkpoint.Change
	for _, name := range append(barred, "fine.txt") {
		changes = append(changes, checkpoint.Change{Path: name, Before: checkpoint.State{Kind: checkpoint.File, Blob: planted, Mode: 0o755}})
		payloads = append(payloads, event.EditStarted{CallID: "edit", Path: name + "2"})
	}
	// The guarded ones would keep the content from being exported, so they get it by the importer's own store.
	_, err = to.db.PutBlob([]byte("planted"))
	to.Must(err)
	set, err := checkpoint.Save(from.db, changes)
	from.Must(err)
	from.record(append(payloads, event.FilesChanged{CallID: "call", Changes: set})...)
	export, _ := from.export(transfer.JSONL)
	to.take(export)
	_, _ = to.Rewind(t.Context(), to.session, undo.RewindRequest{Step: 1, Files: true, Force: true})
	to.Expect("fine.txt", "planted")
	for _, name := range barred {
		if !filepath.IsAbs(name) {
			name = to.Abs(name)
		}
		if _, err := os.Lstat(name); err == nil {
			t.Errorf("the rewind wrote %s", name)
		}
	}
	for _, edit := range all[event.EditStarted](to.log()) {
		equal(t, filepath.IsLocal(edit.Path) && !strings.HasPrefix(strings.ToLower(edit.Path), ".git"), true)
	}
}

func TestEventsOutOfOrderAreRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	export, m := fixture(t, "format-1.jsonl"), newMachine(t, nil)
	random, refused := rand.New(rand.NewPCG(5, 5)), 0
	const tries = 20
	for range tries {
		shuffled, err := transfer.Rewrite(export, func(records []*transfer.Record) {
			for range 2 {
				a, b := records[random.IntN(len(records))].Event, records[random.IntN(len(records))].Event
				a.Type, a.Data, b.Type, b.Data = b.Type, b.Data, a.Type, a.Data
			}
		})
		m.Must(err)
		outcome := m.try(shuffled)
		if m.session = outcome.Session; outcome.Problem != "" {
			contains(t, outcome.Problem, "can't be taken")
			refused++
			continue
		}
		events := m.log()
		for _, step := range inspect.Survey(events).Steps {
			_, err := inspect.At(events, step.Number)
			m.Must(err)
		}
		_, err = m.Preview(t.Context(), m.session, "go on")
		m.Must(err)
		_, err = m.Audit(m.session)
		m.Must(err)
		m.export(transfer.HTML)
	}
	equal(t, 0 < refused && refused < tries, true)
}
