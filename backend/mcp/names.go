package mcp

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

const (
	// maxName is what every provider accepts.
	maxName       = 64
	maxServerName = 40
	hashLength    = len("_123abc")
)

// RuleFor returns mcp__SERVER, with which the names of a server's tools and prompts begin, and which stands for them all in a rule.
func RuleFor(server string) string {
	// With two underscores in it, one server's rule would cover another's tools.
	name := strings.Join(strings.FieldsFunc(legible(server), func(r rune) bool { return r == '_' }), "_")
	if len(name) > maxServerName || isLost(server) || name == "" {
		name = strings.TrimPrefix(hashed(name, server, maxServerName), "_")
	}
	return "mcp__" + name
}

// namesFor names a server's tools or prompts, whose own names differ. No two results are alike, even in another letter case.
func namesFor(server string, originals []string) []string {
	prefix := RuleFor(server) + "__"
	room := maxName - len(prefix)
	alike, unchanged := map[string]int{}, map[string]int{}
	for _, original := range originals {
		alike[strings.ToLower(legible(original))]++
		unchanged[strings.ToLower(original)]++
	}
	names := make([]string, len(originals))
	for i, original := range originals {
		name := legible(original)
		rivals := alike
		if name == original {
			rivals = unchanged
		}
		if len(name) > room || isLost(original) || rivals[strings.ToLower(name)] > 1 {
			name = hashed(name, original, room)
		}
		names[i] = prefix + name
	}
	return names
}

// legible spells a name as Claude Code does, so that rules carry over.
func legible(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, name)
}

// isLost reports whether legible drops letters that may be all that tells two names apart.
func isLost(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return r > '~' })
}

func hashed(name, original string, room int) string {
	name = strings.TrimRight(name[:min(len(name), room-hashLength)], "_")
	return fmt.Sprintf("%s_%.3x", name, sha256.Sum256([]byte(original)))
}
