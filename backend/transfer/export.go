// Package transfer takes sessions out of Transom, and brings them in from its own exports and from other agents.
package transfer

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
	"transom/backend/textfile"
)

// ExportFormat is a form in which a session is written.
type ExportFormat string

// The formats of an export.
const (
	Markdown ExportFormat = "markdown"
	HTML     ExportFormat = "html"
	JSONL    ExportFormat = "jsonl"
)

var endings = map[ExportFormat]string{Markdown: ".md", HTML: ".html", JSONL: ".jsonl"}

// FormatNamed takes a format's name or a file's ending, and returns "" for any other.
func FormatNamed(name string) ExportFormat {
	switch strings.ToLower(strings.TrimPrefix(name, ".")) {
	case "markdown", "md":
		return Markdown
	case "html", "htm":
		return HTML
	case "jsonl", "ndjson":
		return JSONL
	}
	return ""
}

// FileName proposes a name that every system takes.
func FileName(session store.SessionInfo, format ExportFormat) string {
	const longest = 60
	words := strings.FieldsFunc(strings.ToLower(secret.Scrub(session.Title)), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return cmp.Or(strings.TrimRight(textfile.Cut(strings.Join(words, "-"), longest), "-"), "session") + "-" + session.ID[:4] + endings[format]
}

// Export writes a session and its sub-agents with no known key in them. It returns a sentence for each thing that it left out.
func Export(db *store.Store, session store.SessionInfo, format ExportFormat, w io.Writer) (leftOut []string, err error) {
	events, err := readLine(db, session.ID, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	children, err := childrenOf(db, session.ID, events, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	session.Title, session.Dir = secret.Scrub(session.Title), secret.Scrub(session.Dir)
	// It keeps the first error of any write for Flush.
	out := bufio.NewWriter(w)
	leftOut = []string{}
	switch format {
	case Markdown:
		tell(newMarkdownPage(out), db, session, events, children)
	case HTML:
		tell(newHTMLPage(out), db, session, events, children)
	case JSONL:
		leftOut, err = pack(db, session, events, children, out)
	default:
		err = fmt.Errorf("%q is no format. Choose markdown, html or jsonl.", format)
	}
	if err != nil {
		return nil, err
	}
	return leftOut, out.Flush()
}

// ExportFile leaves the old file or the whole export at name, never a part.
func ExportFile(db *store.Store, session store.SessionInfo, format ExportFormat, name string) (leftOut []string, err error) {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	written, flags := filepath.Join(filepath.Dir(target), ".transom-"+rand.Text()+".tmp"), os.O_CREATE|os.O_EXCL
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		written, flags = target, 0 // a device or a pipe must not be replaced
	}
	file, err := os.OpenFile(written, os.O_WRONLY|flags, 0o600)
	if err == nil {
		leftOut, err = Export(db, session, format, file)
		if err = cmp.Or(err, file.Close()); err == nil && written != target {
			err = os.Rename(written, target)
		}
		if err != nil && written != target {
			_ = os.Remove(written)
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s can't be written: %w. Choose another place.", name, failure.Err)
	}
	return leftOut, err
}

// withoutKeys also reaches the names and paths that the store leaves as they are.
func withoutKeys(payload event.Payload) (event.Payload, error) {
	payload = secret.ScrubPayload(payload)
	data, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	if scrubbed := secret.Scrub(string(data)); scrubbed != string(data) {
		return event.Decode(payload.Type(), []byte(scrubbed))
	}
	return payload, nil
}

func holdsKey(content []byte) bool {
	text := string(content)
	if secret.Scrub(text) != text {
		return true
	}
	file, err := textfile.Decode(content)
	return err == nil && file.Text != text && secret.Scrub(file.Text) != file.Text
}
