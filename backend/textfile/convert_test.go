package textfile_test

import (
	"bytes"
	"strings"
	"testing"

	"transom/backend/textfile"
)

func TestConvert(t *testing.T) {
	for _, test := range []struct {
		stored, text string
		form         textfile.Form
		want         string
	}{
		{"a\r\nb\n", "a\nb\nc\n", textfile.Form{LineEnding: "CRLF"}, "a\r\nb\r\nc\r\n"},
		{"\xEF\xBB\xBFa\r\n", "a\n", textfile.Form{LineEnding: "LF"}, "\xEF\xBB\xBFa\n"},
		{"\xEF\xBB\xBFa\r\nb\n", "a\nb\n", textfile.Form{Encoding: "UTF-8"}, "a\r\nb\n"},
		{"", "я\n", textfile.Form{Encoding: "UTF-16 LE with BOM", LineEnding: "CRLF"}, "\xFF\xFE\x4F\x04\r\x00\n\x00"},
		{"я\r", "я\n", textfile.Form{Encoding: "CP866"}, "\xEF\r"},
		{"я", "я語", textfile.Form{Encoding: "KOI8-R"}, "cannot hold '語'"},
		{"éé\xFF\n", "éé\uFFFD\n", textfile.Form{LineEnding: "CRLF"}, "would be lost"},
		{"éé\xFF\n", "éé\n", textfile.Form{LineEnding: "CRLF"}, "éé\r\n"},
		{"a", "a", textfile.Form{Encoding: "EBCDIC"}, "not a known encoding"},
	} {
		file, err := textfile.Decode([]byte(test.stored))
		if err == nil {
			file, err = file.Convert(test.text, test.form)
		}
		if err != nil && !strings.Contains(err.Error(), test.want) || err == nil && string(file.Bytes()) != test.want {
			t.Errorf("%q to %v: got %q, %v", test.stored, test.form, file.Bytes(), err)
		}
	}
}

func TestAFileOpenedInTheWrongEncodingKeepsItsBytes(t *testing.T) {
	stored := []byte("plain text\n\xCF\xF0\xE8\xE2\xE5\xF2 \x81\x98!\n\n")
	for _, encoding := range textfile.Encodings() {
		file, err := textfile.DecodeAs(stored, encoding)
		if err == nil {
			file, err = file.WithText(file.Text + "x")
		}
		if err != nil || !bytes.HasPrefix(file.Bytes(), stored) {
			t.Errorf("%s: got %q, %v", encoding, file.Bytes(), err)
		}
	}
}

func TestPagesHoldEachCharacterOnce(t *testing.T) {
	for name, text := range map[string]string{
		"lines":    strings.Repeat("这是一行文字，很长 😀\n", 14_000),
		"one line": strings.Repeat("这是一行文字，很长 😀", 14_000),
	} {
		for _, encoding := range []string{"UTF-8", "UTF-8 with BOM", "UTF-16 BE with BOM", "UTF-32 LE with BOM", "GBK"} {
			if encoding == "GBK" {
				text = strings.ReplaceAll(text, "😀", "好")
			}
			file, err := textfile.New("").Convert(text, textfile.Form{Encoding: encoding, LineEnding: "CRLF"})
			if err != nil {
				t.Fatal(err)
			}
			pages, err := textfile.NewPages(bytes.NewReader(file.Bytes()))
			var joined strings.Builder
			for page := 0; err == nil && page*textfile.PageSize < len(file.Bytes()); page++ {
				var part string
				part, err = pages.Text(page)
				joined.WriteString(part)
			}
			if err != nil || joined.String() != text {
				t.Errorf("%s in %s: %d bytes for %d, %v", name, encoding, joined.Len(), len(text), err)
			}
		}
	}
}
