package permission

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// plan is a call's command line, with the paths in it.
type plan struct {
	event.Intent
	*script
	folder place
	// named holds the paths of each command, and opened those of the redirects.
	named  [][]access
	opened []access
}

func (g *Gate) planOf(intent event.Intent) plan {
	p := plan{Intent: intent, folder: g.placeOf(intent)}
	dir := p.folder.real.Abs
	if intent.Effect != event.EffectRun {
		dir = g.workspace.Root()
	}
	p.script = readScript(intent.Command, dir)
	room := maxListed
	for _, r := range p.redirects {
		p.opened = append(p.opened, g.accesses([]use{{word: r.target, writes: r.writes}}, r.dirs, &room)...)
	}
	for _, c := range p.commands {
		uses := c.uses()
		if changesSettings(c) {
			uses = append(uses, use{word: word{text: g.home}, writes: true})
		}
		p.named = append(p.named, g.accesses(uses, c.dirs, &room))
	}
	if room < 0 || p.room < 0 {
		p.unreadable = "it names too many files"
	}
	return p
}

// changesSettings spots the commands with which the agent could grant itself, or an agent that it starts, more.
func changesSettings(c command) bool {
	has := func(texts ...string) bool {
		return slices.ContainsFunc(c.arguments(), func(w word) bool { return slices.Contains(texts, w.text) })
	}
	return c.program() == "transom" && (has("run", "serve", "redact") || has("trust") && !has("--show") || has("config") && has("set", "unset", "add", "remove") ||
		has("knowledge") && has("accept", "retire") || has("task") && has("approve") ||
		has("mcp") && has("add", "add-json", "remove", "enable", "disable", "import", "add-from-claude-desktop", "login", "logout", "--trust", "--trust=true"))
}

func (p plan) accesses() []access { return append(slices.Concat(p.named...), p.opened...) }

// subject is the kind of rule that can allow the plan's commands.
func (p plan) subject() string {
	if p.Escapes {
		return subjectUnsandboxed
	}
	return subjectShell
}

func (p plan) concerns(r rule) bool { return r.subject == subjectShell || r.subject == p.subject() }

func running(c command) string {
	text := spell(c.words)
	if short := textfile.Cut(text, 80); short != text {
		text = short + "…"
	}
	return "running “" + text + "”"
}

// restrictions applies the deny rules, and then the ask rules, to each command and path.
func (j *judge) restrictions(p plan) (Verdict, bool) {
	if denied, found := j.restricted(p, j.deny, Deny); found {
		return denied, true
	}
	return j.restricted(p, j.ask, Confirm)
}

func (j *judge) restricted(p plan, rules []rule, decision Decision) (Verdict, bool) {
	for _, c := range p.commands {
		if r := first(rules, func(r rule) bool { return p.concerns(r) && r.catches(c) == surely }); r != nil {
			return r.verdict(decision, running(c)), true
		}
	}
	accesses := p.accesses()
	if p.Effect == event.EffectRun && p.Path != "." && p.Path != "" {
		accesses = append(accesses, access{place: p.folder, effect: event.EffectRead})
	}
	for _, a := range accesses {
		r := cmp.Or(j.restriction(rules, a.effect, a.place), first(rules, func(r rule) bool {
			return a.tree && !a.vague && r.glob != nil && (r.subject == subjectEdit || r.subject == subjectRead) && r.glob.liesIn(a.real.Abs)
		}))
		if r != nil {
			return r.verdict(decision, doing(a.effect, a.place)), true
		}
	}
	return Verdict{}, false
}

// doubt asks about a line that might run what a rule restricts.
func (j *judge) doubt(p plan) (Verdict, bool) {
	r := first(slices.Concat(j.deny, j.ask), func(r rule) bool {
		return p.concerns(r) && r.words != nil && (p.unreadable != "" || slices.ContainsFunc(p.commands, func(c command) bool { return r.catches(c) == perhaps }))
	})
	if r == nil {
		return Verdict{}, false
	}
	return r.verdict(Confirm, "a command that can't be checked against it: "+cmp.Or(p.unreadable, "an argument is worked out only when it runs")), true
}

func (j *judge) judgeCommand(p plan) Verdict {
	restricted, found := j.restrictions(p)
	if found && restricted.Decision == Deny {
		return restricted
	}
	plain, reads := j.readers(p)
	switch {
	case j.mode == ReadOnly && !reads && p.Effect == event.EffectRun:
		return verdict(Deny, event.ByMode, "Read-only mode runs only plain reading commands, such as ls, cat or grep on named files in the project.")
	case j.mode == ReadOnly && !reads:
		return verdict(Deny, event.ByMode, "Read-only mode does nothing in your name on other machines.")
	case found:
		return restricted
	case p.Effect == event.EffectRun && j.outside(p.folder):
		return question("This command would run in " + p.Path + ", outside the project.")
	}
	line := strings.TrimSpace(p.Command)
	if r := first(j.allow, func(r rule) bool {
		return j.tool == subjectShell && r.subject == p.subject() && r.line != "" && r.line == line
	}); r != nil {
		return r.verdict(Allow, "this command")
	}
	if doubted, found := j.doubt(p); found {
		return doubted
	}
	return j.weigh(p, plain, reads)
}

// readers marks the commands that plainly read, and reports whether the whole line does.
func (j *judge) readers(p plan) (plain []bool, reads bool) {
	plain = make([]bool, len(p.commands))
	for i, c := range p.commands {
		plain[i] = j.tool == subjectShell && j.plain(c, p.named[i])
	}
	return plain, p.Effect == event.EffectRun && len(plain) > 0 && !slices.Contains(plain, false) && !slices.ContainsFunc(p.opened, j.strays) &&
		!p.elaborate && !p.murky && p.unreadable == "" && !j.outside(p.folder)
}

