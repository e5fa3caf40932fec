package picture

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// idLength is how much of a blob's hash a message shows.
const idLength = 10

// Mention is a piece of a message that names an image: a file's Path, or the ID of one that was pasted.
type Mention struct{ Text, Path, ID string }

var mention = sync.OnceValue(func() *regexp.Regexp {
	const ending = `\.(?i:png|jpe?g|gif|webp|bmp)`
	return regexp.MustCompile(`\[image ([0-9a-f]{10})\]|(?:^|[\s(])(@"([^"\n]+` + ending + `)"|@([^\s"]+` + ending + `)\b)`)
})

// Token is the text by which a message names a pasted image.
func Token(blob string) string { return "[image " + blob[:idLength] + "]" }

// Mentions returns each image that text names, once.
func Mentions(text string) (found []Mention) {
	if !strings.Contains(text, "@") && !strings.Contains(text, "[image ") {
		return nil
	}
	for _, match := range mention().FindAllStringSubmatch(text, 100) {
		next := Mention{Text: match[2], Path: match[3] + match[4]}
		if match[1] != "" {
			next = Mention{Text: match[0], ID: match[1]}
		}
		// "server:scheme:…" is a resource of an MCP server.
		if name, _, _ := strings.Cut(next.Path, "/"); strings.Count(name, ":") > 1 {
			continue
		}
		if !slices.Contains(found, next) {
			found = append(found, next)
		}
	}
	return found
}
