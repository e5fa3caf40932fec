package permission

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// maxListed bounds the folder entries that are looked at for a line's globs, or its recursive searches.
const maxListed = 20_000

// certainty says how much a word's text tells of its value.
type certainty int

const (
	literal certainty = iota
	expands           // a glob, braces, ~, $HOME or $PWD: the value can be worked out
	dynamic
)

// word is an argument without its quotes. What the shell would replace stays as it was written.
type word struct {
	text      string
	certainty certainty
	node      *syntax.Word
	// room is how many more entries the globs of its line may list. A word without it is never expanded.
	room *int
}

func (w word) isFlag() bool { return len(w.text) > 1 && w.text[0] == '-' }

func readWord(node *syntax.Word) word {
	w := word{node: node}
	var text, unquoted strings.Builder
	var read func(parts []syntax.WordPart, quoted bool)
	read = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				value, active := unescape(part.Value, quoted)
				text.WriteString(value)
				unquoted.WriteString(active)
			case *syntax.SglQuoted:
				if text.WriteString(part.Value); part.Dollar && strings.Contains(part.Value, `\`) {
					w.certainty = max(w.certainty, expands)
				}
			case *syntax.DblQuoted:
				read(part.Parts, true)
			default:
				written := source(part)
				text.WriteString(written)
				if w.certainty = max(w.certainty, expands); !slices.Contains([]string{"$HOME", "${HOME}", "$PWD", "${PWD}"}, written) {
					w.certainty = dynamic
				}
			}
		}
	}
	read(node.Parts, false)
	if active := unquoted.String(); isPattern(active) || strings.HasPrefix(active, "~") {
		w.certainty = max(w.certainty, expands)
	}
	w.text = text.String()
	return w
}

// unescape returns a literal's value, and those of its characters that may be special to the shell.
func unescape(text string, quoted bool) (value, active string) {
	var all, bare strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		} else if !quoted {
			bare.WriteByte(text[i])
		}
		all.WriteByte(text[i])
	}
	return all.String(), bare.String()
}

func isPattern(text string) bool {
	has := func(part string) bool { return strings.Contains(text, part) }
	return has("*") || has("?") || has("[") && has("]") || has("{") && has("}") && (has(",") || has(".."))
}

func source(node syntax.Node) string {
	var text strings.Builder
	_ = syntax.NewPrinter(syntax.SingleLine(true)).Print(&text, node) // a Builder takes all
	return text.String()
}

// unknown reports whether the word's value can't be worked out.
func (w word) unknown() bool {
	return w.certainty == dynamic || w.certainty == expands && w.room != nil && *w.room < 0
}

// values returns what the word becomes in dir as the files stand now, or else its text.
func (w word) values(dir string) []string {
	if w.certainty != expands || w.room == nil || *w.room < 0 {
		return []string{w.text}
	}
	home, _ := os.UserHomeDir()
	fields, err := expand.Fields(&expand.Config{
		Env: expand.ListEnviron("HOME="+home, "PWD="+dir),
		ReadDir2: func(dir string) ([]fs.DirEntry, error) {
			if *w.room < 0 {
				return nil, errors.New("too many files")
			}
			entries, _ := os.ReadDir(dir)
			*w.room -= len(entries) + 1
			return entries, nil
		},
	}, w.node)
	if *w.room -= len(fields); err != nil {
		*w.room = -1
		return []string{w.text}
	}
	return fields
}

// spelling writes the word so that readWord gives the same text.
func (w word) spelling() string {
	if w.certainty != literal && w.node != nil {
		return source(w.node)
	}
	if w.text != "" && !strings.ContainsAny(w.text, " \t\n'\"`$&|;<>()*?[]{}#~!\\") {
		return w.text
	}
	return "'" + strings.ReplaceAll(w.text, "'", `'\''`) + "'"
}

// assignment turns NAME=value into one word.
func assignment(assign *syntax.Assign) word {
	if assign.Name == nil {
		return readWord(assign.Value)
	}
	if assign.Naked {
		return word{text: assign.Name.Value}
	}
	if assign.Array != nil || assign.Index != nil || assign.Append {
		return word{text: assign.Name.Value + "=…", certainty: dynamic}
	}
	whole := &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: assign.Name.Value + "="}}}
	if assign.Value != nil {
		whole.Parts = append(whole.Parts, assign.Value.Parts...)
	}
	return readWord(whole)
}

// variable returns the name in NAME=value.
func (w word) variable() (name string, assigns bool) {
	name, _, assigns = strings.Cut(w.text, "=")
	return name, assigns && syntax.ValidName(name)
}

// wordsOf returns the words of a simple command, its assignments first.
func wordsOf(command syntax.Command) (words []word, simple bool) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		for _, assign := range command.Assigns {
			words = append(words, assignment(assign))
		}
		for _, argument := range command.Args {
			words = append(words, readWord(argument))
		}
	case *syntax.DeclClause:
		words = append(words, word{text: command.Variant.Value})
		for _, assign := range command.Args {
			words = append(words, assignment(assign))
		}
	}
	return words, len(words) > 0
}
