package search

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// pattern is a regular expression behind a test for plain text, which is many times faster.
type pattern struct {
	regexp *regexp.Regexp
	// needles are texts of which every match holds one. With none, anything may match.
	needles []string
	folded  bool
	ascii   bool // no needle has other characters
}

func compile(expression string, ignoreCase bool) (*pattern, error) {
	if ignoreCase {
		expression = "(?i)" + expression
	}
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		if invalid, ok := errors.AsType[*syntax.Error](err); ok {
			err = fmt.Errorf("%s in `%s`", invalid.Code, strings.TrimPrefix(invalid.Expr, "(?i)"))
		}
		return nil, fmt.Errorf(`the pattern is not a valid regular expression: %w. Put \ before a literal ( ) [ { . * + ? or |; lookaround and backreferences are not supported`, err)
	}
	p := &pattern{}
	if slices.ContainsFunc(p.needlesOf(tree), func(needle string) bool { return strings.Contains(needle, "\n") }) {
		return nil, errors.New("the pattern spans lines, and lines are matched one at a time; search for one of them and set context")
	}
	p.findNeedles(tree)
	p.regexp, err = regexp.Compile(expression)
	return p, err
}

func (p *pattern) findNeedles(tree *syntax.Regexp) {
	p.needles = p.needlesOf(tree)
	joined := strings.Join(p.needles, "")
	p.ascii = utf8.RuneCountInString(joined) == len(joined)
	for i, needle := range p.needles {
		p.needles[i] = p.fold(needle)
	}
}

func (p *pattern) needlesOf(node *syntax.Regexp) []string {
	var needles []string
	switch node.Op {
	case syntax.OpLiteral:
		p.folded = p.folded || node.Flags&syntax.FoldCase != 0
		return []string{string(node.Rune)}
	case syntax.OpCapture, syntax.OpPlus:
		return p.needlesOf(node.Sub[0])
	case syntax.OpConcat:
		for _, part := range node.Sub {
			if own := p.needlesOf(part); shortest(own) > shortest(needles) {
				needles = own
			}
		}
	case syntax.OpAlternate:
		for _, branch := range node.Sub {
			own := p.needlesOf(branch)
			if own == nil {
				return nil
			}
			needles = append(needles, own...)
		}
	}
	return needles
}

func shortest(needles []string) int {
	if needles == nil {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b string) int { return len(a) - len(b) }))
}

func (p *pattern) fold(text string) string {
	if !p.folded {
		return text
	}
	if !p.ascii {
		// Upper case first, for letters with two small forms, such as σ and ς.
		return strings.ToLower(strings.ToUpper(text))
	}
	// Setting the case bit of every byte is quickest. It also merges a few signs, which the regexp tells apart.
	folded := []byte(text)
	rest := folded
	for ; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, binary.LittleEndian.Uint64(rest)|('a'-'A')*0x0101010101010101)
	}
	for i := range rest {
		rest[i] |= 'a' - 'A'
	}
	return string(folded)
}

func (p *pattern) mayMatch(text string) bool {
	return p.needles == nil || p.holdsNeedle(p.fold(text))
}

func (p *pattern) holdsNeedle(folded string) bool {
	return p.needles == nil || slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(folded, needle) })
}

// find returns where the first match in line begins, or -1.
func (p *pattern) find(line string) int {
	if p.mayMatch(line) {
		if span := p.regexp.FindStringIndex(line); span != nil {
			return span[0]
		}
	}
	return -1
}
