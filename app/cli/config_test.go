package cli

import (
	"strings"
	"testing"

	"transom/backend/event"
)

func TestStoredSettingsReachTheRequest(t *testing.T) {
	s := newStage(t, map[string]string{".env": "TRANSOM_API_KEY=from-dotenv\n"}, say("Hi."), say("Hi."))
	s.Model.RequireKey("sk-stored")
	s.stdin = "sk-stored\n"
	s.transom(0, "config", "set", "llm.apiKey", "-")
	s.transom(0, "config", "set", "llm.temperature", "0.5")
	s.transom(0, "config", "set", "llm.temperature", "0", "--layer", "project")
	s.transom(0, "config", "set", "llm.maxTokens", "900")

	stdout, stderr := s.transom(0, "run", "--json", "hello")
	contains(t, string(s.Model.Requests()[0].Raw), `"temperature":0,`, `"max_tokens":900`)
	listing, _ := s.transom(0, "config", "list")
	contains(t, strings.Join(strings.Fields(listing), " "), "llm.temperature project 0 ", "llm.model TRANSOM_MODEL scripted")
	key, _ := s.transom(0, "config", "get", "llm.apiKey")
	equal(t, strings.Contains(stdout+stderr+listing+key, "sk-stored"), false)

	s.transom(0, "config", "unset", "llm.temperature", "--layer", "project")
	value, _ := s.transom(0, "config", "get", "llm.temperature")
	equal(t, value, "0.5\n")
	_, stderr = s.transom(0, "config", "set", "llm.model", "other")
	contains(t, stderr, "environment layer overrides")
}

func TestAProjectsFileNeedsTrust(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": "old\n", ".transom/settings.json": `{"permission.mode": "auto"}`}, patchA, patchA, say("Done."))
	_, stderr := s.transom(3, "run", "go")
	contains(t, stderr, "not trusted", "--trust")
	s.transom(0, "run", "--trust", "go")
	s.Expect("a.txt", "new\n")

	s.Write(".transom/settings.json", `{"permission.mode": `)
	_, failed := s.runJSON(2, "--trust", "go")
	equal(t, failed.Problem.Code, event.ProblemSetup)
	contains(t, failed.Problem.Cause, ".transom/settings.json", "line")
}

func TestRulesAndTrustFromTheCommandLine(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": "old\n", ".transom/settings.json": `{"permission.allow": ["edit(*.{txt,md})"]}`}, patchA, patchA, say("Done."))
	s.transom(0, "config", "add", "permission.allow", "shell(go test)", "edit({a,b}/**)")
	s.transom(0, "config", "remove", "permission.allow", "shell(go test)")
	_, stderr := s.transom(2, "config", "add", "permission.deny", "shel(rm)")
	contains(t, stderr, `no tool "shel"`, "shell(COMMAND)")
	s.transom(3, "run", "go")

	shown, _ := s.transom(0, "trust", "--show")
	contains(t, shown, "is not trusted.", "permission.allow += edit(*.{txt,md})")
	s.transom(0, "trust")
	s.transom(0, "run", "go")
	s.Expect("a.txt", "new\n")
	listing, _ := s.transom(0, "config", "list")
	contains(t, strings.Join(strings.Fields(listing), " "), "permission.allow user edit({a,b}/**) permission.allow .transom/settings.json edit(*.{txt,md}) permission.ask default []")

	s.transom(0, "trust", "--revoke")
	value, _ := s.transom(0, "config", "get", "permission.allow")
	equal(t, value, `["edit({a,b}/**)"]`+"\n")
}
