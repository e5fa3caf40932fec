// Package textfile turns a file's bytes into clean text, and changes to that
// text back into bytes, so that nothing but the change differs on disk.
package textfile

import (
	"bytes"
	"errors"
	"strings"
)

// ErrBinary says that the bytes are not text.
var ErrBinary = errors.New("not a text file")

// The values of File.LineEnding.
const (
	LF    = "LF"
	CRLF  = "CRLF"
	CR    = "CR"
	Mixed = "mixed"
)

// File is decoded text that remembers how it was stored.
type File struct {
	// Text is valid UTF-8 with LF line ends and no byte order mark.
	Text       string
	Encoding   string
	LineEnding string

	codec   codec
	data    []byte
	decoded string // Text with its own line ends
}

// Decode works out the encoding and the line ends of data, which it keeps and never changes.
func Decode(data []byte) (File, error) {
	detected, err := detect(data)
	if err != nil {
		return File{}, err
	}
	return decodeAs(detected, data), nil
}

// New returns the UTF-8 file that holds exactly the given content.
func New(content string) File {
	if strings.HasPrefix(content, utf8WithBOM.bom) {
		return decodeAs(utf8WithBOM, []byte(content))
	}
	return decodeAs(plainUTF8, []byte(content))
}

// Bytes returns the file as it is stored.
func (f File) Bytes() []byte { return f.data }

func decodeAs(c codec, data []byte) File {
	decoded := c.decode(bytes.TrimPrefix(data, []byte(c.bom)))
	file := File{Text: Normalize(decoded), Encoding: c.name, LineEnding: lineEnding(decoded), codec: c, data: data, decoded: decoded}
	if file.LineEnding == CR {
		file.Text = strings.ReplaceAll(decoded, "\r", "\n")
	}
	return file
}

// Normalize gives text LF line ends. A carriage return within a line stays.
func Normalize(text string) string {
	if !strings.Contains(text, "\r\n") {
		return text
	}
	var clean strings.Builder
	clean.Grow(len(text))
	for line := range strings.Lines(text) {
		body, ending := cutLineEnd(line)
		clean.WriteString(body)
		if ending != "" {
			clean.WriteByte('\n')
		}
	}
	return clean.String()
}

// cutLineEnd counts all carriage returns before the line feed as the end, since a double conversion leaves two.
func cutLineEnd(line string) (body, ending string) {
	body, ended := strings.CutSuffix(line, "\n")
	if ended {
		body = strings.TrimRight(body, "\r")
	}
	return body, line[len(body):]
}

func lineEnding(text string) string {
	if !strings.Contains(text, "\r") {
		return LF
	}
	switch feeds, pairs := strings.Count(text, "\n"), strings.Count(text, "\r\n"); {
	case feeds == 0:
		return CR
	case pairs == 0:
		return LF
	case pairs == feeds:
		return CRLF
	}
	return Mixed
}
