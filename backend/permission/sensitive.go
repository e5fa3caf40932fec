package permission

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/workspace"
)

var (
	secretNames = []string{
		".env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".gitconfig", ".mcp.json",
		".claude.json", "claude_desktop_config.json",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
	}
	secretExtensions = []string{".pem", ".key", ".p12", ".pfx"}
	templateSuffixes = []string{".example", ".sample", ".template", ".dist"}
	// guardedParts may stand anywhere in a path that begins and ends with a slash.
	guardedParts = []string{
		"/.git/", "/.ssh/", "/.aws/", "/.gnupg/", "/.kube/config/", "/.docker/config.json/", "/.config/gh/", "/.config/gcloud/", "/.transom/hooks",
		"/.claude/hooks/", "/.cursor/mcp.json/", "/.vscode/mcp.json/", "/code/user/mcp.json/",
	}
	settingsFolders = []string{".transom", ".claude"}
	skillFolders    = []string{
		"/.transom/skills/", "/.claude/skills/", "/.agents/skills/", "/.transom/commands/", "/.claude/commands/", "/.cursor/commands/",
		"/.transom/agents/", "/.claude/agents/",
	}
)

// holdsSkills reports whether a path is among skills, commands or agents, which are free to read but can allow and run things.
func (p place) holdsSkills() bool { return amongSkills(p.real.Name) || amongSkills(p.written.Name) }

func amongSkills(file string) bool {
	enclosed := "/" + strings.ToLower(file) + "/"
	return slices.ContainsFunc(skillFolders, func(folder string) bool { return strings.Contains(enclosed, folder) })
}

// holdsKnowledge reports whether a path is among the files that say which plan is approved and which rules hold.
func (p place) holdsKnowledge() bool {
	return amongKnowledge(p.real.Name) || amongKnowledge(p.written.Name)
}

func amongKnowledge(file string) bool {
	return strings.Contains("/"+strings.ToLower(file)+"/", "/.transom/knowledge/")
}

// Sensitive reports whether a slash-separated path may hold secrets, or
// controls what git or Transom runs. Such a path needs consent in every mode.
func Sensitive(file string) bool {
	return sensitiveByName(file) || slices.Contains(secretExtensions, strings.ToLower(path.Ext(file)))
}

// sensitiveByName leaves out the extensions, which also end words that are no paths.
func sensitiveByName(file string) bool {
	file = strings.ToLower(file)
	name, enclosed := path.Base(file), "/"+file+"/"
	switch {
	case slices.ContainsFunc(guardedParts, func(part string) bool { return strings.Contains(enclosed, part) }):
		return true
	case strings.HasPrefix(name, "settings") && path.Ext(name) == ".json":
		return slices.Contains(settingsFolders, path.Base(path.Dir(file)))
	case strings.HasPrefix(name, ".env."):
		return !slices.Contains(templateSuffixes, path.Ext(name))
	}
	return slices.Contains(secretNames, name)
}

// IsOwnData reports whether a real path, named as in an intent, is among Transom's own data.
func (g *Gate) IsOwnData(name string) bool {
	abs := g.absolute(name)
	// A project that lies inside home, as the demo's does, is an ordinary project.
	return workspace.Within(g.home, abs) && (workspace.Within(g.workspace.Root(), g.home) || !workspace.Within(g.workspace.Root(), abs))
}

func (g *Gate) isSpilled(name string) bool { return workspace.Within(g.spillDir, g.absolute(name)) }

func (g *Gate) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(g.workspace.Root(), name)
}

func withHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return home + name[1:]
	}
	return name
}

func exists(abs string) bool {
	_, err := os.Lstat(abs)
	return err == nil
}

// isFolder is false for a folder that can't be entered.
func isFolder(abs string) bool {
	_, err := os.Stat(abs + string(filepath.Separator) + ".")
	return err == nil
}
