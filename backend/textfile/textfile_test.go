package textfile_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"transom/backend/textfile"
)

var samples = []struct {
	name    string
	charset encoding.Encoding
	texts   []string
}{
	{"UTF-8", unicode.UTF8, []string{"", "plain\n", "naïve 語 🙂\n", "\x1b[31mred\x1b[0m\n"}},
	{"UTF-8 with BOM", unicode.UTF8BOM, []string{"x", "é\n"}},
	{"UTF-16 LE with BOM", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), []string{"a🙂\n"}},
	{"UTF-16 BE with BOM", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), []string{"a🙂\n"}},
	{"UTF-32 LE with BOM", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), []string{"a🙂\n"}},
	{"UTF-16 LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), []string{"x=1", "计算一下总价\n", "Привет, мир\n"}},
	{"UTF-16 BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), []string{"x=1", "计算一下总价\n"}},
	{"Windows-1252", charmap.Windows1252, []string{
		"café\n", "// Größe ändern\n", "don’t “quote” – €5\n", "# informação à noite\n", "© 2020 ¿qué?\n", "l’été\n", "päivää\n",
		"name,city\nJosé,São Paulo\nZoë,Malmö\nSøren,Århus\n", "20 °C ± 1 µm\n",
	}},
	{"Windows-1251", charmap.Windows1251, []string{
		"// Привет, мир\nx := 1\n", "# итог\n", "s = \"Ошибка\"\n", "print(\"да\\nнет\")\n", "; Налаштування її програми\n",
		"// Функция считает общую сумму заказа с учётом скидки и возвращает её.\n",
	}},
	{"GBK", simplifiedchinese.GBK, []string{
		"// 计算总价\nx := 1\n", "# 你好，世界\n", "s = \"错误\"\n", "// 获取user列表\n", "// 这个函数计算订单的总金额，并且返回打折以后的结果。\n",
	}},
	{"Shift-JIS", japanese.ShiftJIS, []string{
		"// 合計を計算する\nx := 1\n", "# こんにちは\n", "s = \"表示\"\n", "日本語\n", "// ソースコード\n",
	}},
	{"EUC-JP", japanese.EUCJP, []string{"// この関数は注文の合計を計算して、その結果を返します。\n"}},
	{"EUC-KR", korean.EUCKR, []string{"// 이 함수는 주문의 합계를 계산하고 그 결과를 반환합니다. 사용자가 입력한 값이 없으면 오류를 표시합니다.\n"}},
	{"Big5", traditionalchinese.Big5, []string{"// 這個函數計算訂單的總金額，並且傳回打折以後的結果。\n"}},
	{"KOI8-R", charmap.KOI8R, []string{"// Функция считает общую сумму заказа и возвращает результат.\n"}},
}

func TestDecodeFindsTheEncoding(t *testing.T) {
	for _, sample := range samples {
		for _, text := range sample.texts {
			for _, ending := range []string{"\n", "\r\n"} {
				stored, err := sample.charset.NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
				if err != nil {
					t.Fatal(err)
				}
				if file := decode(t, stored); file.Text != text || file.Encoding != sample.name {
					t.Errorf("%q in %s was read as %q in %s", text, sample.name, file.Text, file.Encoding)
				}
				stream, err := textfile.NewStream(strings.NewReader(stored))
				if err != nil {
					t.Fatal(err)
				}
				if got := slices.Collect(stream.Lines(t.Context())); !slices.Equal(got, slices.Collect(textfile.Lines(text))) {
					t.Errorf("%q in %s was streamed as %q", text, sample.name, got)
				}
			}
		}
	}
}

func decode(t *testing.T, stored string) textfile.File {
	t.Helper()
	file, err := textfile.Decode([]byte(stored))
	if err != nil {
		t.Fatalf("%q: %v", stored, err)
	}
	return file
}

func TestLineEndings(t *testing.T) {
	for stored, want := range map[string][2]string{
		"a":              {"a", "LF"},
		"a\r\nb\r\n":     {"a\nb\n", "CRLF"},
		"a\r\nb\n":       {"a\nb\n", "mixed"},
		"a\rb\r":         {"a\nb\n", "CR"},
		"a\r\r\nb\r\r\n": {"a\nb\n", "CRLF"},
		"1%\r2%\n":       {"1%\r2%\n", "LF"},
	} {
		if file := decode(t, stored); [2]string{file.Text, file.LineEnding} != want {
			t.Errorf("%q gave %q with %s", stored, file.Text, file.LineEnding)
		}
	}
}

func TestBinary(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, stored := range []string{
		"\x00", "\x00\x00\x00\x00", "a\x00b", "ab\x00cd", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "\x01\x00\x02\x00\x03\x00\x20\x00",
		"\xFF\xFEa\x00\x00\x00", "some text\n\x00more text\n", string(noise), strings.ReplaceAll(string(noise), "\x00", ""),
	} {
		if _, err := textfile.Decode([]byte(stored)); !errors.Is(err, textfile.ErrBinary) {
			t.Errorf("%.20q: got %v", stored, err)
		}
	}
}

func TestWithTextKeepsOtherBytes(t *testing.T) {
	tests := []struct{ name, stored, text, want string }{
		{"mixed ends", "a\r\nb\nc\r\n", "A\nB\nC\n", "A\r\nB\nC\r\n"},
		{"new line among mixed", "a\nb\r\nc\r\n", "a\nb\nx\nc\n", "a\nb\r\nx\r\nc\r\n"},
		{"append with no final end", "a\r\nb", "a\nb\nc", "a\r\nb\r\nc"},
		{"CRLF given", "a\nb\n", "a\r\nc\r\n", "a\nc\n"},
		{"CR", "a\rb\r", "a\nx\nb\n", "a\rx\rb\r"},
		{"BOM", "\uFEFFa\n", "b\n", "\uFEFFb\n"},
		{"BOM given again", "\uFEFFa\n", "\uFEFFb\n", "\uFEFFb\n"},
		{"stray byte", "é a\xFFb\n", "é x\uFFFDy\n", "é x\xFFy\n"},
		{"lone surrogate", "\xFF\xFE\x00\xD8a\x00", "\uFFFDb", "\xFF\xFE\x00\xD8b\x00"},
		{"odd length in UTF-16", "\xFF\xFEa\x00b", "c\uFFFD", "\xFF\xFEc\x00b"},
		{"second code for a character", "\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\x87\x90 1\n", "こんにちは≒ 2\n", "\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\x87\x90 2\n"},
	}
	for _, test := range tests {
		got, err := decode(t, test.stored).WithText(test.text)
		if err != nil || string(got.Bytes()) != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, got.Bytes(), err, test.want)
		}
	}
}

func TestCharacterThatTheEncodingLacks(t *testing.T) {
	_, err := decode(t, "caf\xE9\n").WithText("café é→\n")
	if err == nil || !strings.Contains(err.Error(), "Windows-1252, cannot hold '→' (U+2192)") {
		t.Errorf("got %v", err)
	}
}

func TestCutFallsBetweenCharacters(t *testing.T) {
	for limit, want := range []string{"", "a", "a", "a", "a語", "a語"} {
		if got := textfile.Cut("a語", limit); got != want {
			t.Errorf("limit %d gave %q", limit, got)
		}
	}
}
