package cli

import (
	"slices"
	"strings"
	"testing"

	"transom/backend/llm/scripted"
	"transom/backend/lsp/lsptest"
)

func TestAHeadlessRunHearsOfItsErrorsInATrustedFolder(t *testing.T) {
	write := func(path, name string) args {
		return args{"path": path, "content": "package shop\n\nvar _ = " + name + "\n"}
	}
	s := newStage(t, map[string]string{"go.mod": lsptest.Module},
		do(use("file_write", write("a.go", "first"))), say("Done."), do(use("file_write", write("b.go", "second"))), say("Done."))
	s.Env = slices.Concat(s.Env, lsptest.Env(t), []string{"TRANSOM_LANGUAGE_SERVERS=true"})
	run := []string{"run", "--permission-mode", "edits", "--set", "language.waitMs=120000", "go"}

	_, stderr := s.transom(0, run...)
	equal(t, strings.Contains(stderr, "undefined"), false)

	_, stderr = s.transom(0, append(run, "--trust")...)
	contains(t, stderr, "! b.go:3: undefined: second")
	requests := s.Model.Requests()
	told := string(requests[len(requests)-1].Raw)
	contains(t, told, "b.go:3:9: undefined: second")
	equal(t, strings.Contains(told, "undefined: first"), false)
}

func TestTheDoctorNamesTheLanguageServers(t *testing.T) {
	s := newStage(t, nil)
	s.Model.Respond(func(scripted.Request) scripted.Reply { return say("OK") })
	s.Env = slices.Concat(s.Env, lsptest.Env(t), []string{"TRANSOM_LANGUAGE_SERVERS=true"})
	contains(t, s.doctor(0)["language servers"], "ok: ", "gopls", "only in a trusted folder")
	s.transom(0, "config", "add", "language.servers", ".rb = no-such-server")
	contains(t, s.doctor(0)["language servers"], "warn: Not found: no-such-server.")
}
