package textfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

const (
	sampleLength  = 4 << 10
	closeShare    = 0.1 // encodings this near to the best are left to chardet
	minConfidence = 25  // below it, chardet's answer is noise
)

// legacyCodec is an encoding from before Unicode.
type legacyCodec struct {
	codec
	aliases []string // chardet's names
	// isOrdinary reports whether text[i], which is not ASCII, is what people write in this encoding.
	isOrdinary func(c codec, text []rune, i int) bool
}

// legacyCodecs is in order of preference.
var legacyCodecs = []legacyCodec{
	{codec{name: "Windows-1252", charset: charmap.Windows1252}, []string{"windows-1252", "ISO-8859-1"}, isOrdinaryLatin},
	{codec{name: "Windows-1251", charset: charmap.Windows1251}, []string{"windows-1251"}, isOrdinaryCyrillic},
	{codec{name: "GBK", charset: simplifiedchinese.GBK}, []string{"GB18030", "GB-18030"}, storedWithin(0xA1, "\xA1\xA3\xB0\xD7")},
	{codec{name: "Shift-JIS", charset: japanese.ShiftJIS}, []string{"Shift_JIS"}, storedWithin(0x40, "\x81\x83\x88\x98")},
	{codec{name: "EUC-JP", charset: japanese.EUCJP}, []string{"EUC-JP"}, storedWithin(0xA1, "\xA1\xA5\xB0\xCF")},
	{codec{name: "EUC-KR", charset: korean.EUCKR}, []string{"EUC-KR"}, storedWithin(0xA1, "\xA1\xA3\xB0\xC8")},
	{codec{name: "Big5", charset: traditionalchinese.Big5}, []string{"Big5"}, storedWithin(0x40, "\xA1\xC6")},
	{codec{name: "KOI8-R", charset: charmap.KOI8R}, []string{"KOI8-R"}, isOrdinaryCyrillic},
	{codec{name: "Windows-1250", charset: charmap.Windows1250}, []string{"windows-1250", "ISO-8859-2"}, isOrdinaryLatin},
}

// guessLegacy picks the encoding in which the text looks most ordinary. chardet
// only settles close calls: it needs paragraphs, and source code often has one comment.
func guessLegacy(data []byte) codec {
	sample := sampleNonASCII(data)
	shares := make([]float64, len(legacyCodecs))
	for i, candidate := range legacyCodecs {
		shares[i] = candidate.ordinaryShare(sample)
	}
	best := slices.Max(shares)
	guesses, _ := chardet.NewTextDetector().DetectAll(sample) // an error means no guesses
	chosen, confidence := slices.Index(shares, best), minConfidence
	for i, candidate := range legacyCodecs {
		for _, guess := range guesses {
			if shares[i] >= best-closeShare && guess.Confidence > confidence && slices.Contains(candidate.aliases, guess.Charset) {
				chosen, confidence = i, guess.Confidence
			}
		}
	}
	return legacyCodecs[chosen].codec
}

func sampleNonASCII(data []byte) []byte {
	const lead = 80
	var sample []byte
	for line := range bytes.Lines(data) {
		if first := slices.IndexFunc(line, func(b byte) bool { return b >= utf8.RuneSelf }); first >= 0 {
			sample = append(sample, line[max(0, first-lead):min(len(line), first+sampleLength)]...)
		}
		if len(sample) >= sampleLength {
			break
		}
	}
	return sample
}

func (c legacyCodec) ordinaryShare(sample []byte) float64 {
	text := []rune("  " + c.decode(sample) + "  ")
	ordinary, total := 0, 0
	for i, char := range text {
		if char < utf8.RuneSelf {
			continue
		}
		total++
		if char != utf8.RuneError && c.isOrdinary(c.codec, text, i) {
			ordinary++
		}
	}
	return float64(ordinary) / float64(max(total, 1))
}

// isOrdinaryLatin expects accents and signs alone, or in pairs that touch a plain letter.
func isOrdinaryLatin(_ codec, text []rune, i int) bool {
	start, end := i, i+1
	for text[start-1] >= utf8.RuneSelf && end-start <= 3 {
		start--
	}
	for text[end] >= utf8.RuneSelf && end-start <= 3 {
		end++
	}
	before, after := isASCIILetter(text[start-1]), isASCIILetter(text[end])
	if before && after && !unicode.IsLetter(text[i]) && !strings.ContainsRune("’‘´·–—…\u00A0\u00AD", text[i]) {
		return false
	}
	switch end - start {
	case 1:
		return true
	case 2:
		return before || after || text[start] == '\u00A0' || text[end-1] == '\u00A0'
	}
	return end-start == 3 && before && after
}

// isOrdinaryCyrillic expects whole words of Cyrillic letters, with no capital after a small one.
func isOrdinaryCyrillic(_ codec, text []rune, i int) bool {
	char := text[i]
	if (char < 'А' || char > 'я') && !strings.ContainsRune("ЁёІіЇїЄєЎў", char) {
		return strings.ContainsRune("«»–—№…“”„’\u00A0", char)
	}
	touchesLatin := isASCIILetter(text[i-1]) && text[i-2] != '\\' || isASCIILetter(text[i+1])
	return !touchesLatin && (!unicode.IsUpper(char) || !unicode.IsLower(text[i-1]))
}

// storedWithin expects two bytes: the first in one of the ranges that hold
// punctuation and everyday characters, given as pairs, and the second from minTrail on.
func storedWithin(minTrail byte, leadRanges string) func(codec, []rune, int) bool {
	return func(c codec, text []rune, i int) bool {
		stored, err := c.encode(string(text[i]))
		if err != nil || len(stored) != 2 || stored[1] < minTrail {
			return false
		}
		for ranges := leadRanges; ranges != ""; ranges = ranges[2:] {
			if ranges[0] <= stored[0] && stored[0] <= ranges[1] {
				return true
			}
		}
		return false
	}
}

func isASCIILetter(char rune) bool { return char < utf8.RuneSelf && unicode.IsLetter(char) }
