package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/doctor"
	"transom/backend/llm/scripted"
)

func TestAProfileFromTheCommandLine(t *testing.T) {
	s := newStage(t, nil, say("Plain."))
	other, err := scripted.Start(say("By the flag."), say("By default."))
	s.Must(err)
	defer other.Close()
	other.RequireKey("sk-profile-8c1f2a")
	s.Env, s.stdin = append(s.Env, "TEAM=search", "TRANSOM_API_KEY=sk-env-77b1d0"), "sk-profile-8c1f2a\n"
	s.transom(0, "profile", "add", "work", "--base-url", other.URL, "--model", "w", "--key", "-", "--header", "X-Team: ${TEAM}", "--header", "X-Tag: a, hush", "--set", "llm.maxTokens=700")
	_, stderr := s.transom(2, "profile", "add", "ollama")
	contains(t, stderr, "needs an address and a model")
	_, stderr = s.transom(1, "run", "--profile", "job", "hi")
	contains(t, stderr, `no profile "job"`, "default, work")

	stdout, _ := s.transom(0, "run", "--profile", "work", "hi")
	equal(t, stdout, "By the flag.\n")
	request := other.Requests()[0]
	equal(t, request.Model+" "+request.Header.Get("X-Team")+" "+request.Header.Get("X-Tag"), "w search a, hush")
	s.transom(0, "run", "hi")
	equal(t, s.Model.Requests()[0].Header.Get("X-Team"), "")
	stdout, _ = s.transom(0, "models", "--profile", "work", "SCRIPT")
	contains(t, strings.Join(strings.Fields(stdout), " "), "scripted 200000 - - tools")
	s.transom(0, "config", "set", "llm.inputPrice", "3.5")
	stdout, _ = s.transom(0, "models", "SCRIPT")
	contains(t, stdout, "3.5")
	s.transom(0, "config", "unset", "llm.inputPrice")

	s.Env = slices.DeleteFunc(s.Env, func(entry string) bool {
		return strings.HasPrefix(entry, "TRANSOM_BASE_URL=") || strings.HasPrefix(entry, "TRANSOM_MODEL=")
	})
	s.transom(0, "profile", "use", "work")
	s.transom(0, "run", "hi")
	profiles, _ := s.transom(0, "profile", "list")
	contains(t, profiles, "* work")
	settings, _ := s.transom(0, "config", "list")
	asJSON, _ := s.transom(0, "profile", "list", "--json")
	contains(t, settings, "X-Tag: ••••••••", "X-Team: ${TEAM}")
	equal(t, strings.Contains(settings+asJSON, "hush"), false)
	s.transom(0, "profile", "remove", "work")
	stdout, _ = s.transom(0, "config", "get", "llm.profile")
	equal(t, stdout, "default\n")
}

func (s *stage) doctor(wantCode int, flags ...string) map[string]string {
	s.t.Helper()
	stdout, _ := s.transom(wantCode, append([]string{"doctor", "--json"}, flags...)...)
	var findings []doctor.Finding
	s.Must(json.Unmarshal([]byte(stdout), &findings))
	said := map[string]string{}
	for _, finding := range findings {
		said[finding.Check] = string(finding.Status) + ": " + finding.Detail + " " + finding.Remedy
		equal(s.t, finding.Remedy == "", finding.Status == doctor.OK)
	}
	return said
}

func TestTheDoctorSaysHowToMendEachPart(t *testing.T) {
	s := newStage(t, nil)
	s.Model.Respond(func(scripted.Request) scripted.Reply { return say("OK") })
	said := s.doctor(0)
	for _, check := range []string{"settings", "provider", "model", "database", "keychain", "git", "shell"} {
		contains(t, said[check], "ok: ")
	}
	contains(t, said["model"], "200000")
	contains(t, s.doctor(0, "--set", "llm.model=unlisted")["model"], "warn: ", "transom models")

	said = s.doctor(1, "--set", "llm.maxTokens=many")
	contains(t, said["settings"], "fail: ", "llm.maxTokens")
	contains(t, said["database"], "ok: ")

	old := t.TempDir()
	s.Must(os.WriteFile(filepath.Join(old, "git"), []byte("#!/bin/sh\necho git version 2.30.9\n"), 0o755))
	s.Env = append(s.Env, "PATH="+old+string(os.PathListSeparator)+os.Getenv("PATH"))
	s.Must(os.WriteFile(filepath.Join(s.Home, "transom.db"), []byte(strings.Repeat("not a database ", 100)), 0o600))
	s.Model.RequireKey("sk-right")
	said = s.doctor(1)
	contains(t, said["database"], "fail: ", "transom.db")
	contains(t, said["git"], "fail: ", "2.31")
	contains(t, said["provider"], "fail: ", "llm.apiKey")
}
