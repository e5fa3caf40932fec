package checkpoint

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/ignore"
	"transom/backend/workspace"
)

// place is a folder that a scan enters.
type place struct {
	path, abs string
	entry     *entry
	above     *place
	rules     *ignore.Rules
	index     *index
	// blind marks a folder whose entries were not known, so that what is found in it was not created.
	blind bool
	// fenced marks an ignored folder that is entered only for the files that are covered all the same.
	fenced  bool
	outside bool
	// rejudge says that the ignore rules have changed, and stirred that the folder's own stat has.
	rejudge, stirred bool
	// wasOmitted is what the last scan made of the folder.
	wasOmitted reason
}

func isGit(name string) bool { return len(name) == 4 && strings.EqualFold(name, ".git") }

func (s *scan) touch(p *place) {
	if p != nil {
		s.locked(func() { s.dirty[p.path] = p.entry.folder })
	}
}

func (s *scan) walk(p *place) {
	if p.path == s.ownFolder && !p.outside {
		s.conclude(p, ownData)
		return
	}
	if p.entry.folder == nil && p.above != nil && s.entries.Load() >= int64(s.limits.entries) {
		s.conclude(p, overLimit)
		return
	}
	d, err := openDir(p.abs)
	switch {
	case workspace.IsMissing(err):
		s.relist(p, nil, stat{})
		s.conclude(p, none)
		return
	case err != nil:
		s.conclude(p, unreadable)
		return
	}
	defer d.close()
	why := s.list(p, d)
	if s.conclude(p, why); why != none {
		return
	}
	s.enterRules(p)
	for i := range p.entry.folder.entries {
		s.visit(p, d, &p.entry.folder.entries[i])
	}
}

// conclude records whether a folder could be listed.
func (s *scan) conclude(p *place, why reason) {
	if p.entry.omitted = why; why != p.wasOmitted {
		s.touch(p.above)
	}
	if why == none {
		return
	}
	if !p.outside && (p.stirred || p.entry.folder != nil || p.above == nil) {
		s.name(p.path, why)
	}
	s.release(p.path, p.entry)
}

func (s *scan) list(p *place, d dir) reason {
	now := p.entry.stat
	if f := p.entry.folder; f != nil && f.listed == now && now.form == folderForm {
		return none
	}
	names, err := d.names(s.limits.folderEntries)
	switch {
	case err != nil:
		return unreadable
	case len(names) > s.limits.folderEntries:
		return crowded
	case !now.settledBy(s.began) || !d.stampsListings():
		now = stat{}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return workspace.IsHidden(name) && !isGit(name) })
	slices.Sort(names)
	s.relist(p, slices.Compact(names), now)
	return none
}

// relist gives a folder these names. A new one starts as an entry for nothing.
func (s *scan) relist(p *place, names []string, listed stat) {
	if p.entry.folder == nil {
		p.entry.folder = &folder{}
		s.touch(p)
	}
	f := p.entry.folder
	if f.listed != listed {
		f.listed = listed
		s.touch(p)
	}
	if slices.EqualFunc(f.entries, names, func(e entry, name string) bool { return e.name == name }) {
		return
	}
	entries := make([]entry, len(names))
	for i, name := range names {
		entries[i].name = name
	}
	for i := range f.entries {
		old := &f.entries[i]
		if at, found := slices.BinarySearch(names, old.name); found {
			entries[at] = *old
		} else {
			s.remove(join(p.path, old.name), old, p.outside)
		}
	}
	s.entries.Add(int64(len(entries) - len(f.entries)))
	f.entries = entries
	s.touch(p)
}