// tally gathers the questions that a line raises, and the allow rule that answered another.
type tally struct {
	reason    string
	suggested []string
	used      *rule
}

func (t *tally) ask(reason, suggested string) {
	t.reason = cmp.Or(t.reason, reason)
	if suggested != "" && !slices.Contains(t.suggested, suggested) {
		t.suggested = append(t.suggested, suggested)
	}
}

// answered notes the rule, if there is one.
func (t *tally) answered(r *rule) bool {
	t.used = cmp.Or(t.used, r)
	return r != nil
}

// weigh decides on a line that no ask or deny rule catches.
func (j *judge) weigh(p plan, plain []bool, reads bool) Verdict {
	var t tally
	spelt := j.weighPaths(p, plain, &t)
	blanket := first(j.allow, func(r rule) bool {
		return r.bare() && (p.Escapes && r.subject == subjectUnsandboxed || !p.Escapes && r.namesTool(j.tool))
	})
	const mayChange = "This command may change things, so it needs approval."
	free := p.Effect == event.EffectRun && !p.Escapes && (reads || j.mode == Auto)
	switch {
	case free || t.answered(blanket):
	case p.Effect == event.EffectNetwork:
		t.ask("This reaches a service in your name, so it needs approval.", j.tool)
	case j.tool != subjectShell:
		t.ask(mayChange, j.tool)
	case p.Escapes:
		j.weighCommands(p, plain, spelt, "This command would run outside the sandbox.", &t)
	default:
		j.weighCommands(p, plain, spelt, mayChange, &t)
	}
	switch {
	case t.reason != "":
		return question(t.reason, t.suggested...)
	case t.used != nil:
		return t.used.verdict(Allow, "this call")
	case reads:
		return verdict(Allow, event.ByNature, "This command only reads in the project.")
	}
	return verdict(Allow, event.ByMode, "Commands may run in auto mode.")
}

// weighPaths asks about the paths that need consent in every mode. It marks the commands for which it suggests a rule of their own.
func (j *judge) weighPaths(p plan, plain []bool, t *tally) (spelt []bool) {
	spelt = make([]bool, len(p.commands))
	for i, c := range p.commands {
		for _, a := range p.named[i] {
			reason := j.worry(p, a)
			if reason == "" || showsNoContent(c) && !j.outside(a.place) && !j.ownData(a.place) || t.answered(j.permit(a.effect, a.place)) || t.answered(first(j.allow, func(r rule) bool {
				_, whole := r.covers(c)
				return whole && p.concerns(r)
			})) {
				continue
			}
			if spelt[i] = !plain[i] && j.tool == subjectShell; spelt[i] {
				t.ask(reason, exactRule(p.subject(), c))
			} else {
				t.ask(reason, j.ruleFor(a.effect, a.place))
			}
		}
	}
	for _, a := range append(slices.Clip(p.opened), access{place: p.folder, effect: event.EffectRead}) {
		if reason := j.worry(p, a); reason != "" && !t.answered(j.permit(a.effect, a.place)) {
			t.ask(reason, j.ruleFor(a.effect, a.place))
		}
	}
	return spelt
}

// worry says why a command's access needs consent in every mode, or returns "".
func (j *judge) worry(p plan, a access) string {
	switch reason := j.guarded(a.effect, a.place); {
	case reason != "" || a.effect != event.EffectWrite:
		return reason
	case !p.Sandboxed && !a.vague && j.outside(a.place) && !isTemporary(a.real.Abs):
		return "This command would change " + a.real.Name + ", outside the project, and no sandbox confines it."
	}
	return ""
}

func isTemporary(abs string) bool {
	return slices.ContainsFunc([]string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm"}, func(dir string) bool {
		resolved, err := filepath.EvalSymlinks(dir)
		return err == nil && workspace.Within(resolved, abs)
	})
}

// weighCommands wants a rule for each command that does more than read, and the right to each file that a redirect opens.
func (j *judge) weighCommands(p plan, plain, spelt []bool, reason string, t *tally) {
	if p.unreadable != "" || p.murky || slices.ContainsFunc(p.opened, func(a access) bool { return a.vague }) {
		t.ask(reason, "")
		return
	}
	ruled, asked := false, false
	for i, c := range p.commands {
		covering := first(j.allow, func(r rule) bool {
			covered, _ := r.covers(c)
			return covered && r.subject == p.subject()
		})
		if covering != nil && !plain[i] {
			t.used = nil // the ruling names a rule for the command that needed one
		}
		switch {
		case t.answered(covering):
			ruled = true
		case spelt[i]:
			asked = true
		case !plain[i] && !c.handsOn:
			asked = true
			t.ask(reason, ruleForCommand(p.subject(), c))
		}
	}
	for _, a := range p.opened {
		if judged := j.judgePath(a.effect, a.place); judged.Decision != Allow {
			t.ask(reason, j.ruleFor(a.effect, a.place))
			asked = asked || !p.Escapes
		} else if judged.By == event.ByRule && !p.Escapes {
			ruled = t.answered(j.permit(a.effect, a.place))
		}
	}
	// The mode alone allows no command but a plain one.
	if !ruled && !asked {
		t.ask(reason, "")
		if at := slices.IndexFunc(p.commands, func(c command) bool { return !c.handsOn }); at >= 0 {
			t.ask(reason, ruleForCommand(p.subject(), p.commands[at]))
		}
	}
}
