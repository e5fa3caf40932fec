package permission

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/workspace"
)

// place is a path as it was written, and where that really leads.
type place struct{ written, real workspace.Path }

// locate follows a path from an absolute folder. One that leads nowhere counts as outside.
func (g *Gate) locate(dir, name string) place {
	name = from(dir, name)
	written := g.workspace.PathOf(filepath.Clean(name))
	resolved, err := g.workspace.Resolve(name)
	if err != nil {
		resolved = workspace.Path{Name: written.Name, Outside: true}
	}
	return place{written, resolved}
}

// placeOf takes the intent's word for where its path leads.
func (g *Gate) placeOf(intent event.Intent) place {
	resolved := g.workspace.PathOf(g.absolute(intent.Path))
	if intent.Link == "" {
		return place{resolved, resolved}
	}
	return place{g.workspace.PathOf(g.absolute(intent.Link)), resolved}
}

// Link returns a path as it was given, if that is another name for resolved. It is for event.Intent.
func (g *Gate) Link(given string, resolved workspace.Path) string {
	if written := g.workspace.PathOf(g.absolute(withHome(given))); fold(written.Name, false) != fold(resolved.Name, false) {
		return written.Name
	}
	return ""
}

// MayRead reports whether a file's content may be shown without asking. The path is absolute, or relative to the project.
func (g *Gate) MayRead(policy Policy, path string) bool {
	return g.under(policy, "file_read").judgePath(event.EffectRead, g.locate(g.workspace.Root(), withHome(path))).Decision == Allow
}

// Withheld returns a test for the real paths whose content an ask or deny rule covers by name.
// It is for what Transom sends of its own accord, where nobody can be asked.
func (g *Gate) Withheld(policy Policy) func(abs string) bool {
	j := g.under(policy, "file_read")
	rules := slices.DeleteFunc(slices.Concat(j.deny, j.ask), func(r rule) bool { return r.glob == nil })
	return func(abs string) bool {
		path := g.workspace.PathOf(abs)
		return j.restriction(rules, event.EffectRead, place{path, path}) != nil
	}
}

// Below returns the decision on each real path that a tool comes to when it reads start, which
// the gate has let it do. What the user was asked about for start is not held against the paths in it.
func (g *Gate) Below(policy Policy, tool string, start workspace.Path) func(workspace.Path) Decision {
	j, origin := g.under(policy, tool), place{start, start}
	j.folders = append(slices.Clip(j.folders), start.Abs)
	j.ask = slices.DeleteFunc(j.ask, func(r rule) bool { return r.bare() || r.restrains(tool, event.EffectRead, origin) })
	j.inOwnData = g.IsOwnData(start.Name)
	return func(path workspace.Path) Decision {
		if !j.inOwnData && g.IsOwnData(path.Name) {
			return Deny
		}
		return j.judgePath(event.EffectRead, place{path, path}).Decision
	}
}

// restrains reports whether an ask or deny rule covers a path under either of its names.
func (r rule) restrains(tool string, effect event.Effect, p place) bool {
	if !r.concerns(tool, effect) {
		return false
	}
	return r.bare() || r.glob != nil && (r.glob.matches(p.real.Abs, p.real.Name, true) ||
		p.written != p.real && r.glob.matches(p.written.Abs, p.written.Name, true))
}

// restriction finds the rule that forbids or asks for an access. An edit shows a file's content, so a rule on reading covers it too.
func (j *judge) restriction(rules []rule, effect event.Effect, p place) *rule {
	return first(rules, func(r rule) bool {
		return r.restrains(j.tool, effect, p) || r.subject == subjectRead && r.restrains(j.tool, event.EffectRead, p)
	})
}

// permit finds the allow rule for an access. Only a rule that names a guarded or an outside path covers it.
func (j *judge) permit(effect event.Effect, p place) *rule {
	outside, sensitive, own := j.outside(p), p.sensitive(), j.ownData(p)
	changesSkill := effect == event.EffectWrite && p.holdsSkills()
	changesKnowledge := effect == event.EffectWrite && p.holdsKnowledge()
	return first(j.allow, func(r rule) bool {
		switch {
		case !r.concerns(j.tool, effect) && r.subject != subjectEdit: // who may edit may read
			return false
		case changesKnowledge && !r.namesKnowledge(p):
			return false
		case r.glob == nil:
			return r.bare() && !outside && !sensitive && !own && !changesSkill
		case !r.glob.matches(p.real.Abs, p.real.Name, false), outside && r.glob.base == "":
			return false
		case r.glob.rest == "" && slices.Contains(r.glob.starts, p.real.Abs):
			return true
		case own:
			return slices.ContainsFunc(r.glob.starts, func(start string) bool { return workspace.Within(j.home, start) })
		}
		return (!sensitive || r.glob.namesSensitive()) && (!changesSkill || amongSkills(path.Join(r.glob.base, r.glob.rest)))
	})
}

