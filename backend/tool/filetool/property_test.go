package filetool_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// storage is a way of saving a file. Its words are text that it can hold.
type storage struct {
	name, bom string
	charset   encoding.Encoding
	words     string
}

var storages = []storage{
	{"UTF-8", "", encoding.Nop, "total naïve 合計 🙂"},
	{"UTF-8 with BOM", "\xEF\xBB\xBF", encoding.Nop, "total naïve 合計 🙂"},
	{"UTF-8 with stray bytes", "", encoding.Nop, "合計\xFF合計 é\xC3-é total"},
	{"UTF-16 LE with BOM", "\xFF\xFE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "total 合計 🙂 上"},
	{"UTF-16 BE with BOM", "\xFE\xFF", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "total 合計 🙂 上"},
	{"UTF-16 LE", "", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "total 合計 🙂 上"},
	{"UTF-16 BE", "", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "total 合計 🙂 上"},
	{"GBK", "", simplifiedchinese.GBK, "计算总价 返回结果 用户的订单 total"},
	{"Shift-JIS", "", japanese.ShiftJIS, "合計を計算する 表示 ソース total"},
	{"Windows-1251", "", charmap.Windows1251, "Сумма заказа скидка total"},
	{"Windows-1252", "", charmap.Windows1252, "café Größe “quoted” total"},
}

// The expected bytes are put together line by line, apart from the code under test.
func TestPatchChangesOnlyThePatchedBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 11))
	for _, s := range storages {
		t.Run(s.name, func(t *testing.T) {
			b := newBench(t, nil)
			for round := range 24 {
				endings := [][]string{{"\n"}, {"\r\n"}, {"\r"}, {"\n", "\r\n"}}[round%4]
				bodies, ends := randomLines(random, strings.Fields(s.words), endings)
				store := func(bodies []string) string {
					var text strings.Builder
					for i, body := range bodies {
						text.WriteString(strings.ReplaceAll(body, "\n", ends[i]) + ends[i])
					}
					stored, err := s.charset.NewEncoder().String(text.String())
					b.Must(err)
					return s.bom + stored
				}
				// The search spans the lines around the target, whose own bytes must stay.
				target := random.IntN(len(bodies) - 1)
				first, last := random.IntN(target+1), target+random.IntN(len(bodies)-target)
				edited := slices.Clone(bodies)
				word := strings.ToValidUTF8(strings.Fields(s.words)[0], "")
				edited[target] = strings.Replace(bodies[target], "<", []string{"", word + " <", word + "\n<"}[random.IntN(3)], 1)
				seen := func(bodies []string) string {
					return strings.ToValidUTF8(strings.Join(bodies[first:last+1], "\n"), "\uFFFD")
				}
				name := fmt.Sprint("file", round)
				b.Write(name, store(bodies))
				b.call("file_patch", args{"path": name, "search": seen(bodies), "replace": seen(edited)})
				b.Expect(name, store(edited))
			}
		})
	}
}

func randomLines(random *rand.Rand, words, endings []string) (bodies, ends []string) {
	for i := range 3 + random.IntN(8) {
		random.Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
		bodies = append(bodies, fmt.Sprintf("%s <%d> %s", words[0], i, strings.Join(words[1:], " ")))
		ends = append(ends, endings[random.IntN(len(endings))])
	}
	if random.IntN(2) == 0 {
		ends[len(ends)-1] = ""
	}
	return bodies, ends
}
