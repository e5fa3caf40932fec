package patch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/textfile"
)

// The lines that give an apply_patch text its structure.
const (
	beginMark  = "*** Begin Patch"
	endMark    = "*** End Patch"
	moveMark   = "*** Move to:"
	eofMark    = "*** End of File"
	anchorMark = "@@"
)

// Operation is what a section does to its file, as the section's first line begins.
type Operation string

// The operations.
const (
	Add    Operation = "*** Add File:"
	Update Operation = "*** Update File:"
	Delete Operation = "*** Delete File:"
)

// Section is the part of a patch that is about one file.
type Section struct {
	Operation Operation
	Path      string
	// Content is for Add, and the rest for Update.
	Content string
	MoveTo  string
	Hunks   []Hunk
}

// Hunk replaces whole lines. Old and New include the lines around the change, and each line ends in LF.
type Hunk struct {
	// Anchors are lines above the change, the outermost first.
	Anchors  []string
	Old, New string
	AtEnd    bool
}

// Parse reads the apply_patch format, also inside a here-document or a code fence.
func Parse(text string) ([]Section, error) {
	p := parser{lines: slices.Collect(textfile.Lines(textfile.Normalize(strings.TrimSpace(text))))}
	var sections []Section
	open := false
	for p.more() {
		line := strings.TrimSpace(p.lines[p.at])
		switch {
		case line == beginMark || line == endMark:
			open = line == beginMark
		case line == "" || !open && isWrapping(line):
		case !open:
			return nil, p.fault(fmt.Sprintf("is outside the patch, which must begin with the line %q and end with %q", beginMark, endMark))
		default:
			section, err := p.section()
			if err != nil {
				return nil, err
			}
			sections = append(sections, section)
			continue
		}
		p.at++
	}
	if open {
		return nil, fmt.Errorf("the patch does not end with the line %q, so it may be cut short", endMark)
	}
	if len(sections) == 0 {
		return nil, errors.New("the patch names no file")
	}
	return sections, nil
}

// isWrapping accepts a code fence, and the first and last line of a here-document. A "cd" before it would change what the paths mean.
func isWrapping(line string) bool {
	command := strings.TrimSpace(strings.TrimPrefix(line, "apply_patch"))
	return strings.HasPrefix(line, "```") || strings.HasPrefix(command, "<<") || strings.Trim(command, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
}

type parser struct {
	lines []string
	at    int
}

func (p *parser) more() bool { return p.at < len(p.lines) }

func (p *parser) fault(what string) error {
	return fmt.Errorf("line %d of the patch, %q, %s", p.at+1, textfile.Cut(p.lines[p.at], 80), what)
}

// take passes the next line if it begins with mark, and returns the rest of it.
func (p *parser) take(mark string) (rest string, found bool) {
	if p.more() {
		if rest, found = strings.CutPrefix(p.lines[p.at], mark); found {
			p.at++
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

func (p *parser) section() (s Section, err error) {
	for _, operation := range []Operation{Add, Update, Delete} {
		path, found := p.take(string(operation))
		if !found {
			continue
		}
		s = Section{Operation: operation, Path: path}
		switch operation {
		case Add:
			_, s.Content, err = p.body("+", "must begin with +, as each line of a new file does")
		case Update:
			err = p.update(&s)
		case Delete:
		}
		return s, err
	}
	return s, p.fault(fmt.Sprintf("should begin with %q, %q or %q", Add, Update, Delete))
}

func (p *parser) update(s *Section) (err error) {
	var moves bool
	if s.MoveTo, moves = p.take(moveMark); moves && s.MoveTo == "" {
		return fmt.Errorf("the patch does not say where to move %s", s.Path)
	}
	for start := -1; start != p.at; {
		start = p.at
		var hunk Hunk
		for anchor, found := p.take(anchorMark); found; anchor, found = p.take(anchorMark) {
			if anchor = withoutRanges(anchor); anchor != "" {
				hunk.Anchors = append(hunk.Anchors, anchor)
			}
		}
		if hunk.Old, hunk.New, err = p.body(" -+", "must begin with a space if it stays, - if it goes or + if it is new"); err != nil {
			return err
		}
		if _, hunk.AtEnd = p.take(eofMark); hunk.Old != "" || hunk.New != "" {
			s.Hunks = append(s.Hunks, hunk)
		}
	}
	if len(s.Hunks) == 0 && !moves {
		return fmt.Errorf("the patch has no lines to change in %s", s.Path)
	}
	return nil
}

// withoutRanges drops what a model adds from the habit of unified diffs: "-1,3 +1,4 @@", or a closing "@@".
func withoutRanges(anchor string) string {
	if ranges, rest, closed := strings.Cut(anchor, anchorMark); closed && strings.Trim(ranges, "-+, 0123456789") == "" {
		return strings.TrimSpace(rest)
	}
	return strings.TrimSpace(strings.TrimSuffix(anchor, " "+anchorMark))
}

// body reads lines up to the next mark. One without its sign counts as empty between others, and as nothing at either end.
func (p *parser) body(signs, rule string) (before, after string, err error) {
	var old, updated strings.Builder
	for blanks := 0; p.more(); p.at++ {
		line := p.lines[p.at]
		switch {
		case strings.HasPrefix(line, "*** ") || strings.HasPrefix(line, anchorMark):
			return old.String(), updated.String(), nil
		case line == "":
			blanks += min(old.Len()+updated.Len(), 1)
			continue
		case strings.HasPrefix(line, `\ No newline`):
			continue
		case !strings.Contains(signs, line[:1]):
			return "", "", p.fault(rule)
		}
		old.WriteString(strings.Repeat("\n", blanks))
		updated.WriteString(strings.Repeat("\n", blanks))
		if blanks = 0; line[0] != '+' {
			old.WriteString(line[1:] + "\n")
		}
		if line[0] != '-' {
			updated.WriteString(line[1:] + "\n")
		}
	}
	return old.String(), updated.String(), nil
}
