package engine_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/mcp/mcptest"
)

func TestServerCallIsAskedForCheckpointedAndRewound(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "old\n"})
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"files": mcptest.Filesystem(t, r.Root())})
	r.model.Add(
		do(use("mcp__files__read_text_file", args{"path": r.Abs("a.txt")})),
		do(use("call_tool", args{"name": "mcp__files__write_file", "arguments": args{"path": r.Abs("a.txt"), "content": "new\n"}})),
		say("Done."),
	)
	r.send("Renew a.txt")
	equal(t, next[event.ToolResult](r).Content, "old\n")
	request := next[event.PermissionRequested](r)
	equal(t, request.Intent.Destructive, true)
	r.Expect("a.txt", "old\n")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: request.CallID, Allowed: true}))
	r.ends(event.StatusDone)
	r.Wait(r.session)

	equal(t, r.reviewed(), "modified a.txt +1 -1")
	audit, err := r.Audit(r.session)
	r.Must(err)
	equal(t, audit[len(audit)-1].Summary, "Call write_file on files")
	plan := r.goBack(filesTo(1))
	contains(t, strings.Join(plan.Notes, "\n"), "other services stays")
	r.Expect("a.txt", "old\n")
}

func TestServerThatNeverAnswersHoldsUpNeitherARunNorTheEnd(t *testing.T) {
	r := newRig(t, nil)
	reached := make(chan struct{}, 1)
	silent := mcptest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		reached <- struct{}{}
		<-t.Context().Done()
	}))
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"silent": {URL: silent}})
	r.model.Add(say("Hello."))
	r.run("Hi", event.StatusDone)
	<-reached
	equal(t, r.Servers().Servers[0].State, mcp.Starting)
	r.Close()
}

func TestServersFollowTheirFilesAndTrust(t *testing.T) {
	address := mcptest.NewServer(t, 1, nil).Entry.URL
	r := newRig(t, map[string]string{".mcp.json": mcptest.File(map[string]mcptest.Entry{"ours": {URL: address}})})
	var notices []string
	e := engine.New(engine.Options{Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, Notice: func(text string) {
		r.hear(func() { notices = append(notices, text) })
	}})
	t.Cleanup(e.Close)
	states := func() (all string) {
		e.AwaitServers(t.Context())
		for _, server := range e.Servers().Servers {
			all += server.Name + " " + string(server.State) + ";"
		}
		return all
	}
	equal(t, states(), "ours untrusted;")

	userFile := filepath.Join(r.db.Home(), "mcp.json")
	r.Must(os.WriteFile(userFile, []byte("{\"mcpServers\": {\n\"mine\": {\"url\": \""+address+"\"},\n\"broken\": {}}}"), 0o600))
	equal(t, states(), "broken failed;mine ready;ours untrusted;")
	r.Must(r.config.SetTrust(r.Root(), "", true))
	equal(t, states(), "broken failed;mine ready;ours ready;")
	r.Write(".mcp.json", mcptest.File(map[string]mcptest.Entry{"ours": {URL: address + "/elsewhere"}}))
	equal(t, states(), "broken failed;mine ready;ours untrusted;")
	r.Must(os.Remove(userFile))
	equal(t, states(), "ours untrusted;")

	e.Close()
	equal(t, len(notices), 1)
	contains(t, notices[0], "mcp.json:3: ")
}
