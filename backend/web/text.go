package web

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"transom/backend/textfile"
)

var metaCharset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta[^>]+charset\s*=\s*["']?([\w-]+)`) })

// IsHTML reports whether the page can be made into Markdown.
func (p *Page) IsHTML() bool {
	return p.MediaType == "text/html" || p.MediaType == "application/xhtml+xml"
}

// Text decodes the body as the server or the page says, and else by its looks.
func (p *Page) Text() (text string, isText bool) {
	body, label := p.Body, p.Charset
	for i := 1; p.Cut && i < utf8.UTFMax; i++ {
		if whole := body[:len(body)-i]; !utf8.Valid(body) && utf8.Valid(whole) {
			body = whole
		}
	}
	if label == "" && p.IsHTML() {
		if found := metaCharset().FindSubmatch(body[:min(len(body), 4096)]); found != nil {
			label = string(found[1])
		}
	}
	marked := bytes.HasPrefix(body, []byte{0xff, 0xfe}) || bytes.HasPrefix(body, []byte{0xfe, 0xff})
	// A label is often a server's default, and other encodings hardly ever pass for UTF-8.
	if encoding, err := htmlindex.Get(label); err == nil && !marked && !utf8.Valid(body) && !textfile.IsBinary(body) {
		if decoded, err := encoding.NewDecoder().Bytes(body); err == nil {
			return textfile.Normalize(string(decoded)), true
		}
	}
	file, err := textfile.Decode(body)
	return strings.ToValidUTF8(file.Text, "\uFFFD"), err == nil
}
