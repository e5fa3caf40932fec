package skill

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	errUnquotable = errors.New("has a placeholder where the shell could run what is put there. Use it only in a program's arguments")
	plainWord     = pattern(`^[\w./:@%+-]+$`)
)

// inCommand puts each value in the quotes that its place needs, so that it is data to the shell.
// The places are found by parsing the line with a plain word for each placeholder.
func (f *filler) inCommand(line string) (string, error) {
	var written []string
	mark := func(i int) string { return fmt.Sprintf("transomArgument%dx", i) }
	marked := placeholder().ReplaceAllStringFunc(line, func(text string) string {
		if probe := *f; text[0] == '\\' || !probe.knows(text) {
			return text
		}
		written = append(written, text)
		return mark(len(written) - 1)
	})
	if len(written) == 0 {
		return line, nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(marked), "")
	if err != nil {
		return "", fmt.Errorf("can't be read: %w", err)
	}
	places := quotings(file)
	var replacements []string
	for i, text := range written {
		place, safe := stretchAt(places, strings.Index(marked, mark(i)))
		if !safe || strings.Count(marked, mark(i)) > 1 {
			return "", errUnquotable
		}
		replacements = append(replacements, mark(i), f.quoted(text, place))
	}
	return strings.NewReplacer(replacements...).Replace(marked), nil
}

func (f *filler) knows(written string) bool {
	_, known := f.value(written)
	return known
}

// quoted returns a placeholder's value as it must be written in a place.
func (f *filler) quoted(written string, place stretch) string {
	quote := place.quote
	if _, err := strconv.Atoi(strings.Trim(written, "${}")); err == nil && quote == "'" {
		return written // as in awk '{print $1}'
	}
	value, _ := f.value(written)
	words := []string{value}
	if place.splits && strings.Trim(written, "${}") == "ARGUMENTS" {
		words = Split(value)
	} else if value == "" {
		return ""
	}
	for i, word := range words {
		if !plainWord().MatchString(word) {
			words[i] = quote + "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" + quote
		}
	}
	return strings.Join(words, " ")
}

// stretch is literal text in a command's argument, and the quote that it stands in.
type stretch struct {
	start, end int
	quote      string
	// splits is set where several words may stand. In an assignment the second would be a program.
	splits bool
}

func stretchAt(all []stretch, offset int) (stretch, bool) {
	for _, s := range all {
		if s.start <= offset && offset < s.end {
			return s, true
		}
	}
	return stretch{}, false
}

// quotings leaves out every place whose text the shell evaluates: arithmetic, backquotes and here-documents.
func quotings(file *syntax.File) (found []stretch) {
	var add func(parts []syntax.WordPart, quote string, splits bool)
	add = func(parts []syntax.WordPart, quote string, splits bool) {
		for _, part := range parts {
			place := stretch{int(part.Pos().Offset()), int(part.End().Offset()), quote, splits}
			switch part := part.(type) {
			case *syntax.Lit:
				found = append(found, place)
			case *syntax.SglQuoted:
				if place.quote, place.splits = "'", false; !part.Dollar {
					found = append(found, place)
				}
			case *syntax.DblQuoted:
				add(part.Parts, `"`, false)
			}
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			return !node.Backquotes
		case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.ParamExp:
			return false
		case *syntax.Redirect:
			if node.Hdoc != nil {
				return false
			}
			add(node.Word.Parts, "", false)
		case *syntax.CallExpr:
			for _, word := range node.Args {
				add(word.Parts, "", true)
			}
			for _, assign := range node.Assigns {
				if assign.Value != nil {
					add(assign.Value.Parts, "", false)
				}
			}
		}
		return true
	})
	return found
}
