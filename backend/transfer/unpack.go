package transfer

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
	"transom/backend/workspace"
)

// unpacker stores the records of an export, none of which it trusts.
type unpacker struct {
	Importer
	outcome *ImportOutcome
	// line is that of the event in hand. lines has top, the exported session, and its children by their old ids.
	*line
	top      *line
	children []*line
	lines    map[string]*line
	// anyEvent and segments have the new id of each old one, and results the new path of each saved result.
	anyEvent, segments map[int64]int64
	results            map[string]string
	blobs              map[string]bool
	// written are the files to take back after a failure.
	written []string
}

func (im Importer) unpack(in *lines, outcome *ImportOutcome) error {
	if version := gjson.GetBytes(in.text, "version").Int(); version > formatVersion {
		return fmt.Errorf("a newer Transom wrote it (format %d; this one reads up to %d), so upgrade", version, formatVersion)
	}
	header, err := decodeRecord(in.text)
	if err == nil && header.Kind != kindHeader {
		err = errors.New("the header that belongs before it is missing")
	}
	if err != nil {
		return damaged(in.number, err)
	}
	u := &unpacker{
		Importer: im, outcome: outcome,
		anyEvent: map[int64]int64{0: 0}, segments: map[int64]int64{0: 0}, results: map[string]string{}, blobs: map[string]bool{},
	}
	err = im.create(outcome, header.Title, header.Created, func(intake *store.Intake) (string, error) {
		u.top = newLine(intake, nil)
		u.line, u.lines = u.top, map[string]*line{header.Name: u.top}
		return u.read(in)
	})
	if err != nil {
		for _, name := range u.written {
			_ = os.Remove(name)
		}
	}
	return err
}

func damaged(number int, err error) error {
	return fmt.Errorf("line %d can't be taken: %w. Export the session again", number, err)
}

// read takes all after the header, and returns a fingerprint of the events.
func (u *unpacker) read(in *lines) (string, error) {
	digest := sha256.New()
	for number := 2; in.next(); number++ {
		r, err := decodeRecord(in.text)
		switch {
		case err != nil:
		case r.Number != number:
			err = fmt.Errorf("it is record %d where record %d belongs, so lines were lost, doubled or moved", r.Number, number)
		case r.Kind == kindEnd && in.next():
			err = errors.New("it comes after the end of the export")
		case r.Kind == kindEnd:
			return fmt.Sprintf("%x", digest.Sum(nil)), cmp.Or(in.err(), u.close())
		default:
			err = u.take(r)
		}
		if err != nil {
			return "", damaged(in.number, err)
		}
		if r.Kind == kindEvent {
			digest.Write([]byte(r.Sum))
		}
	}
	return "", cmp.Or(in.err(), fmt.Errorf("it is cut short after line %d. Copy or export it again", in.number))
}

func (u *unpacker) take(r record) (err error) {
	switch r.Kind {
	case kindBlob:
		hash, err := u.intake.PutBlob(r.content())
		if u.blobs[hash] = true; err == nil && hash != r.Name {
			return errors.New("its content does not match its hash")
		}
		return err
	case kindSegment:
		previous, known := u.segments[r.Previous]
		if _, taken := u.segments[r.ID]; taken || !known {
			return errors.New("it is out of place among the segments of a request")
		}
		u.segments[r.ID], err = u.intake.PutSegment(previous, []byte(secret.Scrub(string(r.content()))))
	case kindResult:
		u.results[r.Name], err = u.saveResult([]byte(secret.Scrub(string(r.content()))))
	case kindChild:
		err = u.takeChild(r)
	case kindLeftOut:
		u.note(r.Text)
	case kindEvent:
		err = u.takeEvent(r.Event)
	default:
		err = fmt.Errorf("%q is no kind of record", r.Kind)
	}
	return err
}

func (u *unpacker) note(text string) {
	const most = 20
	switch notes := &u.outcome.Notes; {
	case len(*notes) < most:
		*notes = append(*notes, oneLine(text))
	case len(*notes) == most:
		*notes = append(*notes, "More was left out.")
	}
}

// saveResult names a file by its content, so that it can't take the place of another session's.
func (u *unpacker) saveResult(content []byte) (string, error) {
	name := filepath.Join(u.SpillDir, hashOf(content)[:16]+".txt")
	if _, err := os.Lstat(name); err == nil {
		return filepath.ToSlash(name), nil
	}
	if err := os.MkdirAll(u.SpillDir, 0o700); err != nil {
		return "", err
	}
	u.written = append(u.written, name)
	return filepath.ToSlash(name), workspace.WriteAtomic(name, content, 0o600)
}

func (u *unpacker) takeEvent(e *event.Event) (err error) {
	if e == nil {
		return errors.New("it holds no event")
	}
	// The past that a fork shares bears the ids of its origins.
	u.line = cmp.Or(u.lines[e.Session], u.top)
	if err := u.order.check(*e); err != nil {
		return err
	}
	among := func(ids map[int64]int64, what string) func(int64) int64 {
		return func(old int64) int64 {
			id, known := ids[old]
			if !known {
				err = fmt.Errorf("it names the %s %d, which does not come before it", what, old)
			}
			return id
		}
	}
	known := u.events
	if _, reviews := e.Data.(event.ChangesReviewed); reviews {
		known = u.anyEvent // the change may be a sub-agent's
	}
	payload := remap(e.Data, among(known, "event"), among(u.segments, "request"))
	if err == nil {
		payload, err = u.disarm(payload)
	}
	if err == nil && payload != nil {
		u.events[e.ID], err = u.intake.Append(e.Time, payload)
		u.anyEvent[e.ID] = u.events[e.ID]
	}
	return err
}

// close ends what was going on when the session was exported.
func (u *unpacker) close() error {
	for _, each := range slices.Backward(u.children) {
		if err := each.close(); err != nil {
			return err
		}
	}
	text := strings.Join(append([]string{"Imported from an export. Its settings and permissions did not come with it."}, u.outcome.Notes...), " ")
	return u.top.close(event.ModelNoticed{Kind: event.NoticeImported, Text: text})
}

func (l *line) close(last ...event.Payload) error {
	switch {
	case l.order.last.ID == 0:
		return errors.New("it holds no events")
	case l.role != nil && !l.order.assigned:
		return errors.New("a sub-agent in it has no role")
	}
	for _, payload := range append(l.order.closing(l.events), last...) {
		if _, err := l.intake.Append(l.order.last.Time, renameChildren(payload, l.childID)); err != nil {
			return err
		}
	}
	return nil
}
