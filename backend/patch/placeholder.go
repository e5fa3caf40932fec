package patch

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"transom/backend/diff"
	"transom/backend/textfile"
)

const (
	commentMark = `(?:/[/*]+|\{/\*|<!--|#+|--|;+|%+|\(\*|'|\*)`
	ellipsis    = `(?:\.{3,}|…)`
	subject     = `(?:code|file|content|implementation|function|method|class|module|component|import|logic|test|line|style|field|propertie|` +
		`config|configuration|setting|route|handler|definition|section|case|body|script|document|entrie|rule|helper|struct|type)(?:s|es)?`
	kept = `(?:(?:is|are|remains?|stays?|left|kept) )?(?:unchanged|unmodified|(?:the )?same(?: as (?:before|above))?|as (?:before|is)|omitted|elided|(?:goes? )?here)(?: for brevity)?`
)

var (
	comment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + commentMark + `|[\[(]|` + ellipsis + `)`) })
	// placeholder matches the words of a whole comment, so a sentence that only uses them passes.
	placeholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:keep )?(?:all )?(?:the )?(?:your )?(?:` +
			`(?:rest|remainder)(?: of(?: \w+){1,4})?(?: ` + kept + `)|` +
			`(?:rest|remainder) of (?:\w+ ){0,3}` + subject + `|` +
			`(?:existing|remaining|previous|original|other|unchanged) (?:\w+ ){0,2}` + subject + `(?: ` + kept + `)?|` +
			`(?:everything else|(?:\w+ ){0,2}` + subject + `) ` + kept + `|` +
			`(?:\w+ )?(?:remains? |stays? )?unchanged|same as before|no changes?(?: here| below| above)?|(?:omitted|truncated) for brevity` +
			`)(?: below| above| from here| as is)?$`)
	})
)

// Placeholder finds a comment such as "rest unchanged" that after has where before had code.
func Placeholder(before, after string) (line string, found bool) {
	old, updated := slices.Collect(textfile.Lines(before)), slices.Collect(textfile.Lines(after))
	for _, hunk := range diff.Hunks(diff.Lines(old, updated)) {
		var removed, added []string
		for _, change := range hunk {
			removed = append(removed, old[change.OldStart:change.OldEnd]...)
			added = append(added, updated[change.NewStart:change.NewEnd]...)
		}
		lost, gained := countCode(removed), countCode(added)
		for _, line := range added {
			line = strings.TrimSpace(line)
			trailsOff := strings.Contains(line, "...") || strings.Contains(line, "…")
			if (lost > gained || lost > 0 && trailsOff) && isPlaceholder(line) && !strings.Contains(before, line) {
				return line, true
			}
		}
	}
	return "", false
}

func isPlaceholder(line string) bool {
	if len(line) > 120 || !comment().MatchString(line) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(line), func(char rune) bool {
		return (char < 'a' || char > 'z') && (char < '0' || char > '9') && char != '_'
	})
	return placeholder().MatchString(strings.Join(words, " "))
}

func countCode(lines []string) int {
	count := 0
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && !comment().MatchString(line) {
			count++
		}
	}
	return count
}
