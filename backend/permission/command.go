package permission

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// command is a simple command, with the assignments and wrappers before its program.
type command struct {
	words []word
	// starts are the places of its programs: `sudo nice rm` has three.
	starts []int
	// pinned is the place from which an allow rule must spell the command out, since that word changes what the rest does.
	pinned int
	// handsOn marks a command that only runs others of the script, or sets a harmless variable.
	handsOn bool
	dirs    []string
}

// last is the place of the innermost program.
func (c command) last() int {
	if len(c.starts) == 0 {
		return len(c.words) - 1
	}
	return c.starts[len(c.starts)-1]
}

func (c command) program() string { return programName(c.words[c.last()].text) }

func (c command) arguments() []word { return c.words[c.last()+1:] }

// ordinary reports whether the program is the one that PATH has for its name, run as it is.
func (c command) ordinary() bool {
	return len(c.starts) > 0 && c.pinned == c.last() && c.words[c.last()].text == c.program()
}

func (c command) spelling() string { return spell(c.words[c.pinned:]) }

func spell(words []word) string {
	spellings := make([]string, len(words))
	for i, w := range words {
		spellings[i] = w.spelling()
	}
	return strings.Join(spellings, " ")
}

func programName(text string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(text)), ".exe")
}

// wrapper is a program that runs its operands as a command.
type wrapper struct {
	// valued are its short options that take a value, and operands how many words come before the command.
	valued   string
	operands int
	// A wrapper is transparent if an allow rule may look through it, and its options are among these letters.
	transparent bool
	harmless    string
}

var wrappers = map[string]wrapper{
	"builtin": {transparent: true},
	"command": {transparent: true},
	"env":     {valued: "uCSP", transparent: true},
	"exec":    {valued: "a", transparent: true},
	"nice":    {valued: "n", transparent: true, harmless: "n0123456789"},
	"nohup":   {transparent: true},
	"stdbuf":  {valued: "ioe", transparent: true, harmless: "ioe"},
	"time":    {valued: "fo", transparent: true, harmless: "pv"},
	"timeout": {valued: "ks", operands: 1, transparent: true, harmless: "ksv"},
	"xargs":   {valued: "adEIJLnPs", transparent: true, harmless: "0dILnPrt"},
	"busybox": {}, "setsid": {}, "caffeinate": {valued: "tw"}, "ionice": {valued: "cn"}, "flock": {valued: "wE", operands: 1},
	"sudo": {valued: "CDghpRrTtUu"}, "doas": {valued: "Cu"}, "xvfb-run": {valued: "efnps"},
}

var (
	shells            = []string{"sh", "bash", "dash", "zsh", "ksh", "ash"}
	harmlessVariables = strings.Fields(`CI DEBUG NODE_ENV RAILS_ENV GOOS GOARCH CGO_ENABLED GO111MODULE RUST_BACKTRACE RUST_LOG
		PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE TZ TERM COLUMNS NO_COLOR FORCE_COLOR`)
)

// isScratchVariable reports whether a variable that is not exported can be set without changing what programs do.
func isScratchVariable(name string) bool {
	return name == strings.ToLower(name) && !strings.HasSuffix(name, "_proxy") && !strings.HasPrefix(name, "npm_") || slices.Contains(harmlessVariables, name)
}

// call finds the programs in a simple command, and reads what they would run in turn.
func (s *script) call(c command, redirects []*syntax.Redirect) whereabouts {
	after := whereabouts{c.dirs, c.dirs}
	s.unwrap(&c)
	if len(c.starts) != 1 || c.starts[0] != 0 {
		s.elaborate = true
	}
	handsOn := false
	switch program := c.program(); {
	case len(c.starts) == 0:
		c.handsOn = assignsOnly(c.words, isScratchVariable)
	case program == "export":
		handsOn = assignsOnly(c.arguments(), func(name string) bool { return slices.Contains(harmlessVariables, name) })
	case program == "cd" || program == "pushd":
		after = changeFolder(c.arguments(), c.dirs)
	case program == "popd":
		after.ok = []string{lost}
	case program == "eval":
		dirs := s.readWords(c.arguments(), c.dirs)
		after, handsOn = whereabouts{dirs, dirs}, true
	case program == "trap" && len(c.arguments()) > 1:
		_, operands := splitOptions(c.arguments(), "", true)
		s.readWords(operands[:min(len(operands), 1)], []string{lost})
	case program == "watch":
		_, operands := splitOptions(c.arguments(), "n", true)
		s.readWords(operands, c.dirs)
	case program == "find":
		s.findActions(c)
	case slices.Contains(shells, program):
		handsOn = s.shell(c, redirects)
	case renames(c):
		s.unreadable = "it gives a command another name"
	}
	if handsOn && c.pinned == c.last() && isSystemProgram(c.words[c.last()].text) {
		c.handsOn, s.elaborate = true, true
	}
	s.commands = append(s.commands, c)
	return after
}

func assignsOnly(words []word, harmless func(string) bool) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		name, assigns := w.variable()
		return !assigns || !harmless(name)
	})
}

func renames(c command) bool {
	return slices.ContainsFunc(c.arguments(), func(w word) bool {
		_, defines := w.variable()
		return c.program() == "alias" && defines || c.program() == "hash" && w.text == "-p" ||
			c.program() == "git" && strings.HasPrefix(w.text, "alias.") && strings.Contains(w.text, "=")
	})
}

