//go:build unix

package engine_test

import (
	"os"
	"syscall"
	"testing"

	"transom/backend/engine"
	"transom/backend/mcp"
	"transom/backend/mcp/mcptest"
	"transom/backend/shell"
)

func TestAServerGetsAVariableFromALoginShellThatAnswersLate(t *testing.T) {
	r, address := newRig(t, nil), mcptest.NewServer(t, 1, nil).Entry.URL
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"a": {URL: "${ONLY_AT_LOGIN}"}})
	login, fifo := r.Abs("login"), r.Abs("fifo")
	r.Must(syscall.Mkfifo(fifo, 0o600))
	r.Must(os.WriteFile(login, []byte("#!/bin/sh\nexport ONLY_AT_LOGIN=$(cat '"+fifo+"'); eval \"$4\""), 0o700))
	t.Setenv("SHELL", login)
	t.Setenv("PATH", os.Getenv("PATH"))
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		shell.AdoptLoginPath(t.Context())
	}()
	answer, err := os.OpenFile(fifo, os.O_WRONLY, 0) // once the shell reads it
	r.Must(err)

	e := engine.New(engine.Options{Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, Notice: func(text string) { t.Error(text) }})
	t.Cleanup(e.Close)
	e.StartServers()
	_, err = answer.WriteString(address)
	r.Must(err)
	r.Must(answer.Close())
	<-answered
	e.AwaitServers(t.Context())
	equal(t, e.Servers().Servers[0].State, mcp.Ready)
}