// namesKnowledge reports whether a rule is about the knowledge folder, or about just this file.
func (r rule) namesKnowledge(p place) bool {
	return r.glob != nil && (amongKnowledge(path.Join(r.glob.base, r.glob.rest)) || slices.Contains(r.glob.starts, p.real.Abs))
}

func (p place) sensitive() bool {
	return Sensitive(p.real.Name) || p.written != p.real && Sensitive(p.written.Name)
}

func (j *judge) ownData(p place) bool { return !j.inOwnData && j.IsOwnData(p.real.Name) }

func (j *judge) outside(p place) bool {
	return p.real.Outside && !slices.ContainsFunc(j.folders, func(folder string) bool { return workspace.Within(folder, p.real.Abs) })
}

// guarded says why a path needs consent wherever it lies, or returns "".
func (j *judge) guarded(effect event.Effect, p place) string {
	switch {
	case effect == event.EffectRead && j.isSpilled(p.real.Name):
		return ""
	case j.ownData(p):
		return p.real.Name + " is part of Transom's own data, which holds keys and other sessions."
	case Sensitive(p.real.Name):
		return p.real.Name + " may hold secrets or control which programs run."
	case p.sensitive():
		return p.written.Name + " may hold secrets or control which programs run."
	case effect == event.EffectWrite && p.holdsSkills():
		return p.written.Name + " belongs to a skill, a command or an agent, which can allow tools and run programs."
	case effect == event.EffectWrite && p.holdsKnowledge():
		return p.written.Name + " is the project's knowledge, which says what plans are approved and what rules hold."
	}
	return ""
}

func doing(effect event.Effect, p place) string {
	if effect == event.EffectWrite {
		return "changing " + p.written.Name
	}
	return "reading " + p.written.Name
}

func (j *judge) judgePath(effect event.Effect, p place) Verdict {
	writes := effect == event.EffectWrite
	if r := j.restriction(j.deny, effect, p); r != nil {
		return r.verdict(Deny, doing(effect, p))
	}
	if writes && j.mode == ReadOnly {
		return verdict(Deny, event.ByMode, "Files cannot be changed in read-only mode.")
	}
	if r := j.restriction(j.ask, effect, p); r != nil {
		return r.verdict(Confirm, doing(effect, p))
	}
	reason := j.guarded(effect, p)
	switch {
	case reason != "":
	case !writes && j.isSpilled(p.real.Name):
		return verdict(Allow, event.ByNature, "This is a result that was too large to show at once.")
	case j.outside(p):
		reason = p.real.Name + " is outside the project."
	case !writes:
		return verdict(Allow, event.ByNature, "Reading in the project needs no approval.")
	case j.mode == Edits || j.mode == Auto:
		return verdict(Allow, event.ByMode, "Files in the project may be changed in "+string(j.mode)+" mode.")
	default:
		reason = "Changing a file needs approval in ask mode."
	}
	if r := j.permit(effect, p); r != nil {
		return r.verdict(Allow, doing(effect, p))
	}
	return question(reason, j.ruleFor(effect, p))
}

// ruleFor writes a narrow rule for a path: its folder if it is an ordinary file of the project, and otherwise itself.
func (j *judge) ruleFor(effect event.Effect, p place) string {
	subject, name := subjectRead, globEscaper.Replace(p.real.Name)
	if effect == event.EffectWrite {
		subject = subjectEdit
	}
	info, err := os.Stat(p.real.Abs)
	if isFile := err != nil || !info.IsDir(); isFile && strings.Contains(name, "/") && !p.real.Outside && j.guarded(effect, p) == "" {
		name = path.Dir(name) + "/**"
	}
	if !p.real.Outside && (!strings.Contains(name, "/") || strings.ContainsAny(name[:1], `~!$"' `)) {
		name = "./" + name
	}
	return subject + "(" + name + ")"
}
