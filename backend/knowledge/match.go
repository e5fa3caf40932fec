package knowledge

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"transom/backend/textfile"
)

const (
	maxQueryBytes = 16 << 10
	maxQueryPaths = 200
	stemLength    = 6
	globSigns     = "*?[{"
)

var (
	commonWords = strings.Fields(`the and for with that this from into are was were not but all any can has have its our you your they them then than when
		what which will would should must never always use used uses using add adds make makes new each every only also there here how why does please
		file files code task step one two get set out now для что как это при или все без его они так нужно`)
	endings   = []string{"ing", "ed", "es", "s", "e"}
	pathLike  = regexp.MustCompile(`[\pL\pN_.*-]*(?:/[\pL\pN_.*-]+)+|[\pL\pN_-]+\.[A-Za-z][A-Za-z0-9]{0,7}\b`)
	camelCase = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// terms maps the stem of each telling word of a text to that word. Scripts without spaces give pairs of characters.
type terms map[string]string

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func termsOf(texts ...string) terms {
	found := terms{}
	text := strings.ToLower(camelCase.ReplaceAllString(textfile.Cut(strings.Join(texts, " "), maxQueryBytes), "$1 $2"))
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unspaced(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if stem := stemOf(word); stem != "" && found[stem] == "" {
			found[stem] = word
		}
	}
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return !unspaced(r) }) {
		for letters := []rune(run); len(letters) >= 2; letters = letters[1:] {
			found[string(letters[:2])] = string(letters[:2])
		}
	}
	return found
}

// stemOf is empty for a word that tells nothing.
func stemOf(word string) string {
	if len([]rune(word)) < 3 || slices.Contains(commonWords, word) {
		return ""
	}
	for _, ending := range endings {
		if stem, has := strings.CutSuffix(word, ending); has && len(stem) >= 3 && !strings.HasSuffix(word, "ss") {
			word = stem
			break
		}
	}
	letters := []rune(word)
	if len(letters) > 4 && unicode.Is(unicode.Cyrillic, letters[0]) {
		letters = []rune(strings.TrimRight(word, "аеиоуыэюяйь"))
	}
	return string(letters[:min(len(letters), stemLength)])
}

// shared returns the words of t that other has too, sorted.
func (t terms) shared(other terms) (words []string) {
	for stem, word := range t {
		if other[stem] != "" {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}

func pathsIn(text string) (paths []string) {
	for _, found := range pathLike.FindAllString(textfile.Cut(text, maxQueryBytes), maxQueryPaths) {
		paths = append(paths, strings.TrimPrefix(strings.TrimRight(found, "."), "./"))
	}
	return paths
}

// covers reports whether a glob takes in a path. A folder takes in all that it holds, and a glob without a slash holds at any depth.
func covers(glob, name string) bool {
	glob, name = strings.TrimSuffix(glob, "/"), strings.TrimSuffix(name, "/")
	if glob == "." || glob == name || strings.HasPrefix(name, glob+"/") {
		return true
	}
	switch fixed := strings.IndexAny(glob, globSigns); {
	case fixed < 0:
		return false
	case !strings.Contains(glob, "/"):
		glob = "**/" + glob
	case !strings.Contains(glob, `\`) && !strings.HasPrefix(name+"/", glob[:fixed]):
		return false // most globs end here, at a fraction of a match's cost
	}
	// Matching tries every mix of alternatives, so a pattern with very many is taken to match nothing.
	return strings.Count(glob, "{") <= 4 && (doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name))
}

// overlap reports whether two paths or globs are likely to have a file in common.
func overlap(a, b string) bool {
	if covers(a, b) || covers(b, a) {
		return true
	}
	if !strings.ContainsAny(a, globSigns) || !strings.ContainsAny(b, globSigns) {
		return false
	}
	baseA, _ := doublestar.SplitPattern(a)
	baseB, _ := doublestar.SplitPattern(b)
	kindA, kindB := path.Ext(a), path.Ext(b)
	return (covers(baseA, baseB) || covers(baseB, baseA)) && (kindA == "" || kindB == "" || kindA == kindB || strings.ContainsAny(kindA+kindB, globSigns))
}

// firstOverlap returns the first of own that overlaps any of wanted, or "".
func firstOverlap(own, wanted []string) string {
	for _, glob := range own {
		if slices.ContainsFunc(wanted, func(name string) bool { return overlap(glob, name) }) {
			return glob
		}
	}
	return ""
}
