package mention

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// resourceForm is a server's name and a URI. The URI's scheme tells it from other words with a colon.
var resourceForm = compiled(`^([^:/\\]+):([a-zA-Z][a-zA-Z0-9+._-]*:.+)$`)

func resourceNamed(written, name string) (ref Ref, found bool) {
	if match := resourceForm().FindStringSubmatch(name); match != nil {
		return Ref{Written: written, Server: match[1], URI: match[2]}, true
	}
	return ref, false
}

// withoutProse takes off what follows a URI in a sentence. A bracket stays if the URI opened it.
func withoutProse(word string) string {
	previous, colons := rune(0), 0
	for i, r := range word {
		if colons > 1 && isWide(r) && (unicode.IsPunct(r) || !isWide(previous) && !strings.ContainsRune("/:=-_", previous)) {
			word = word[:i]
			break
		}
		if previous = r; r == ':' {
			colons++
		}
	}
	for before := ""; before != word; {
		before, word = word, strings.TrimRight(word, `.:,;!?"'*»”’…—`)
		for _, pair := range []string{"()", "[]", "{}"} {
			if strings.Count(word, pair[1:]) > strings.Count(word, pair[:1]) {
				word = strings.TrimSuffix(word, pair[1:])
			}
		}
	}
	return word
}

// ResourcePiece is the text by which a message names a resource, or "" if none can.
func ResourcePiece(server, uri string) string {
	name := server + ":" + uri
	for _, piece := range []string{"@" + name, `@"` + strings.ReplaceAll(name, `"`, `""`) + `"`} {
		if refs := Parse(piece, func(string) bool { return false }); len(refs) == 1 && refs[0].Server == server && refs[0].URI == uri {
			return piece
		}
	}
	return ""
}

// Resource gathers the parts of what a server returned.
type Resource struct {
	Ref
	texts            []string
	hasText, leftOut bool
}

// AddText adds a part, under its own URI if that is another.
func (r *Resource) AddText(uri, text string) {
	if uri != "" && uri != r.URI {
		text = fmt.Sprintf("[%q]\n%s", uri, text)
	}
	r.texts, r.hasText = append(r.texts, strings.TrimPrefix(text, "\uFEFF")), true
}

// AddBytes adds a part that came as bytes, which may be text after all.
func (r *Resource) AddBytes(uri, mediaType string, data []byte) {
	if file, err := textfile.Decode(data); err == nil {
		r.AddText(uri, file.Text)
		return
	}
	note := fmt.Sprintf("[Binary data of %s (%q), which is not shown.]", workspace.FormatSize(int64(len(data))), cmp.Or(mediaType, "unknown type"))
	r.texts, r.leftOut = append(r.texts, note), true
}

// AddImage notes a part that goes with the message as an image.
func (r *Resource) AddImage() {
	r.texts = append(r.texts, "[An image, which is attached to this message.]")
}

// Label is the resource's name for the model.
func (r *Resource) Label() string { return secret.Scrub(r.Server + ":" + r.URI) }

// Mention returns the first limit bytes.
func (r *Resource) Mention(limit int) event.Mention {
	m := event.Mention{Kind: event.MentionResource, Written: r.Written, Label: r.Label(), Binary: r.leftOut && !r.hasText}
	text := secret.Scrub(strings.ToValidUTF8(textfile.Normalize(strings.Join(r.texts, "\n\n")), "\uFFFD"))
	m.Content = cmp.Or(textfile.Cut(text, limit), "[The resource is empty.]")
	if m.Cut = len(text) > limit; m.Cut {
		m.Content += fmt.Sprintf("\n[Cut to fit: %d bytes are left out. The server's read_resource tool has the rest.]", len(text)-len(m.Content))
	}
	return m
}
