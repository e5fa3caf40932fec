package checkpoint

import (
	"crypto/sha256"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
)

// glance is a look at one path, without the baseline.
type glance struct {
	entry
	content []byte
}

func (r *Recorder) glanceAt(path string) (g glance) {
	abs := absolute(r.options.Root, path)
	var err error
	switch g.stat, err = lstat(abs); {
	case slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), isGit):
		g.omitted = gitData
	case err != nil:
		g.omitted = unreadable
	case g.stat.form == specialForm:
		g.omitted = special
	case g.stat.form == noForm || g.stat.form == folderForm:
	case g.stat.size > r.limits.heldFileBytes:
		g.omitted = tooLarge
	default:
		if g.content, err = readContent(abs, g.stat, r.limits.heldFileBytes); err != nil {
			g.omitted = unreadable
		}
		g.hash = sha256.Sum256(g.content)
	}
	return g
}

// reach returns the real paths that a write to these may change: each itself, a link's target, and the folders that are missing above.
func (r *Recorder) reach(paths []string) (reached []string) {
	for _, path := range paths {
		abs := filepath.Clean(absolute(r.options.Root, path))
		if target, err := filepath.EvalSymlinks(abs); err == nil {
			reached = append(reached, relative(r.options.Root, target))
		}
		var missing []string
		for ; abs != filepath.Dir(abs); abs = filepath.Dir(abs) {
			missing = append(missing, filepath.Base(abs))
			if folder, err := filepath.EvalSymlinks(filepath.Dir(abs)); err == nil {
				for _, name := range slices.Backward(missing) {
					folder = filepath.Join(folder, name)
					reached = append(reached, relative(r.options.Root, folder))
				}
				break
			}
		}
	}
	slices.Sort(reached)
	return slices.Compact(reached)
}

// announce tells the commands and jobs that run of someone else's write.
func (r *Recorder) announce(news record) error {
	listening, err := r.journals.listening()
	if err != nil {
		return err
	}
	return tell(listening, news)
}

// tellOfOpenWrites gives a new journal the announcements of the file tools that began before it, and may write at any moment.
func (r *Recorder) tellOfOpenWrites(opened *journal) error {
	all, err := r.journals.list()
	for _, j := range all {
		if j.role != fileRole || j.abandoned() {
			continue
		}
		// One with no record yet has still to announce itself, or has ended.
		if records, _ := j.records(); len(records) > 0 && err == nil {
			err = opened.append(record{Writing: records[0].Writing})
		}
	}
	return err
}

// ByUser runs a write of the user's, so that no call that runs meanwhile is blamed for these paths. Nil stands for any path.
// A failure to tell those calls does not keep the user from saving.
func (r *Recorder) ByUser(paths []string, write func() error) error {
	if paths == nil {
		r.sweeping.Add(1)
		defer r.sweeping.Add(-1)
		_ = r.announce(record{Anything: true})
		defer func() { _ = r.announce(record{Anything: true}) }()
		return write()
	}
	var writes []sighting
	if listening, _ := r.journals.listening(); len(listening) > 0 {
		for _, path := range r.reach(paths) {
			before := r.glanceAt(path)
			writes = append(writes, sighting{Path: []byte(path), Before: before.state()})
		}
		_ = tell(listening, record{Writing: writes})
	}
	err := write()
	if listening, _ := r.journals.listening(); len(listening) > 0 {
		if writes == nil {
			for _, path := range r.reach(paths) {
				writes = append(writes, sighting{Path: []byte(path), Unseen: true})
			}
		}
		for i := range writes {
			after := r.glanceAt(string(writes[i].Path))
			writes[i].After = after.state()
		}
		_ = tell(listening, record{Written: writes})
	}
	return err
}

// beginWrite is Begin for a file tool.
func (r *Recorder) beginWrite(work Work) (*Span, error) {
	span := &Span{recorder: r, work: work}
	var contents [][]byte
	for _, path := range r.reach(work.Paths) {
		before := r.glanceAt(path)
		if before.content != nil {
			contents = append(contents, before.content)
		}
		span.writes = append(span.writes, sighting{Path: []byte(path), Before: before.state(), Reason: before.omitted})
		span.stats = append(span.stats, before.stat)
	}
	err := r.options.Store.PutBlobs(contents)
	if err == nil {
		span.journal, err = r.journals.open(work.Session, work.CallID, fileRole)
	}
	if err != nil {
		return nil, err
	}
	if err = span.journal.append(record{CallID: work.CallID, Writing: span.writes}); err == nil {
		err = r.announce(record{Writing: span.writes})
	}
	if err != nil {
		span.journal.discard()
		return nil, err
	}
	return span, nil
}

// endWrite is End for a file tool. A span that was cut short has no stats.
func (s *Span) endWrite(cutShort bool) (*event.FilesChanged, error) {
	var (
		r         = s.recorder
		changes   []Change
		contents  [][]byte
		uncovered = map[string]reason{}
	)
	for i := range s.writes {
		write, path := &s.writes[i], string(s.writes[i].Path)
		after := r.glanceAt(path)
		write.After = after.state()
		if why := max(write.Reason, after.omitted); why != none {
			if cutShort || after.stat != s.stats[i] {
				uncovered[path] = why
			}
		} else if write.After != write.Before {
			changes = append(changes, Change{Path: path, Before: write.Before, After: write.After, Uncertain: cutShort})
			if after.content != nil {
				contents = append(contents, after.content)
			}
		}
	}
	if !cutShort {
		if err := r.announce(record{Written: s.writes}); err != nil {
			return nil, err
		}
	}
	for _, change := range changes {
		if change.TouchesFile() {
			if err := r.pins.add(change.Path); err != nil {
				return nil, err
			}
		}
	}
	if err := r.options.Store.PutBlobs(contents); err != nil {
		return nil, err
	}
	return r.report(s.work.CallID, changes, uncovered)
}
