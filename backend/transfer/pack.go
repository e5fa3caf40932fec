package transfer

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
)

// packer writes a session as JSON Lines. After the first error it writes nothing.
type packer struct {
	db  *store.Store
	out io.Writer
	err error

	records, size int
	// done has the blobs, results and sentences that were dealt with.
	done map[string]bool
	// withheld has the blobs that are a copy of a guarded file, under whatever name they come up.
	withheld map[string]bool
	// lengths has, for each segment written, that of its chain.
	lengths map[int64]int
	leftOut []string
}

func pack(db *store.Store, session store.SessionInfo, events []event.Event, children []child, out io.Writer) ([]string, error) {
	p := &packer{db: db, out: out, done: map[string]bool{"": true}, withheld: map[string]bool{}, lengths: map[int64]int{0: 0}, leftOut: []string{}}
	header, ranIn := record{Kind: kindHeader, Version: 1, Name: session.ID, Title: session.Title, Created: session.Created}, ""
	for _, e := range events {
		if started, ok := e.Data.(event.SessionStarted); ok {
			ranIn = started.Dir
		}
	}
	if len(children) > 0 {
		header.Version = formatVersion
	}
	p.write(header)
	for _, each := range children {
		p.write(record{Kind: kindChild, Name: each.id, Parent: each.parent, Title: each.title, Created: each.events[0].Time})
		events = append(events, each.events...)
	}
	// A rewind goes through the changes of all in the order in which they were made.
	slices.SortFunc(events, func(a, b event.Event) int { return cmp.Compare(a.ID, b.ID) })
	for _, e := range events {
		p.eachCopy(e.Data, func(name, hash string) { p.withheld[hash] = p.withheld[hash] || offLimits(name) == "guarded" })
	}
	elsewhere := map[string]bool{}
	for _, e := range events {
		if started, ok := e.Data.(event.SessionStarted); ok {
			elsewhere[e.Session] = started.Dir != ranIn
		}
		// Of a fork's past or a sub-agent's work in another folder, only the conversation counts.
		if elsewhere[e.Session] {
			if _, edits := e.Data.(event.EditStarted); edits {
				continue
			}
			e.Data = withChangeSet(e.Data, event.ChangeSet{})
		}
		e.Data = p.attachments(e.Data)
		p.write(record{Kind: kindEvent, Event: &e})
	}
	p.write(record{Kind: kindEnd})
	return p.leftOut, p.err
}

func (p *packer) write(r record) {
	if p.err != nil {
		return
	}
	p.records++
	r.Number = p.records
	line, err := r.encode()
	if p.size += len(line); p.size > maxFileBytes || len(line) > maxLineBytes {
		err = fmt.Errorf("This session is too large to be imported again, which takes up to %d MB. Export it as Markdown or HTML.", maxFileBytes>>20)
	}
	if p.err = err; err == nil {
		_, p.err = p.out.Write(line)
	}
}

// first reports whether name comes up for the first time.
func (p *packer) first(name string) bool {
	met := p.done[name]
	p.done[name] = true
	return !met && p.err == nil
}

func (p *packer) leaveOut(what, why string) {
	if sentence := secret.Scrub(fmt.Sprintf("Left out: %s (%s).", what, why)); p.first(sentence) {
		p.leftOut = append(p.leftOut, sentence)
		p.write(record{Kind: kindLeftOut, Text: sentence})
	}
}

// found reports whether a read succeeded. What is no longer there is left out.
func (p *packer) found(what string, err error) bool {
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, fs.ErrNotExist) {
		p.leaveOut(what, "no longer stored")
	} else if p.err == nil {
		p.err = err
	}
	return err == nil
}

// eachCopy visits the copies of files that an event names.
func (p *packer) eachCopy(payload event.Payload, visit func(name, hash string)) {
	if edit, ok := payload.(event.EditStarted); ok {
		visit(edit.Path, edit.Before)
	}
	changes, _ := checkpoint.Load(p.db, changeSetOf(payload)) // manifest tells of a failure
	for _, change := range changes {
		visit(change.Path, change.Before.Blob)
		visit(change.Path, change.After.Blob)
	}
}

// attachments writes all that an event names, and returns the event as it then stands.
func (p *packer) attachments(payload event.Payload) event.Payload {
	p.eachCopy(payload, func(name, hash string) {
		if why := offLimits(name); why != "" && hash != "" {
			p.leaveOut("the copies of "+name, why)
		} else {
			p.blob("a copy of "+name, hash)
		}
	})
	for _, image := range imagesOf(payload) {
		p.blob(image.Name, image.Blob)
	}
	switch data := payload.(type) {
	case event.RequestSent:
		if data.Body = p.request(data.Body); data.Body != 0 {
			data.Bytes = p.lengths[data.Body]
		}
		return data
	case event.ToolResult:
		for _, match := range savedResult().FindAllStringSubmatch(data.Content, -1) {
			p.result(match[2])
		}
	case event.ChangesReviewed:
		p.blob("a list of reviewed hunks", data.HunkList)
	}
	return withChangeSet(payload, p.manifest(changeSetOf(payload)))
}

func (p *packer) blob(what, hash string) {
	if !p.first(hash) {
		return
	}
	switch content, err := p.db.Blob(hash); {
	case !p.found(what, err):
	case p.withheld[hash] && len(content) > 0:
		p.leaveOut(what, "the same as a guarded file")
	case holdsKey(content):
		p.leaveOut(what, "it holds an API key")
	default:
		p.write(record{Kind: kindBlob, Name: hash}.holding(content))
	}
}

func (p *packer) manifest(set event.ChangeSet) event.ChangeSet {
	changes, err := checkpoint.Load(p.db, set)
	if !p.found("a checkpoint", err) {
		return event.ChangeSet{}
	}
	set, err = checkpoint.Save(p, slices.DeleteFunc(changes, func(change checkpoint.Change) bool { return holdsKey([]byte(change.Path)) }))
	p.found("a checkpoint", err)
	return set
}

// PutBlob and Blob let a manifest be saved into the export.
func (p *packer) PutBlob(content []byte) (string, error) {
	hash := hashOf(content)
	if p.first(hash) {
		p.write(record{Kind: kindBlob, Name: hash}.holding(content))
	}
	return hash, nil
}

func (p *packer) Blob(hash string) ([]byte, error) { return p.db.Blob(hash) }

// request writes the segments that no earlier request had. It returns body, or 0 if that is lost.
func (p *packer) request(body int64) int64 {
	var fresh []record
	for id := body; ; {
		if _, written := p.lengths[id]; written {
			break
		}
		previous, segment, err := p.db.RequestSegment(id)
		if !p.found("a request's body", err) {
			return 0
		}
		fresh = append(fresh, record{Kind: kindSegment, ID: id, Previous: previous}.holding([]byte(secret.Scrub(string(segment)))))
		id = previous
	}
	for _, segment := range slices.Backward(fresh) {
		p.lengths[segment.ID] = p.lengths[segment.Previous] + len(segment.Text) + len(segment.Base64)
		p.write(segment)
	}
	return body
}

func (p *packer) result(name string) {
	if !p.first(name) {
		return
	}
	if content, err := os.ReadFile(filepath.Join(p.db.Home(), name)); p.found("the whole of a long result", err) {
		p.write(record{Kind: kindResult, Name: name}.holding([]byte(secret.Scrub(string(content)))))
	}
}
