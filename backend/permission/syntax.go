package permission

import (
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// maxJudged bounds the work, and the depth, of parsing. No plain command is longer.
const maxJudged = 4096

// simpleCommands returns the words of each command in a line. It fails unless
// the line is only such commands, joined by pipes, &&, || and semicolons, with
// literal words and no redirect to a file. That subset means the same to bash and sh.
func simpleCommands(line string) (commands [][]string, ok bool) {
	if len(line) > maxJudged || readDifferently(line) {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, false
	}
	for pending := file.Stmts; len(pending) > 0; {
		statement := pending[0]
		pending = pending[1:]
		if statement.Background || slices.ContainsFunc(statement.Redirs, mayTouchFile) {
			return nil, false
		}
		switch command := statement.Cmd.(type) {
		case *syntax.BinaryCmd:
			pending = append(pending, command.X, command.Y)
		case *syntax.CallExpr:
			words, literal := literalWords(command.Args)
			if !literal || len(command.Assigns) > 0 {
				return nil, false
			}
			commands = append(commands, words)
		default:
			return nil, false
		}
	}
	return commands, len(commands) > 0
}

// readDifferently finds what parser and shell may disagree on: the parser takes
// a carriage return for a space, for one, and so may see a comment where there is none.
func readDifferently(line string) bool {
	return strings.Contains(line, "\\\n") ||
		strings.ContainsFunc(line, func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) })
}

// mayTouchFile is false only for redirects among stdout, stderr and /dev/null.
func mayTouchFile(redirect *syntax.Redirect) bool {
	if redirect.N != nil && !isOutput(redirect.N.Value) {
		return true
	}
	switch redirect.Op {
	case syntax.RdrOut:
		return redirect.Word.Lit() != "/dev/null"
	case syntax.DplOut:
		return !isOutput(redirect.Word.Lit())
	default:
		return true
	}
}

func isOutput(descriptor string) bool { return descriptor == "1" || descriptor == "2" }

func literalWords(words []*syntax.Word) (texts []string, ok bool) {
	for _, word := range words {
		var text strings.Builder
		for _, part := range word.Parts {
			value, literal := literalPart(part)
			if !literal {
				return nil, false
			}
			text.WriteString(value)
		}
		texts = append(texts, text.String())
	}
	return texts, len(texts) > 0
}

// literalPart returns the text of a part of a word, if the shell would pass it on as written.
func literalPart(part syntax.WordPart) (text string, ok bool) {
	switch part := part.(type) {
	case *syntax.Lit:
		return part.Value, !strings.ContainsAny(part.Value, "*?[{~$`\\#")
	case *syntax.SglQuoted:
		return part.Value, !part.Dollar
	case *syntax.DblQuoted:
		text = (&syntax.Word{Parts: part.Parts}).Lit()
		expands := part.Dollar || text == "" && len(part.Parts) > 0
		return text, !expands && !strings.ContainsAny(text, "$`\"") && !strings.Contains(text, `\\`)
	}
	return "", false
}
