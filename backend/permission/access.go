package permission

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
)

// use is what a command does with one of its words.
type use struct {
	word
	writes bool
	// entry is set if a link itself is changed and not its target, and tree if all below a folder is.
	entry, tree bool
	// guessed is set if the word need not be a path at all.
	guessed bool
	// into are the files that are put in the word's folder, if it is one.
	into []word
}

// access is a path that a command would read or change.
type access struct {
	place
	effect event.Effect
	tree   bool
	// vague is set if only part of the path is known.
	vague bool
}

// writer is a program that changes the files that its operands name.
type writer struct {
	// letters are the options that leave it at that, and valued those that take a value.
	letters, valued string
	entry, tree     bool
	// copies is set if only its last operand is changed, and moves if the others go away.
	copies, moves bool
}

var writers = map[string]writer{
	"chgrp":    {letters: "Rfv", tree: true},
	"chmod":    {letters: "Rfvrwx", tree: true},
	"chown":    {letters: "Rfv", tree: true},
	"cp":       {letters: "RTafnprtv", valued: "St", tree: true, copies: true},
	"install":  {valued: "Sgmot", copies: true},
	"ln":       {letters: "Tfnsv", valued: "St", entry: true, copies: true},
	"mkdir":    {letters: "mpv", valued: "m"},
	"mv":       {letters: "Tfntv", valued: "St", entry: true, tree: true, copies: true, moves: true},
	"rm":       {letters: "Rdfrv", entry: true, tree: true},
	"rmdir":    {letters: "pv", entry: true},
	"rsync":    {valued: "e", tree: true, copies: true},
	"shred":    {valued: "ns"},
	"tee":      {letters: "a"},
	"touch":    {letters: "acdmt", valued: "drt"},
	"truncate": {letters: "cs", valued: "rs"},
	"unlink":   {entry: true},
}

// outputOptions name the file that a program writes, and begin with the letter for that.
var outputOptions = map[string][]string{"sort": {"o", "--output"}, "curl": {"o", "--output"}, "wget": {"O", "--output-document"}}

// scriptedPrograms take a script, and then files that they may do anything with.
var scriptedPrograms = []string{"awk", "gawk", "jq", "yq", "egrep", "fgrep", "ag"}

// uses says what a command does with its words, as far as that is known for its program.
func (c command) uses() (uses []use) {
	program, arguments := c.program(), c.arguments()
	add := func(how use, words ...word) {
		for _, how.word = range words {
			uses = append(uses, how)
		}
	}
	add(use{guessed: true}, mentions(c.words[:c.last()+1])...)
	if names := outputOptions[program]; names != nil {
		found, _ := splitOptions(arguments, names[0], false)
		add(use{writes: true}, found.values(names...)...)
	}
	r, reads := readers[program]
	w, writes := writers[program]
	switch {
	case c.handsOn, program == "echo", program == "printf":
	case writes:
		uses = append(uses, w.uses(arguments)...)
	case reads:
		found, _, files := r.split(arguments)
		add(use{writes: program == "sed" && found.has("i", "--in-place")}, files...)
		if r.scripted {
			add(use{}, found.values("f", "--file")...)
		}
		if program == "uniq" && len(files) == 2 {
			add(use{writes: true}, files[1])
		}
		// To a BSD program, an option after a file is another file.
		if _, rest := splitOptions(arguments, r.valued, true); !r.pathless {
			add(use{guessed: true}, slices.DeleteFunc(slices.Clone(rest), func(w word) bool { return !w.isFlag() || strings.Contains(w.text, "=") })...)
		}
	case program == "find":
		roots, expression := splitFind(arguments)
		add(use{writes: slices.ContainsFunc(expression, func(w word) bool { return w.text == "-delete" })}, roots...)
	case slices.Contains(scriptedPrograms, program):
		_, _, files := reader{valued: "fv", scripted: true}.split(arguments)
		add(use{guessed: true}, files...)
	default:
		add(use{guessed: true}, mentions(arguments)...)
		add(use{writes: true}, otherWrites(program, arguments)...)
	}
	return uses
}

