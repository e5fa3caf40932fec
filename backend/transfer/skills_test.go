package transfer_test

import (
	"os"
	"testing"
	"testing/fstest"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/transfer"
)

func TestSkillsAreToldInAnExportAndGrantNothingAfterAnImport(t *testing.T) {
	t.Parallel()
	from, to := newMachine(t, nil, say("Because.")), newMachine(t, nil)
	from.Must(os.CopyFS(from.db.Home(), fstest.MapFS{"commands/why.md": {Data: []byte("Explain $1: !`echo printed`")}}))
	from.run("/why this")
	page, _ := from.export(transfer.Markdown)
	contains(t, page, "/why this", "Explain this", "Ran echo printed")

	loaded := event.SkillLoaded{Name: "a", Kind: event.SkillFolder, Scope: event.SkillOfUser, Dir: t.TempDir(), FrontMatter: "hooks: {Stop: []}"}
	loaded.Allowed, loaded.Hooks, loaded.Commands = []string{"Bash"}, []string{"Stop"}, []string{"date"}
	typed := event.Expansion{Text: "Go.", Skill: loaded}
	typed.Skill.Name = "b"
	from.record(event.RunStarted{}, event.UserMessage{Text: "/b", Expansion: &typed}, loaded)
	export, _ := from.export(transfer.JSONL)
	events, err := to.db.Events(to.take(export).Session, 0)
	to.Must(err)
	state := session.Replay(events)
	equal(t, len(state.ActiveSkills), 2)
	equal(t, len(state.DueCommands)+len(state.SkillDirs), 0)
	for _, active := range state.ActiveSkills {
		equal(t, active.Grants(), false)
	}
}
