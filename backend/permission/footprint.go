package permission

import (
	"runtime"
	"slices"

	"transom/backend/event"
	"transom/backend/workspace"
)

// inert programs change no file, whatever their arguments.
var inert = []string{"echo", "printf", "sleep", "true", "false", ":", "exit", "wait", "seq", "test", "["}

// Footprint returns a test for the paths of the project that a command can change, or nil if its text does not tell.
func (g *Gate) Footprint(intent event.Intent) func(path string) bool {
	if intent.Tool != "" && intent.Tool != subjectShell || runtime.GOOS == "windows" {
		return nil
	}
	p := g.planOf(intent)
	if p.unreadable != "" || p.murky || len(p.commands)+len(p.redirects) == 0 || slices.ContainsFunc(p.commands, hidesWrites) ||
		slices.ContainsFunc(p.redirects, func(r redirect) bool { return r.target.certainty != literal }) {
		return nil
	}
	written := slices.DeleteFunc(p.accesses(), func(a access) bool { return a.effect != event.EffectWrite })
	// A later write might go through the new link.
	if len(written) > 1 && slices.ContainsFunc(p.commands, func(c command) bool { return c.program() == "ln" }) {
		return nil
	}
	return func(path string) bool {
		abs := fold(g.absolute(path), true)
		return slices.ContainsFunc(written, func(a access) bool {
			// Folders above a path may be made or removed with it, and sed -i replaces a link.
			related := func(target string) bool { return workspace.Within(abs, target) || workspace.Within(target, abs) }
			return related(fold(a.real.Abs, true)) || related(fold(a.written.Abs, true))
		})
	}
}

// hidesWrites reports whether a command may change a file that its words do not name.
func hidesWrites(c command) bool {
	program, arguments := c.program(), c.arguments()
	switch {
	case !c.ordinary() || len(c.starts) > 1 || program == "cd":
		return true
	case slices.Contains(inert, program) || onlyReads(c):
		return false
	case slices.ContainsFunc(arguments, func(w word) bool { return w.certainty != literal }):
		return true
	case program == "sed":
		// Letters after -i are the ending of a backup.
		inPlace := slices.IndexFunc(arguments, func(w word) bool { return w.text == "-i" || w.text == "-Ei" })
		if inPlace < 0 {
			return true
		}
		found, scripts, _ := readers[program].split(slices.Delete(slices.Clone(arguments), inPlace, inPlace+1))
		return !harmlessSed(scripts) || !found.among("Eenr", nil)
	}
	w := writers[program]
	found, _ := splitOptions(arguments, w.valued, false)
	return w.letters == "" || !found.among(w.letters, nil)
}