func (w writer) uses(arguments []word) (uses []use) {
	found, operands := splitOptions(arguments, w.valued, false)
	changed := use{writes: true, entry: w.entry, tree: w.tree}
	if w.copies && len(operands) > 0 {
		target := changed
		switch folder := found.value("t", "--target-directory"); {
		case folder.text != "":
			target.word = folder
		case len(operands) == 1:
			target.word = word{text: "."}
		default:
			target.word, operands = operands[len(operands)-1], operands[:len(operands)-1]
		}
		if !found.has("T", "--no-target-directory") {
			target.into = operands
		}
		if uses = append(uses, target); !w.moves {
			changed = use{}
		}
	}
	for _, changed.word = range operands {
		uses = append(uses, changed)
	}
	return uses
}

func otherWrites(program string, arguments []word) (files []word) {
	switch found, operands := splitOptions(arguments, "eEM", false); {
	case program == "perl" && found.has("i"):
		return operands
	case program == "git" && len(operands) > 0 && slices.Contains([]string{"rm", "mv", "restore"}, operands[0].text) && !found.has("--cached", "--staged"):
		return operands[1:]
	case program == "dd":
		for _, operand := range operands {
			if file, output := strings.CutPrefix(operand.text, "of="); output {
				files = append(files, word{text: withHome(file), certainty: operand.certainty})
			}
		}
	}
	return files
}

// mentions returns what may be paths in the words of an unknown program, such as
// those in --env-file=.env, @key.pem and HEAD:.env. What an option leaves out does not count.
func mentions(words []word) (found []word) {
	excludes := func(w word) bool {
		return w.text == "-I" || w.isFlag() && (strings.Contains(w.text, "exclude") || strings.HasPrefix(w.text, "--ignore"))
	}
	for i, w := range words {
		if excludes(w) || strings.Contains(w.text, "://") || strings.HasPrefix(w.text, ":") || i > 0 && excludes(words[i-1]) && !strings.Contains(words[i-1].text, "=") {
			continue
		}
		if !w.isFlag() {
			found = append(found, w)
		}
		if cut := strings.LastIndexAny(w.text, "=@:"); cut >= 0 {
			found = append(found, word{text: withHome(w.text[cut+1:]), certainty: w.certainty})
		}
	}
	return found
}

// accesses finds the paths behind some uses, from each folder that the shell may be in. Room is how many more may be looked at.
func (g *Gate) accesses(uses []use, dirs []string, room *int) (found []access) {
	for _, u := range uses {
		for _, dir := range dirs {
			if *room < 0 {
				return found
			}
			start := cmp.Or(dir, g.workspace.Root())
			for _, name := range u.names(start) {
				if *room--; *room < 0 || name == "" || name == "-" || isDevice(name) {
					continue
				}
				if u.guessed && !exists(from(start, name)) && (!sensitiveByName(name) || strings.ContainsAny(name, " \n")) {
					continue
				}
				a := access{place: g.locate(start, name), effect: event.EffectRead, tree: u.tree}
				if u.writes {
					a.effect = event.EffectWrite
				}
				if parent, base := path.Split(name); u.entry && strings.Trim(base, ".") != "" {
					a.real = g.workspace.PathOf(filepath.Join(cmp.Or(g.locate(start, parent).real.Abs, start), base))
				}
				a.vague = u.certainty == dynamic || dir == lost && !filepath.IsAbs(name)
				found = append(found, a)
				if u.tree && slices.Contains(settingsFolders, strings.ToLower(path.Base(name))) {
					found = append(found, access{place: g.locate(start, name+"/settings.json"), effect: a.effect})
				}
			}
		}
	}
	return found
}

func from(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return dir + string(filepath.Separator) + name
}

func (u use) names(dir string) (names []string) {
	values := u.values(dir)
	if len(u.into) == 0 || len(values) != 1 || !strings.HasSuffix(values[0], "/") && !isFolder(from(dir, values[0])) {
		return values
	}
	for _, source := range u.into {
		for _, name := range source.values(dir) {
			names = append(names, values[0]+"/"+path.Base(name))
		}
	}
	return names
}
