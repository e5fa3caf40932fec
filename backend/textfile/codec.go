package textfile

import (
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// codec is a way of storing text. Its charset is nil for UTF-8.
type codec struct {
	name    string
	bom     string
	charset encoding.Encoding
}

var (
	plainUTF8   = codec{name: "UTF-8"}
	utf8WithBOM = codec{name: "UTF-8 with BOM", bom: "\xEF\xBB\xBF"}
	utf16LE     = codec{name: "UTF-16 LE", charset: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE     = codec{name: "UTF-16 BE", charset: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}

	// UTF-32 comes first, because its mark begins with that of UTF-16.
	markedCodecs = []codec{
		utf8WithBOM,
		{"UTF-32 LE with BOM", "\xFF\xFE\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{"UTF-32 BE with BOM", "\x00\x00\xFE\xFF", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{"UTF-16 LE with BOM", "\xFF\xFE", utf16LE.charset},
		{"UTF-16 BE with BOM", "\xFE\xFF", utf16BE.charset},
	}
)

// decoder never fails: what it cannot read becomes U+FFFD.
func (c codec) decoder() transform.Transformer {
	if c.charset == nil {
		return runes.ReplaceIllFormed()
	}
	return c.charset.NewDecoder()
}

func (c codec) decode(data []byte) string {
	if c.charset == nil && utf8.Valid(data) {
		return string(data)
	}
	decoded, _, _ := transform.Bytes(c.decoder(), data)
	return string(decoded)
}

// storedLength returns how many bytes at the start of data decode to the next length bytes of text.
func (c codec) storedLength(data []byte, length int) int {
	_, consumed, _ := c.decoder().Transform(make([]byte, length), data, true)
	return consumed
}

func (c codec) encode(text string) (string, error) {
	if c.charset == nil {
		return text, nil
	}
	encoded, done, err := transform.String(c.charset.NewEncoder(), text)
	if err != nil {
		char, _ := utf8.DecodeRuneInString(text[done:])
		return "", fmt.Errorf("its encoding, %s, cannot hold %q (%U); use another character or an escape, or convert the file to UTF-8 first", c.name, char, char)
	}
	return encoded, nil
}
