package textfile

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SniffLength is how many bytes at its start decide whether a file is binary.
const SniffLength = 8 << 10

// IsBinary reports whether a file that begins with head is not text.
func IsBinary(head []byte) bool {
	_, _, err := sniff(head)
	return err != nil
}

func detect(data []byte) (codec, error) {
	sniffed, certain, err := sniff(data)
	if certain || err != nil {
		return sniffed, err
	}
	if isMostlyUTF8(data) {
		return plainUTF8, nil
	}
	return guessLegacy(data), nil
}

// sniff tells binary from text, and finds the encodings that a file's start gives away.
func sniff(data []byte) (found codec, certain bool, err error) {
	head := data[:min(len(data), SniffLength)]
	for _, marked := range markedCodecs {
		if body, has := bytes.CutPrefix(head, []byte(marked.bom)); has {
			if strings.Contains(marked.decode(body), "\x00") {
				return codec{}, false, ErrBinary
			}
			return marked, true, nil
		}
	}
	if bytes.IndexByte(head, 0) >= 0 {
		found, err = unmarkedUTF16(head)
		return found, true, err
	}
	if !isMostlyUTF8(head) && countControls(head) > 1+len(head)/50 {
		return codec{}, false, ErrBinary
	}
	return codec{}, false, nil
}

// unmarkedUTF16 accepts the byte order that gives printable text with more ASCII in it.
func unmarkedUTF16(head []byte) (codec, error) {
	best, most := codec{}, 0
	for _, candidate := range []codec{utf16LE, utf16BE} {
		// The head may end inside a character.
		text := strings.TrimSuffix(candidate.decode(head), "\uFFFD")
		ascii, odd, total := 0, 0, 0
		for _, char := range text {
			total++
			switch {
			case isControl(char) || char == utf8.RuneError || char >= 0x80 && !unicode.IsGraphic(char) && !unicode.Is(unicode.Cf, char):
				odd++
			case char < utf8.RuneSelf:
				ascii++
			}
		}
		isProse := strings.ContainsAny(text, " \n") || ascii == total && total > 1
		if isProse && odd <= total/100 && ascii > most && !strings.Contains(text, "\x00") {
			best, most = candidate, ascii
		}
	}
	if most == 0 {
		return codec{}, ErrBinary
	}
	return best, nil
}

// isMostlyUTF8 allows for stray bytes. Other encodings seldom form valid sequences by chance.
func isMostlyUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	balance := 0
	for len(data) > 0 {
		char, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if char == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}

func countControls(data []byte) int {
	count := 0
	for _, b := range data {
		if isControl(rune(b)) {
			count++
		}
	}
	return count
}

// isControl leaves out the controls that logs and old text files hold.
func isControl(char rune) bool {
	return char < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1A\x1B", char)
}
