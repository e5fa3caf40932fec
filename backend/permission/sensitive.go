package permission

import (
	"path"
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
