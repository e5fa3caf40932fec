package permission

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
)

// reader is a program whose operands are files that it reads.
type reader struct {
	// letters and long are its harmless options, in its GNU and BSD forms. Left
	// out are those that name a file, run a program, follow links or never end.
	letters string
	long    []string
	// valued are the letters that take a value in every form of the program.
	valued string
	// scripted is set if its first operand is a pattern or a script, unless an option gives that.
	scripted bool
	// pathless is set if its operands are not files.
	pathless bool
}

const digits = "0123456789"

var (
	searchOptions = strings.Fields(`count files-with-matches files-without-match fixed-strings ignore-case invert-match line-number line-regexp no-filename
		only-matching quiet regexp with-filename word-regexp color= context= after-context= before-context= max-count=`)

	readers = map[string]reader{
		"basename": {pathless: true},
		"cat":      {letters: "AbEensTtv"},
		"cd":       {},
		"cmp":      {letters: "ls"},
		"cut":      {letters: "bcdfs", valued: "bcdf"},
		"dirname":  {pathless: true},
		"grep": {
			letters: "ABCEFHILPabcehilmnoqrsvwx" + digits, valued: "ABCmef", scripted: true,
			long: append(strings.Fields("extended-regexp recursive include exclude exclude-dir"), searchOptions...),
		},
		"head": {letters: "cnqv" + digits},
		"ls":   {letters: "AFRSadhilnprst1"},
		"nl":   {letters: "b", valued: "b"},
		"pwd":  {letters: "LP"},
		"rg": {
			letters: "ABCFHINPSTUceghilmnoqstvwx", valued: "ABCTefgmt", scripted: true,
			long: append(strings.Fields("files glob iglob type no-heading heading smart-case multiline"), searchOptions...),
		},
		"sed":   {letters: "Eenr", valued: "ef", scripted: true},
		"sort":  {letters: "MVbdfghknrstu", valued: "kot"},
		"stat":  {letters: "cfLt"},
		"tail":  {letters: "cnqv" + digits},
		"tr":    {letters: "Ccds", pathless: true},
		"true":  {},
		"uniq":  {letters: "cdiu"},
		"wc":    {letters: "Lclmw"},
		"which": {letters: "a", pathless: true},
	}

	// findTests maps the harmless parts of a find expression to how many values they take.
	findTests = map[string]int{
		"-name": 1, "-iname": 1, "-path": 1, "-ipath": 1, "-regex": 1, "-type": 1, "-maxdepth": 1, "-mindepth": 1, "-size": 1, "-mtime": 1, "-mmin": 1, "-perm": 1,
		"-empty": 0, "-print": 0, "-print0": 0, "-prune": 0, "-not": 0, "-o": 0, "-or": 0, "-a": 0, "-and": 0, "!": 0, "(": 0, ")": 0,
	}
)

// split returns a reader's options, its pattern or script, and its files.
func (r reader) split(arguments []word) (found options, scripts, files []word) {
	found, files = splitOptions(arguments, r.valued, false)
	scripts = found.values("e", "--regexp", "--expression")
	if r.scripted && len(files) > 0 && len(scripts) == 0 && !found.has("f", "--file", "--files") {
		scripts, files = files[:1], files[1:]
	}
	if r.pathless {
		files = nil
	}
	return found, scripts, files
}

// onlyReads reports whether a command's program and options can do nothing but read the files that it names.
func onlyReads(c command) bool {
	program, arguments := c.program(), c.arguments()
	if !c.ordinary() || slices.ContainsFunc(arguments, func(w word) bool { return w.certainty != literal }) {
		return false
	}
	if program == "find" {
		_, expression := splitFind(arguments)
		for len(expression) > 0 {
			values, harmless := findTests[expression[0].text]
			if !harmless {
				return false
			}
			expression = expression[min(1+values, len(expression)):]
		}
	}
	r, known := readers[program]
	if !known {
		return program == "echo" || program == "find"
	}
	found, scripts, _ := r.split(arguments)
	switch program {
	case "cd":
		known = len(arguments) == 1 && !strings.HasPrefix(arguments[0].text, "-")
	case "sed":
		_, rest := splitOptions(arguments, r.valued, true)
		known = harmlessSed(scripts) && !slices.ContainsFunc(rest, word.isFlag) // BSD's takes no option after an operand
	case "uniq":
		_, operands := splitOptions(arguments, "", true)
		known = len(operands) < 2 // a second one is written
	}
	return known && found.among(r.letters, r.long)
}

