package textfile

import "strings"

// StoredLines returns the byte order mark, if any, and the stored bytes of each line of Text.
func (f File) StoredLines() (bom string, lines []string) {
	at := cursor{codec: f.codec, data: f.data[len(f.codec.bom):], text: f.decoded}
	for line := range strings.Lines(f.Text) {
		lines = append(lines, string(at.advance(at.offset+len(line))))
	}
	return f.codec.bom, lines
}