func (f *folder) has(name string) bool {
	_, found := slices.BinarySearchFunc(f.entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
	return found
}

func (s *scan) enterRules(p *place) {
	f := p.entry.folder
	switch {
	case p.outside:
	case p.above == nil:
		p.rules, _ = ignore.For(p.abs, p.abs)
		p.index = s.indexes.around(p.abs)
	case f.has(".git"):
		p.rules, p.index = p.rules.Enter(p.abs), s.indexes.of(p.abs)
	case f.has(".gitignore") && !p.fenced:
		p.rules = p.rules.Enter(p.abs)
	}
	sum := uint64(p.rules.Sum())
	if p.fenced {
		sum = math.MaxUint64
	}
	if p.rejudge = f.rules != sum; p.rejudge {
		f.rules = sum
		s.touch(p)
	}
}

func (s *scan) visit(p *place, d dir, e *entry) {
	if p.outside && !s.pins.has(join(p.path, e.name)) {
		if e.omitted != ignored {
			s.release("", e)
			*e = entry{name: e.name, stat: stat{form: specialForm}, omitted: ignored, ignored: true}
			s.touch(p)
		}
		return
	}
	now, err := d.stat(e.name)
	if now == e.stat && e.settled && e.omitted == none && !e.ignored && !p.rejudge {
		return
	}
	was := *e
	if err == nil {
		s.compare(p, e, now)
	} else {
		if e.stat.form == noForm {
			e.stat.form = specialForm
		}
		s.omit(p, e, unreadable, e.omitted == none)
	}
	if e.omitted != unread && *e != was {
		s.touch(p)
	}
}

// compare takes an entry from what it was to what it is now.
func (s *scan) compare(p *place, e *entry, now stat) {
	path := join(p.path, e.name)
	// Whatever stands in the place of something uncovered may be all that is left of it.
	known := !p.blind && e.omitted == none
	if now.form != e.stat.form {
		s.remove(path, e, p.outside)
	}
	if now.form == noForm {
		return
	}
	old := *e
	if e.stat = now; p.rejudge || old.stat.form == noForm || old.omitted == unreadable {
		e.ignored = p.fenced || p.rules.Ignores(filepath.Join(p.abs, e.name), now.form == folderForm)
	}
	stirred := !p.blind && now != old.stat
	if why := s.exclusion(p, path, e, &old); why != none {
		s.omit(p, e, why, stirred)
		return
	}
	if stirred && old.omitted != none && !p.outside {
		s.name(path, old.omitted)
	}
	if now.form != folderForm {
		if !known || now != old.stat || !old.settled {
			e.omitted = unread
			s.locked(func() { s.reads = append(s.reads, read{place: p, path: path, entry: e, old: old, known: known}) })
		}
		return
	}
	if known || old.omitted == unreadable && !p.blind {
		s.differ(path, old, *e)
	}
	s.locked(func() {
		s.next = append(s.next, place{
			path: path, abs: filepath.Join(p.abs, e.name), entry: e, above: p, rules: p.rules, index: p.index,
			blind: !known, fenced: e.ignored, stirred: stirred, wasOmitted: old.omitted,
		})
	})
}

func (s *scan) omit(p *place, e *entry, why reason, changed bool) {
	path := join(p.path, e.name)
	s.release(path, e)
	e.omitted, e.settled = why, false
	// The stat of these two changes all the time, and tells nothing.
	if changed && !p.blind && why != gitData && why != ownData && (!p.outside || e.stat.form != folderForm) {
		s.name(path, why)
	}
}

// exclusion says why an entry is left out, as far as its name and stat tell.
func (s *scan) exclusion(p *place, path string, e, old *entry) reason {
	isFolder := e.stat.form == folderForm
	switch {
	case isGit(e.name):
		return gitData
	case isFolder && path == s.ownFolder:
		return ownData
	case isFolder && p.abs == s.userHome && isProgramData(e.name):
		e.ignored = true
		if !s.pins.has(path) {
			return personal
		}
	// What has just become ignored is compared once more, since the same command may have changed it.
	case e.ignored && (!old.covered() || old.ignored) && !s.wanted(p, path, isFolder):
		if s.isWholeDisk() {
			return wholeDisk
		}
		return ignored
	case old.omitted == crowded && e.stat == old.stat:
		return crowded
	}
	return s.unfit(path, e, old)
}

func (s *scan) unfit(path string, e, old *entry) reason {
	switch size := e.stat.size; {
	case e.stat.form == specialForm:
		return special
	case e.stat.form == fileForm && (size > s.limits.heldFileBytes || size > s.limits.fileBytes && !old.covered() && !s.pins.has(path)):
		return tooLarge
	}
	return none
}

// wanted reports whether an ignored path is, or leads to, a file that a file tool wrote or that git tracks.
func (s *scan) wanted(p *place, path string, isFolder bool) bool {
	if p.outside {
		return !isFolder
	}
	return s.pins.has(path) || p.index.tracks(absolute(s.options.Root, path))
}

func isProgramData(name string) bool {
	return strings.HasPrefix(name, ".") || name == "Library" || name == "AppData"
}

func (r *Recorder) isWholeDisk() bool { return filepath.Dir(r.options.Root) == r.options.Root }
