package search

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"transom/backend/workspace"
)

const (
	maxQueryLength = 10_000
	// How many bytes of a hit's line are kept on each side of it.
	beforeLength, afterLength = 60, 160
)

// TextQuery is what the user looks for. Include and Exclude are lists of globs.
type TextQuery struct {
	Text      string `json:"text"`
	MatchCase bool   `json:"matchCase"`
	WholeWord bool   `json:"wholeWord"`
	Regex     bool   `json:"regex"`
	Include   string `json:"include"`
	Exclude   string `json:"exclude"`
	Ignored   bool   `json:"ignored"`
}

// TextHit is one match. Line and Column count from 1; Column and From count UTF-16 units, From in the file's whole text.
type TextHit struct {
	Line   int      `json:"line"`
	Column int      `json:"column"`
	From   int      `json:"from"`
	Before string   `json:"before"`
	Text   string   `json:"text"`
	After  string   `json:"after"`
	Groups []string `json:"groups,omitempty"`
}

// FileHits are the matches in one file. Version is the TextVersion of what was searched.
type FileHits struct {
	Path    string    `json:"path"`
	Version string    `json:"version"`
	Hits    []TextHit `json:"hits"`
}

// TextVersion identifies a text, whether it is on disk or in the editor.
func TextVersion(text string) string { return workspace.Version([]byte(text)) }

// TextSearch is a checked TextQuery. It is safe for concurrent use.
type TextSearch struct {
	query            TextQuery
	pattern          *pattern
	multiline        bool
	include, exclude globs
}

// NewText checks a query.
func NewText(query TextQuery) (*TextSearch, error) {
	if query.Text == "" || len(query.Text) > maxQueryLength {
		return nil, fmt.Errorf("The text to find must be 1 to %d bytes long.", maxQueryLength)
	}
	expression, flags := query.Text, "(?mi)"
	if !query.Regex {
		expression = regexp.QuoteMeta(expression)
	}
	if query.MatchCase {
		flags = "(?m)"
	}
	tree, err := syntax.Parse(flags+expression, syntax.Perl)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		if unsupported.MatchString(invalid.Expr) {
			return nil, errors.New("Lookaround and backreferences are not supported. Match the surrounding text with a group, and put it back with $1.")
		}
		return nil, fmt.Errorf("This is not a valid regular expression: %s in %s", invalid.Code, strings.TrimPrefix(invalid.Expr, flags))
	}
	s := &TextSearch{query: query, pattern: &pattern{}}
	if s.pattern.regexp, err = regexp.Compile(flags + expression); err != nil {
		return nil, err
	}
	s.pattern.findNeedles(tree)
	s.multiline = lineBreak.MatchString(expression)
	if query.WholeWord && !lazy.MatchString(expression) {
		s.pattern.regexp.Longest() // or get|getAll would never find the word getAll
	}
	if s.include, err = parseGlobs(query.Include); err == nil {
		s.exclude, err = parseGlobs(query.Exclude)
	}
	return s, err
}

var (
	unsupported = regexp.MustCompile(`^(\(\?(=|!|<=|<!)|\\[1-9]$)`)
	lineBreak   = regexp.MustCompile(`\n|(^|[^\\])(\\\\)*\\n`)
	lazy        = regexp.MustCompile(`[*+?}]\?`)
)

// In returns at most limit matches in a file's text. They lie within lines, unless the query names a line break.
func (s *TextSearch) In(path, text string, limit int) FileHits {
	found := FileHits{Path: path, Hits: []TextHit{}}
	folded := s.pattern.fold(text)
	if !s.pattern.holdsNeedle(folded) {
		return found
	}
	// Folding other letters than ASCII can move offsets.
	aligned := s.pattern.ascii || !s.pattern.folded
	at := position{text: text, line: 1}
	for start := 0; start < len(text) && len(found.Hits) < limit; {
		piece := text[start:]
		if !s.multiline {
			piece, _, _ = strings.Cut(piece, "\n")
		}
		if aligned && s.pattern.holdsNeedle(folded[start:start+len(piece)]) || !aligned && s.pattern.mayMatch(piece) {
			for _, span := range s.spans(piece, limit-len(found.Hits)) {
				found.Hits = append(found.Hits, at.hit(start, span))
			}
		}
		start += len(piece) + 1
	}
	if len(found.Hits) > 0 {
		found.Version = TextVersion(text)
	}
	return found
}

func (s *TextSearch) spans(text string, limit int) (spans [][]int) {
	if !s.query.WholeWord {
		return s.pattern.regexp.FindAllStringSubmatchIndex(text, limit)
	}
	for _, span := range s.pattern.regexp.FindAllStringSubmatchIndex(text, -1) {
		if len(spans) < limit && !insideWord(text, span[0]) && !insideWord(text, span[1]) {
			spans = append(spans, span)
		}
	}
	return spans
}

// insideWord stands in for \B, which knows only ASCII.
func insideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return joinsWords(before) && joinsWords(after)
}

// joinsWords leaves out the scripts that put no spaces between words.
func joinsWords(char rune) bool {
	return char == '_' || unicode.In(char, unicode.L, unicode.N, unicode.M) && !unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
