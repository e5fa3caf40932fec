package mcpconfig

import (
	"fmt"
	"strings"
	"testing"
)

func said(offers []McpOffer) (lines, ids []string) {
	for _, offer := range offers {
		lines, ids = append(lines, fmt.Sprint(offer.App, ": ", offer.Name, " ", offer.Scope, " ", offer.State)), append(ids, offer.ID)
	}
	return lines, ids
}

func TestEachSystemHasItsFolders(t *testing.T) {
	for system, folder := range map[string]string{"linux": ".config", "darwin": "Library/Application Support", "windows": "AppData/Roaming"} {
		f := newFixture(t, map[string]string{
			"../home/" + folder + "/Claude/claude_desktop_config.json": `{"mcpServers": {"a": {"command": "a"}}, "globalShortcut": ""}`,
			"../home/" + folder + "/Code/User/mcp.json":                `{"servers": {"b": {"command": "b"}}, "inputs": []}`,
			"../home/" + folder + "/Code/User/settings.json":           `{"editor.tabSize": 2, /* ours */ "mcp": {"servers": {"c": {"command": "c"}}},}`,
		})
		f.env["XDG_CONFIG_HOME"], f.env["APPDATA"] = f.Abs("../outside"), f.Abs("../outside")
		offers, faults := f.offers(f.sources(system))
		lines, _ := said(offers)
		equal(t, lines, []string{"Claude Desktop: a user new", "VS Code: b user new", "VS Code: c user new"})
		equal(t, len(faults), 0)
	}
}

func TestImportSkipsWhatIsThereAndKeepsEachInItsScope(t *testing.T) {
	f := newFixture(t, map[string]string{
		userFile: `{"mcpServers": {"mine": {"url": "https://a.example"}}}`,
		"../home/.cursor/mcp.json": `{"mcpServers": {"again": {"command": "files"}, "mine": {"command": "other"},
			"bad": {}}}`,
		".cursor/mcp.json": "{\n,",
		".vscode/mcp.json": `{"servers": {"team": {"command": "team", "args": ["${input:key}"]}}}`,
	})
	f.Write("../home/.claude.json", fmt.Sprintf(`{"numStartups": 3, "mcpServers": {"files": {"type": "stdio", "command": "files", "args": [], "env": {}},
		"same": {"type": "http", "url": "https://a.example"}},
		"projects": {%q: {"history": [], "mcpServers": {"db": {"command": "db"}}}, "/other": {"mcpServers": {"far": {"command": "far"}}}}}`, f.Root()))
	offers, faults := f.Offers(AllApps)
	lines, ids := said(offers)
	equal(t, lines, []string{
		"Claude Code: files user new", "Claude Code: same user present", "Claude Code: db local new",
		"Cursor: again user present", "Cursor: mine user clash", "Cursor: bad user broken", "VS Code: team project new",
	})
	equal(t, fmt.Sprint(len(faults), faults[0].File, faults[0].Line), fmt.Sprint(1, f.Abs(".cursor/mcp.json"), 2))
	equal(t, strings.Contains(offers[5].Problem, "mcp.json:2: bad:") && strings.Contains(offers[6].Problem, "${input:key}"), true)

	names, err := f.Import(ids)
	f.Must(err)
	equal(t, names, []string{"files", "db", "team"})
	equal(t, f.listed(), "db local true db\nfiles user true files\nmine user true https://a.example\nteam project false team ${input:key}")
	names, _ = f.Import(ids)
	equal(t, names, nil)

	f.Write(".vscode/mcp.json", `{"servers": {"team": {"command": "changed"}}}`)
	_, err = f.Import(ids)
	f.ExpectError(err, "changed since it was shown")
	offers, _ = f.Offers("vscode")
	equal(t, len(offers), 1)
}
