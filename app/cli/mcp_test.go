package cli

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/mcp/mcptest"
	"transom/backend/mcp/signin/signintest"
)

func TestServersFromTheCommandLine(t *testing.T) {
	s := newStage(t, map[string]string{".vscode/mcp.json": `{"servers": {"team": {"command": "team"}}}`})
	address := mcptest.NewServer(t, 3, nil).Entry.URL
	stdout, _ := s.transom(0, "mcp", "add", "--transport", "http", "web", address+"?key=tok-61c0ffee", "-H", "X-Team: a")
	contains(t, stdout, "Added web to ", "?key=••••")
	_, stderr := s.transom(0, "mcp", "add", "-s", "project", "-e", "TOKEN=tok-71c0ffee", "ours", "--", "x", "--help", "--", "-s")
	contains(t, stderr, "seems to hold a secret", "transom trust")
	_, stderr = s.transom(0, "mcp", "add-json", "-s", "local", "unset", `{"command": "${NOT_SET}"}`)
	contains(t, stderr, "NOT_SET is not set")
	s.transom(2, "mcp", "add", "-t", "ws", "other", address)
	s.transom(1, "mcp", "add", "web", address)
	stdout, _ = s.transom(0, "mcp", "import")
	contains(t, oneLine(stdout), "team imported VS Code project", "transom trust")

	stdout, _ = s.transom(0, "mcp", "list")
	contains(t, oneLine(stdout), "ours untrusted project stdio x --help -- -s", "web ready, 3 tools user http", "mcp.json:15: unset: The variable NOT_SET")
	equal(t, strings.Contains(stdout, "c0ffee"), false)

	s.transom(0, "mcp", "disable", "web")
	s.transom(0, "mcp", "remove", "unset")
	_, stderr = s.transom(1, "mcp", "remove", "unset")
	contains(t, stderr, "Choose from: ours, team, web.")
	stdout, _ = s.transom(0, "mcp", "list", "--json")
	var list engine.ServerList
	s.Must(json.Unmarshal([]byte(stdout), &list))
	equal(t, list.Servers[2].Name+" "+string(list.Servers[2].State), "web disabled")
}

func TestSigningInToAServerFromTheCommandLine(t *testing.T) {
	s := newStage(t, nil)
	mcptest.Configure(t, s.Home, map[string]mcptest.Entry{"work": {URL: signintest.Start(t).URL}})
	stdout, _ := s.transom(0, "mcp", "list")
	contains(t, stdout, "needs sign-in", "transom mcp login work")

	login := s.command("mcp", "login", "work", "--no-browser")
	said, err := login.StderrPipe()
	s.Must(err)
	s.Must(login.Start())
	for lines := bufio.NewScanner(said); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http") {
			contains(t, signintest.Browse(lines.Text()), "Signed in")
		}
	}
	s.Must(login.Wait())
	stdout, _ = s.transom(0, "mcp", "list")
	contains(t, stdout, "ready, 1 tool")
	stdout, _ = s.transom(0, "mcp", "logout", "work")
	equal(t, stdout, "Signed out of work.\n")
}

func TestTheDoctorNamesBrokenServersSkillsAndHooks(t *testing.T) {
	s := newStage(t, map[string]string{
		".claude/skills/a/SKILL.md": "---\nname: a\nhooks: 1\n---\nText.",
		".claude/settings.json":     "{\"hooks\": {\n\"Stop\": [{\"hooks\": [{\"type\": \"command\"}]}]}}",
	}, say("OK"))
	s.Must(os.WriteFile(filepath.Join(s.Home, "mcp.json"), []byte("{\n\"a\": {\"command\": \"no-such-program\"}}"), 0o600))
	said := s.doctor(0)
	contains(t, said["MCP servers"], "warn: ", "mcp.json:2: a: no-such-program was not found")
	contains(t, said["skills"], "warn: .claude/skills/a/SKILL.md:3: ")
	contains(t, said["hooks"], "warn: .claude/settings.json:2: ")
	contains(t, strings.ToLower(said["tesseract"]), "tesseract")
}
