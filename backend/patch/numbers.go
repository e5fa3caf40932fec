package patch

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// lineNumber matches the prefixes of file_read and of search, and those that models know from other tools.
var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ *(\d{1,9})(?:\t|→|[:-]| ?\| ?|$)`) })

// withoutLineNumbers strips the prefixes if the search's lines are numbered in sequence.
func withoutLineNumbers(r Request) (Request, bool) {
	first, index := 0, 0
	for line := range strings.Lines(r.Search) {
		prefix := lineNumber().FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		if prefix == nil {
			return r, false
		}
		number, _ := strconv.Atoi(prefix[1]) // nine digits always fit
		if index == 0 {
			first = number
		}
		if number != first+index {
			return r, false
		}
		index++
	}
	mark := markOf(r.Search)
	r.Search, r.Replace = stripNumbers(r.Search, mark), stripNumbers(r.Replace, mark)
	if r.StartLine == 0 {
		r.StartLine = first
	}
	return r, strings.TrimSpace(r.Search) != ""
}

// markOf returns what follows the number in the first prefix that has more than a number.
func markOf(text string) string {
	for line := range strings.SplitSeq(text, "\n") {
		if mark := strings.Trim(lineNumber().FindString(line), " 0123456789"); mark != "" {
			return strings.ReplaceAll(mark, "-", ":")
		}
	}
	return ""
}

// stripNumbers leaves a line such as "404: missing" alone, unless its mark is the search's
// and the text's first line is numbered too.
func stripNumbers(text, mark string) string {
	if !lineNumber().MatchString(strings.SplitN(text, "\n", 2)[0]) || markOf(text) != mark {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if own := markOf(line); own == mark || own == "" {
			lines[i] = line[len(lineNumber().FindString(line)):]
		}
	}
	return strings.Join(lines, "\n")
}