// showsNoContent reports whether a command tells only of the names, sizes and modes of its files, which no guard hides.
func showsNoContent(c command) bool {
	if !c.ordinary() || len(c.starts) > 1 {
		return false
	}
	switch arguments := c.arguments(); c.program() {
	case "ls", "stat", "test", "[":
		return true
	case "du":
		found, _ := splitOptions(arguments, "d", false)
		return found.among("acdhkms", nil)
	case "git":
		return len(arguments) > 0 && arguments[0].text == "check-ignore"
	}
	return false
}

func splitFind(arguments []word) (roots, expression []word) {
	end := slices.IndexFunc(arguments, func(w word) bool { return w.isFlag() || w.text == "!" || w.text == "(" })
	if end < 0 {
		end = len(arguments)
	}
	return arguments[:end], arguments[end:]
}

// sedScript takes printing, deleting and substituting, and no command that touches a file or runs a program.
var sedScript = sync.OnceValue(func() *regexp.Regexp {
	// Seds differ on a delimiter within brackets, so there may be none.
	pattern := func(end string) string {
		return strings.ReplaceAll(`(\\.|\[\^?[^\]\[\\^END\n][^\]\[\\END\n]*\]|[^\[\\END\n])*[END]`, "END", end)
	}
	actions := []string{`[pdq=]`}
	for _, end := range []string{"/", "|", "#"} {
		actions = append(actions, `s[`+end+`]`+pattern(end)+`(\\.|[^\\`+end+`\n])*[`+end+`][gpI0-9]*`)
	}
	address := `(\d+|\$|/` + pattern("/") + `)`
	return regexp.MustCompile(`^( *(` + address + `(,(\+\d+|` + address + `))?)? *(` + strings.Join(actions, "|") + `) *(;|$))+$`)
})

func harmlessSed(scripts []word) bool {
	return len(scripts) > 0 && !slices.ContainsFunc(scripts, func(script word) bool { return !sedScript().MatchString(script.text) })
}

// plain reports whether a command only reads, in the project or where a rule lets it. The caller asks about guarded paths.
func (j *judge) plain(c command, accesses []access) bool {
	if slices.Contains(c.dirs, lost) || slices.ContainsFunc(accesses, j.strays) {
		return false
	}
	if c.ordinary() && c.program() == "git" {
		return j.plainGit(c)
	}
	if !onlyReads(c) {
		return false
	}
	found, _, files := readers[c.program()].split(c.arguments())
	switch c.program() {
	case "cd":
		return !slices.ContainsFunc(changeFolder(c.arguments(), c.dirs).ok, func(dir string) bool { return !isFolder(dir) || j.outside(j.locate(dir, ".")) })
	case "rg":
		return found.has("--files") || j.allReadable(c.dirs, files, !found.has("g", "--glob", "--iglob"))
	case "grep":
		return !found.has("r", "--recursive") || j.allReadable(c.dirs, files, false)
	}
	return true
}

// strays reports whether an access is one that no plain command makes.
func (j *judge) strays(a access) bool {
	return a.effect == event.EffectWrite || a.vague || j.outside(a.place) && !j.isSpilled(a.real.Name) && j.permit(a.effect, a.place) == nil
}

// allReadable reports whether a search of these paths, or else of the folder itself, would come only to files that may be read.
func (j *judge) allReadable(dirs []string, roots []word, skipsGit bool) bool {
	if len(roots) == 0 {
		roots = []word{{text: "."}}
	}
	readable := true
	for _, dir := range dirs {
		for _, root := range roots {
			start := j.locate(dir, root.text).real.Abs
			_ = filepath.WalkDir(start, func(abs string, entry fs.DirEntry, _ error) error { // what can't be listed can't be searched
				if entry == nil || abs == start {
					return nil
				}
				if skipsGit && entry.IsDir() && entry.Name() == ".git" {
					return fs.SkipDir
				}
				path := j.workspace.PathOf(abs)
				if j.walked++; j.walked > maxListed || j.judgePath(event.EffectRead, place{path, path}).Decision != Allow {
					readable = false
					return fs.SkipAll
				}
				return nil
			})
		}
	}
	return readable
}
