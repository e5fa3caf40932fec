package textfile

import (
	"bytes"
	"strings"

	"transom/backend/diff"
)

// WithText returns the file with another text. Whatever did not change keeps its bytes.
func (f File) WithText(text string) (File, error) {
	if f.codec.bom != "" && !strings.HasPrefix(f.Text, "\uFEFF") {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	return f.WithEdits([]diff.Edit{{End: len(f.Text), New: Normalize(text)}})
}

// WithEdits returns the file after edits to its Text, which are in order and do
// not overlap. Whatever an edit repeats of the old text keeps its bytes, and a
// new line ends like the line where it is put.
func (f File) WithEdits(edits []diff.Edit) (File, error) {
	var out bytes.Buffer
	out.Grow(len(f.data))
	out.WriteString(f.codec.bom)
	at := cursor{codec: f.codec, data: f.data[len(f.codec.bom):], text: f.decoded, lineEnd: "\n"}
	switch f.LineEnding {
	case CR:
		at.lineEnd = "\r"
	case CRLF:
		at.lineEnd = "\r\n"
	}
	for _, edit := range edits {
		for _, part := range diff.Edits(f.Text[edit.Start:edit.End], edit.New) {
			out.Write(at.advance(edit.Start + part.Start))
			encoded, err := f.codec.encode(at.withLineEnds(part.New))
			if err != nil {
				return File{}, err
			}
			out.WriteString(encoded)
			at.advance(edit.Start + part.End)
		}
	}
	out.Write(at.data)
	return decodeAs(f.codec, out.Bytes()), nil
}

// cursor moves through a file's clean text and its stored bytes in step.
type cursor struct {
	codec   codec
	data    []byte // the stored bytes that are left
	text    string // those bytes decoded, with their own line ends
	offset  int    // the place in the clean text
	lineEnd string // the last one passed
}

// advance moves on to an offset in the clean text, and returns the stored bytes that it passed.
func (c *cursor) advance(offset int) []byte {
	length := 0
	for c.offset < offset {
		step := offset - c.offset
		body, ending := c.lineAt(length, step)
		if ending == "" || len(body) >= step {
			length, c.offset = length+step, offset
			break
		}
		length, c.offset, c.lineEnd = length+len(body)+len(ending), c.offset+len(body)+1, ending
	}
	passed := c.data[:c.codec.storedLength(c.data, length)]
	c.data, c.text = c.data[len(passed):], c.text[length:]
	return passed
}

// lineAt splits the line at start. It looks no further than it must to cover reach
// bytes, so that many edits of one huge line stay linear.
func (c *cursor) lineAt(start, reach int) (body, ending string) {
	rest := c.text[start:]
	reach = min(reach, len(rest))
	reach = len(rest) - len(strings.TrimLeft(rest[reach:], "\r"))
	rest = rest[:min(reach+1, len(rest))]
	if feed := strings.IndexByte(rest, '\n'); feed >= 0 {
		return cutLineEnd(rest[:feed+1])
	}
	return rest, ""
}

func (c *cursor) withLineEnds(text string) string {
	const reach = 4 << 10
	_, ending := c.lineAt(0, reach)
	if ending == "" {
		ending = c.lineEnd
	}
	return strings.ReplaceAll(text, "\n", ending)
}
