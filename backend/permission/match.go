package permission

import (
	"path"
	"slices"
	"strings"
)

// covers reports whether an allow rule lets a command run, and whether it spells out all of it.
// It must match word for word, from no later than the pinned word to at least the innermost program.
func (r rule) covers(c command) (covered, whole bool) {
	for start := 0; start <= c.pinned && r.words != nil; start++ {
		end := start + len(r.words)
		if end <= c.last() || end > len(c.words) {
			continue
		}
		spelt := slices.EqualFunc(r.words, c.words[start:end], func(a, b word) bool { return a.spelling() == b.spelling() })
		if spelt && end == len(c.words) {
			return true, true
		}
		covered = covered || !r.exact && (spelt || slices.EqualFunc(r.words, c.words[start:end], func(want, have word) bool {
			return have.certainty == literal && fits(want, have.text)
		}))
	}
	return covered, false
}

// fits compares a rule's word, in which * stands for anything. As in Claude Code, test:* also takes test.
func fits(want word, text string) bool {
	if want.certainty == literal || !strings.Contains(want.text, "*") {
		return want.text == text
	}
	pattern := strings.NewReplacer("/", "\x00", `\`, `\\`, "?", `\?`, "[", `\[`).Replace(want.text)
	matched, _ := path.Match(pattern, strings.ReplaceAll(text, "/", "\x00"))
	return matched || want.text == text+":*"
}

// likelihood says whether an ask or deny rule catches a command.
type likelihood int

const (
	never likelihood = iota
	perhaps
	surely
)

// catches is lenient: the program may have a path or a wrapper, and options may stand anywhere and in any order.
func (r rule) catches(c command) (found likelihood) {
	want := withoutAssignments(r.words)
	if len(want) == 0 {
		return never
	}
	program := want[0]
	program.text = programName(program.text)
	for _, start := range c.starts {
		if !fits(program, programName(c.words[start].text)) {
			continue
		}
		have := c.words[start+1:]
		match := operandsFollow(slices.DeleteFunc(slices.Clone(want[1:]), word.isFlag), have, c.dirs[0])
		for _, flag := range want[1:] {
			if flag.isFlag() {
				match = min(match, hasFlag(flag, have))
			}
		}
		found = max(found, match)
	}
	return found
}

// operandsFollow reports whether the operands begin with want. A word after an option may be its value, as in `git -C x push`.
func operandsFollow(want, have []word, dir string) likelihood {
	mayBeValue := false
	for _, w := range have {
		switch {
		case len(want) == 0:
		case w.isFlag() || strings.HasPrefix(w.text, "+") && !fits(want[0], w.text):
			mayBeValue = w.isFlag() && !strings.Contains(w.text, "=")
			continue
		case fits(want[0], w.text) || slices.ContainsFunc(w.values(dir), func(value string) bool { return fits(want[0], value) || withHome(want[0].text) == value }):
			want = want[1:]
		case mayBeValue:
		case w.unknown():
			return perhaps
		default:
			return never
		}
		mayBeValue = false
	}
	if len(want) > 0 {
		return never
	}
	return surely
}

func hasFlag(want word, have []word) likelihood {
	letters, found := "", never
	for _, w := range have {
		name, _, _ := strings.Cut(w.text, "=")
		switch {
		case fits(want, w.text) || fits(want, name):
			return surely
		case w.isFlag() && w.text[1] != '-':
			letters += w.text[1:]
		case w.certainty == dynamic && strings.HasPrefix(w.spelling(), "$"): // without quotes, it may hold options
			found = perhaps
		}
	}
	// -rf is also -fr, and -r -f.
	if wanted := strings.TrimSuffix(want.text[1:], ":*"); want.text[1] != '-' && strings.Trim(wanted, letters) == "" {
		return surely
	}
	return found
}
