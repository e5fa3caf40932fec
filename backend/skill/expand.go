package skill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"transom/backend/event"
)

// maxExpandedBytes bounds what a placeholder that is used many times can multiply.
const maxExpandedBytes = 8 << 20

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	parameterName  = pattern(`^[A-Za-z_]\w*$`)
	placeholder    = pattern(`\\?\$(?:ARGUMENTS\[\d{1,3}\]|\{\w+\}|\w+)`)
	countsFromZero = pattern(`\$(?:0(?:[^\w.]|\.\D|\.?$)|ARGUMENTS\[)`)
	command        = pattern("(?m)^[ \t]*```![ \t]*\n((?s:.*?))\n[ \t]*```[ \t]*$|(?:^|[ \t\u00A0])(!`([^`\n]+)`)")
)

// piece is a stretch of a body: text, or a command whose output belongs there.
type piece struct {
	text      string
	isCommand bool
}

func pieces(body string) (found []piece) {
	if !strings.Contains(body, "!`") && !strings.Contains(body, "```!") {
		return []piece{{text: body}}
	}
	done := 0
	for _, at := range command().FindAllStringSubmatchIndex(body, -1) {
		start, inner := at[0], at[2:4]
		if inner[0] < 0 {
			start, inner = at[4], at[6:8]
		}
		found, done = append(found, piece{text: body[done:start]}, piece{strings.TrimSpace(body[inner[0]:inner[1]]), true}), at[1]
	}
	return append(found, piece{text: body[done:]})
}

// Call is one use of a skill.
type Call struct {
	// Arguments is all that follows the name.
	Arguments     string
	Session, Root string
	// Withheld is set if the skill may allow and run nothing.
	Withheld event.Withholding
}

// Expand fills in the placeholders, in one pass, so that nothing in an argument is taken for a placeholder or a command.
func (s *Skill) Expand(call Call) (event.Expansion, error) {
	if len(call.Arguments)*strings.Count(s.Body, "$") > maxExpandedBytes {
		return event.Expansion{}, fmt.Errorf("The arguments are too long for /%s. Put the text in a file, and name that file.", s.Name)
	}
	f := &filler{Skill: s, call: call, words: Split(call.Arguments), first: 1}
	// Claude Code's $0 is the first argument. A file without it dates from when that was $1.
	if countsFromZero().MatchString(s.Body) {
		f.first = 0
	}
	loaded := s.SkillLoaded
	loaded.Commands, loaded.Allowed = nil, nil
	for _, rule := range s.Allowed {
		loaded.Allowed = append(loaded.Allowed, strings.NewReplacer("${CLAUDE_SKILL_DIR}", s.Dir, "${CLAUDE_PROJECT_DIR}", call.Root).Replace(rule))
	}
	var text strings.Builder
	if s.Kind == event.SkillFolder {
		fmt.Fprintf(&text, "Follow the skill %s. Its own files are in %s\n\n", s.Name, s.Dir)
	}
	for _, piece := range pieces(s.Body) {
		if !piece.isCommand {
			text.WriteString(placeholder().ReplaceAllStringFunc(piece.text, f.inText))
			continue
		}
		line, err := f.inCommand(piece.text)
		if err != nil {
			return event.Expansion{}, fmt.Errorf("%s: The command “%s” %w.", s.Path, piece.text, err)
		}
		if loaded.Commands = append(loaded.Commands, line); call.Withheld == "" {
			fmt.Fprintf(&text, "[the output of `%s`, attached below]", line)
		} else {
			fmt.Fprintf(&text, "[`%s` was not run, because the user has not trusted this file]", line)
		}
	}
	if !f.used && call.Arguments != "" {
		text.WriteString("\n\nARGUMENTS: " + call.Arguments)
	}
	if call.Withheld != "" {
		loaded = loaded.Withhold(call.Withheld)
	}
	return event.Expansion{Text: cmp.Or(strings.TrimSpace(text.String()), "/"+s.Name), Skill: loaded}, nil
}

// filler gives the placeholders of one call their values.
type filler struct {
	*Skill
	call  Call
	words []string
	// first is the number of the first argument, and used is set once an argument has found a place.
	first int
	used  bool
}

func (f *filler) inText(written string) string {
	bare, escaped := strings.CutPrefix(written, `\`)
	used := f.used
	value, known := f.value(bare)
	switch {
	case !known:
		return written
	case escaped:
		f.used = used
		return bare
	}
	return value
}

// value does not know a number for which there is no argument, since it may be a price.
func (f *filler) value(written string) (value string, known bool) {
	name := strings.Trim(written, "${}")
	switch name {
	case "CLAUDE_SKILL_DIR":
		return f.Dir, true
	case "CLAUDE_PROJECT_DIR":
		return f.call.Root, true
	case "CLAUDE_SESSION_ID":
		return f.call.Session, true
	case "ARGUMENTS":
		f.used = true
		return f.call.Arguments, true
	}
	index := slices.Index(f.parameters, name)
	if number, indexed := strings.CutPrefix(name, "ARGUMENTS["); indexed {
		index, _ = strconv.Atoi(strings.TrimSuffix(number, "]"))
	} else if number, err := strconv.Atoi(name); err == nil && number-f.first < len(f.words) {
		index = number - f.first
	}
	if index < 0 || index >= len(f.words) {
		return "", index >= 0
	}
	f.used = true
	return f.words[index], true
}

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”'}

// Split cuts arguments at spaces, other than in quotes. A quote counts at a word's start or after =, and only if it is closed, so “don't” is a word.
func Split(arguments string) (words []string) {
	rest := []rune(strings.TrimSpace(arguments))
	for len(rest) > 0 {
		var word []rune
		for len(rest) > 0 && !unicode.IsSpace(rest[0]) {
			closing, opens := closingQuotes[rest[0]]
			if opens && (len(word) == 0 || word[len(word)-1] == '=') {
				if end := slices.Index(rest[1:], closing); end >= 0 {
					word, rest = append(word, rest[1:end+1]...), rest[end+2:]
					continue
				}
			}
			word, rest = append(word, rest[0]), rest[1:]
		}
		for words = append(words, string(word)); len(rest) > 0 && unicode.IsSpace(rest[0]); {
			rest = rest[1:]
		}
	}
	return words
}
