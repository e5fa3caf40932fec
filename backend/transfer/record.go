package transfer

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"
	"unicode/utf8"

	"transom/backend/event"
)

// formatVersion 2 adds sub-agents. An export that has none is of version 1.
const formatVersion = 2

// The kinds of record. Each comes after all that it names.
const (
	kindHeader  = "transom-session"
	kindChild   = "sub-agent"
	kindBlob    = "blob"
	kindSegment = "segment"
	kindResult  = "result"
	kindLeftOut = "left-out"
	kindEvent   = "event"
	kindEnd     = "end"
)

// record is a line of an export.
type record struct {
	Kind    string    `json:"kind"`
	Version int       `json:"version,omitempty"`
	Title   string    `json:"title,omitempty"`
	Created time.Time `json:"created,omitzero"`
	// Name is a session's id, a blob's hash, or a saved result's file.
	Name string `json:"name,omitempty"`
	// Parent is the session that started a sub-agent.
	Parent string `json:"parent,omitempty"`
	// ID and Previous chain the segments of a request.
	ID       int64        `json:"id,omitempty"`
	Previous int64        `json:"previous,omitempty"`
	Text     string       `json:"text,omitempty"`
	Base64   []byte       `json:"base64,omitempty"`
	Event    *event.Event `json:"event,omitempty"`
	// Number counts the records from 1, so that a lost line is noticed where it was.
	Number int    `json:"n"`
	Sum    string `json:"sum,omitempty"`
}

func (r record) holding(content []byte) record {
	if utf8.Valid(content) && !bytes.Contains(content, []byte{0}) {
		r.Text = string(content)
	} else {
		r.Base64 = content
	}
	return r
}

func (r record) content() []byte { return append(r.Base64, r.Text...) }

func (r record) encode() ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return nil, err
	}
	sum, err := checksum(line.Bytes())
	return fmt.Appendf(bytes.TrimSuffix(line.Bytes(), []byte("}\n")), `,"sum":%q}`+"\n", sum), err
}

func decodeRecord(line []byte) (r record, err error) {
	sum, err := checksum(line)
	if err != nil {
		return r, errors.New("it is cut short, or is not JSON")
	}
	if err := json.Unmarshal(line, &r); err != nil {
		return r, err
	}
	if r.Sum != sum {
		return r, errors.New("it has changed since it was exported")
	}
	return r, nil
}

// checksum is that of a line's values, whatever their spacing, order and escapes.
func checksum(line []byte) (string, error) {
	var values map[string]any
	if err := json.Unmarshal(line, &values); err != nil {
		return "", err
	}
	delete(values, "sum")
	canonical, err := json.Marshal(values)
	return fmt.Sprintf("%.8x", sha256.Sum256(canonical)), err
}

// savedResult finds, in a preview, the path of the whole result and the part of it below Transom's home.
var savedResult = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\[… Cut here\. [^\n]*? (?:is|are) in ([^\n]*/(results/[0-9a-f]{12}/[0-9a-f]{16}\.txt)) \(page it`)
})
