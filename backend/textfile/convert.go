package textfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// Form is how text is stored. An empty field means as it is.
type Form struct {
	Encoding   string `json:"encoding"`
	LineEnding string `json:"lineEnding"`
}

var lineEnds = map[string]string{LF: "\n", CRLF: "\r\n", CR: "\r"}

func allCodecs() []codec {
	all := slices.Concat([]codec{plainUTF8}, markedCodecs, []codec{utf16LE, utf16BE})
	for _, legacy := range legacyCodecs {
		all = append(all, legacy.codec)
	}
	// These are never guessed.
	return append(all,
		codec{name: "GB18030", charset: simplifiedchinese.GB18030},
		codec{name: "ISO-8859-1", charset: charmap.ISO8859_1},
		codec{name: "ISO-8859-2", charset: charmap.ISO8859_2},
		codec{name: "ISO-8859-15", charset: charmap.ISO8859_15},
		codec{name: "CP437", charset: charmap.CodePage437},
		codec{name: "CP866", charset: charmap.CodePage866},
	)
}

// Encodings lists the names that DecodeAs and Convert take.
func Encodings() []string {
	var names []string
	for _, each := range allCodecs() {
		names = append(names, each.name)
	}
	return names
}

func codecNamed(name string) (codec, error) {
	for _, each := range allCodecs() {
		if each.name == name {
			return each, nil
		}
	}
	return codec{}, fmt.Errorf("%q is not a known encoding", name)
}

// DecodeAs is Decode in a given encoding, if one is given. The data alone says whether it has a byte order mark.
func DecodeAs(data []byte, encoding string) (File, error) {
	if encoding == "" {
		return Decode(data)
	}
	const marked = " with BOM"
	plain := strings.TrimSuffix(encoding, marked)
	withMark, err := codecNamed(plain + marked)
	if err == nil && bytes.HasPrefix(data, []byte(withMark.bom)) {
		return decodeAs(withMark, data), nil
	}
	if err == nil {
		return decodeAs(codec{name: plain, charset: withMark.charset}, data), nil
	}
	named, err := codecNamed(encoding)
	if err != nil {
		return File{}, err
	}
	return decodeAs(named, data), nil
}

// Convert returns the file with another text, all of it stored anew in form. It refuses to lose a character or a byte.
func (f File) Convert(text string, form Form) (File, error) {
	if form == (Form{}) {
		return f.WithText(text)
	}
	if strings.Contains(text, "\uFFFD") && !f.decodesCleanly() {
		return File{}, fmt.Errorf("some of its bytes are not valid %s and would be lost; reopen it in the right encoding, or replace each \uFFFD", f.Encoding)
	}
	target := f.codec
	if form.Encoding != "" {
		var err error
		if target, err = codecNamed(form.Encoding); err != nil {
			return File{}, err
		}
	}
	stored, err := f.withLineEnding(text, form.LineEnding)
	if err == nil {
		stored, err = target.encode(stored)
	}
	if err != nil {
		return File{}, err
	}
	return decodeAs(target, []byte(target.bom+stored)), nil
}

func (f File) withLineEnding(text, lineEnding string) (string, error) {
	if lineEnding == "" {
		edited, err := decodeAs(plainUTF8, []byte(f.decoded)).WithText(text)
		return edited.decoded, err
	}
	end, known := lineEnds[lineEnding]
	if !known {
		return "", fmt.Errorf("%q is not a kind of line end", lineEnding)
	}
	return strings.ReplaceAll(Normalize(text), "\n", end), nil
}

func (f File) decodesCleanly() bool {
	if !strings.Contains(f.decoded, "\uFFFD") {
		return true
	}
	again, err := f.codec.encode(f.decoded)
	return err == nil && f.codec.bom+again == string(f.data)
}
