package permission

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var (
	secretNames      = []string{".env", ".netrc", ".npmrc", ".pypirc", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}
	secretExtensions = []string{".pem", ".key", ".p12", ".pfx"}
	templateSuffixes = []string{".example", ".sample", ".template", ".dist"}
)

// Sensitive reports whether a slash-separated path may hold secrets, or
// controls what git or Transom runs. Such a path needs consent in every mode.
func Sensitive(file string) bool {
	file = strings.ToLower(file)
	name := path.Base(file)
	switch {
	case slices.Contains(strings.Split(file, "/"), ".git"):
		return true
	case strings.HasSuffix("/"+file, "/.transom/settings.json"):
		return true
	case strings.HasPrefix(name, ".env."):
		return !slices.Contains(templateSuffixes, path.Ext(name))
	}
	return slices.Contains(secretNames, name) || slices.Contains(secretExtensions, path.Ext(name))
}

// IsOwnData reports whether a real path, named as in an intent, is among Transom's own data.
func (g *Gate) IsOwnData(name string) bool { return within(g.home, g.absolute(name)) }

func (g *Gate) isSpilled(name string) bool { return within(g.spillDir, g.absolute(name)) }

func (g *Gate) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(g.workspace.Root(), name)
}

// within reports whether abs is dir or lies below it. Nothing is within "".
func within(dir, abs string) bool {
	relative, err := filepath.Rel(dir, abs)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}