func isSystemProgram(text string) bool {
	return slices.Contains([]string{"", "/bin/", "/usr/bin/"}, strings.TrimSuffix(text, programName(text)))
}

func (s *script) unwrap(c *command) {
	c.pinned = len(c.words)
	for at := 0; at < len(c.words); {
		current := c.words[at]
		if name, assigns := current.variable(); assigns {
			if !slices.Contains(harmlessVariables, name) {
				c.pinned = min(c.pinned, at)
			}
			at++
			continue
		}
		if c.starts = append(c.starts, at); !namesProgram(current) {
			s.unreadable = "the name of a program in it is worked out only when it runs"
		}
		if len(c.starts) > maxNesting {
			s.unreadable = "it is nested too deeply"
			break
		}
		inner := s.lookThrough(c, at)
		if inner == 0 {
			break
		}
		at = inner
	}
	c.pinned = min(c.pinned, c.last())
}

// lookThrough returns the place of the command that the program at a place would run, or 0.
func (s *script) lookThrough(c *command, at int) (inner int) {
	program := programName(c.words[at].text)
	outer, wraps := wrappers[program]
	if !wraps {
		return 0
	}
	options, operands := splitOptions(c.words[at+1:], outer.valued, true)
	if len(operands) > 0 && operands[0].text == "-" { // env's old spelling of -i
		options, operands = append(options, option{name: "i"}), operands[1:]
	}
	if program == "env" && options.has("S", "--split-string") || program == "flock" && slices.ContainsFunc(operands, func(w word) bool { return w.text == "-c" }) {
		s.unreadable = "it has " + program + " take a command from a text"
	}
	if len(operands) <= outer.operands || program == "command" && options.has("v", "V") {
		return 0
	}
	inner = len(c.words) - len(operands) + outer.operands
	unsure := slices.ContainsFunc(c.words[at:inner], func(w word) bool { return w.certainty != literal })
	if unsure || !outer.transparent || !options.among(outer.harmless, nil) || !isSystemProgram(c.words[at].text) {
		c.pinned = min(c.pinned, at)
	}
	if options.has("C", "D", "--chdir") {
		c.dirs = []string{lost}
	}
	if program == "xargs" {
		c.words = slices.Concat(c.words[:inner], filledIn(c.words[inner:], options.value("I", "J", "--replace").text), []word{{text: "…", certainty: dynamic}})
	}
	return inner
}

// filledIn marks the words in which find or xargs will put a name.
func filledIn(words []word, mark string) []word {
	words = slices.Clone(words)
	for i, w := range words {
		if strings.Contains(w.text, "{}") || mark != "" && strings.Contains(w.text, mark) {
			words[i].certainty = dynamic
		}
	}
	return words
}

// namesProgram accepts a name that is known but for the folder in ~/bin/tool.
func namesProgram(w word) bool {
	return w.certainty == literal || w.certainty == expands && strings.Contains(w.text, "/") && !isPattern(w.text) && !strings.Contains(w.text, `\`)
}

// readWords reads the command line that eval would make of some words.
func (s *script) readWords(words []word, dirs []string) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		if texts[i] = w.text; w.certainty != literal {
			s.unreadable = "it runs a text that is worked out only when it runs"
		}
	}
	s.elaborate = true
	return s.read(strings.Join(texts, " "), dirs)
}

// shell reads what a shell is given to run, and reports whether that is all it does.
func (s *script) shell(c command, redirects []*syntax.Redirect) (handsOn bool) {
	options, operands := splitOptions(c.arguments(), "oO", true)
	for len(operands) > 1 && len(operands[0].text) > 1 && operands[0].text[0] == '+' { // an option that is switched off
		more, rest := splitOptions(slices.Concat([]word{{text: "-" + operands[0].text[1:]}}, operands[1:]), "oO", true)
		options, operands = append(options, more...), rest
	}
	switch {
	case options.has("c") && len(operands) > 0:
		s.readWords(operands[:1], c.dirs)
		return options.among("celoux", nil)
	case options.has("--version", "--help", "n"):
		return false
	case len(operands) > 0 && !options.has("s") && operands[0].text != "-" && !isDevice(operands[0].text) && !strings.HasPrefix(operands[0].text, "<("):
		return false // a script in a file is a program like any other
	}
	for _, r := range redirects {
		if r.Op == syntax.WordHdoc {
			s.readWords([]word{readWord(r.Word)}, c.dirs)
			return false
		}
		if r.Hdoc != nil && r.Hdoc.Lit() != "" {
			s.read(r.Hdoc.Lit(), c.dirs)
			return false
		}
	}
	s.unreadable = "it has a shell run its input"
	return false
}

// findActions reads the commands after -exec and its like.
func (s *script) findActions(c command) {
	for rest := c.arguments(); len(rest) > 0; rest = rest[1:] {
		if !slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, rest[0].text) {
			continue
		}
		end := 1
		for end < len(rest) && rest[end].text != ";" && (rest[end].text != "+" || rest[end-1].text != "{}") {
			end++
		}
		action := command{words: filledIn(rest[1:end], ""), dirs: c.dirs}
		if strings.HasSuffix(rest[0].text, "dir") {
			action.dirs = []string{lost}
		}
		if s.depth++; s.depth > maxNesting {
			s.unreadable = "it is nested too deeply"
		} else if end > 1 {
			s.call(action, nil)
		}
		s.depth--
		rest = rest[end-1:]
	}
}
