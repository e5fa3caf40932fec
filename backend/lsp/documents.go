package lsp

import (
	"cmp"
	"io/fs"
	"os"
	"slices"
	"strings"

	"transom/backend/workspace"
)

const (
	// MaxDocumentBytes is the size of the largest file that a server is given.
	MaxDocumentBytes = 2 << 20
	// maxIdleDocuments stay open after the agent has used them, since many servers check only open files.
	maxIdleDocuments = 24
)

// document is a file as its server knows it: the editor's text while that is unsaved, and otherwise the disk's.
type document struct {
	path workspace.Path
	text string
	// absent is set while there is no text: the file is missing, binary or too large.
	absent  bool
	unsaved bool
	// held is set while it is open in the editor, and pins counts the work that needs it open.
	held bool
	pins int
	read fs.FileInfo
	// used and opened are by Manager.clock.
	used, opened int

	// openIn was sent the text of sent as version.
	openIn  *connection
	sent    string
	version int
}

func (d *document) id() object { return object{"uri": uriOf(d.path.Abs)} }

// Hold names the files that are open in the editor. Any other follows the disk again.
func (m *Manager) Hold(files []workspace.Path) {
	for _, file := range files {
		m.need(file.Abs)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, d := range m.documents {
		if d.held && !slices.Contains(files, d.path) {
			d.held, d.unsaved = false, false
			m.load(d)
		}
	}
	for _, file := range files {
		m.open(file).held = true
	}
	m.evict()
}

// Edit gives the editor's unsaved text of a file, or nil once the editor agrees with the disk.
func (m *Manager) Edit(file workspace.Path, unsaved *string) {
	m.need(file.Abs)
	m.mu.Lock()
	defer m.mu.Unlock()
	d := m.open(file)
	if d.held, d.unsaved = true, unsaved != nil; unsaved == nil {
		m.load(d)
		return
	}
	d.text, d.absent, d.read = *unsaved, len(*unsaved) > MaxDocumentBytes, nil
	m.send(d)
}

func (m *Manager) open(file workspace.Path) *document {
	d := m.documents[file.Abs]
	if d == nil {
		d = &document{path: file, absent: true}
		m.documents[file.Abs] = d
		m.load(d)
	}
	d.used = m.tick()
	return d
}

// load reads a document from the disk, unless the editor's text stands in for that or no server wants it.
func (m *Manager) load(d *document) {
	if s := m.servers[kindOf(d.path.Abs)]; d.unsaved || s == nil || s.first != ServerStarting {
		m.send(d)
		return
	}
	before, wasOpen, wasRead := d.text, d.openIn != nil, d.read != nil
	d.text, d.absent = "", true
	if d.read, _ = os.Stat(d.path.Abs); d.read != nil && d.read.Size() <= MaxDocumentBytes {
		file, err := d.path.ReadText()
		d.text, d.absent = file.Text, err != nil
	}
	m.send(d)
	if c := d.openIn; c != nil && wasOpen && (d.text != before || !wasRead) && c.offers("textDocumentSync.save") {
		c.notify("textDocument/didSave", object{"textDocument": d.id(), "text": d.text})
	}
}

// sendAll also catches changes on disk that nobody has reported.
func (m *Manager) sendAll() {
	for _, d := range m.documents {
		now, err := os.Stat(d.path.Abs)
		if err != nil || d.read == nil || !now.ModTime().Equal(d.read.ModTime()) || now.Size() != d.read.Size() {
			m.load(d)
		} else {
			m.send(d)
		}
	}
}

// send brings a document's server up to date.
func (m *Manager) send(d *document) {
	var c *connection
	if s := m.servers[kindOf(d.path.Abs)]; s != nil && !d.absent {
		c = s.connection
	}
	if c != d.openIn {
		m.shut(d)
	}
	if c == nil || c == d.openIn && d.sent == d.text {
		return
	}
	d.sent = d.text
	d.version++
	// A stray carriage return ends a line for some servers, and not for the editor.
	text, id := strings.ReplaceAll(d.text, "\r", " "), d.id()
	id["version"] = d.version
	if d.openIn == c {
		c.await(d.path.Abs, silenceAfterChange)
		c.notify("textDocument/didChange", object{"textDocument": id, "contentChanges": []object{{"text": text}}})
		return
	}
	d.openIn, d.opened, id["languageId"], id["text"] = c, m.tick(), languageOf(d.path.Abs), text
	c.await(d.path.Abs, silenceAfterOpen)
	c.notify("textDocument/didOpen", object{"textDocument": id})
}

func (m *Manager) shut(d *document) {
	if c := d.openIn; c != nil {
		d.openIn = nil
		delete(c.awaited, d.path.Abs)
		c.notify("textDocument/didClose", object{"textDocument": d.id()})
	}
}

func (m *Manager) evict() {
	var idle []*document
	for _, d := range m.documents {
		if !d.held && d.pins == 0 {
			idle = append(idle, d)
		}
	}
	slices.SortFunc(idle, func(a, b *document) int { return cmp.Compare(b.used, a.used) })
	for _, d := range idle[min(len(idle), maxIdleDocuments):] {
		m.shut(d)
		delete(m.documents, d.path.Abs)
	}
}

// pins keeps documents open for the length of some work.
type pins map[string]*document

func (p pins) add(d *document) {
	if p[d.path.Abs] == nil {
		p[d.path.Abs] = d
		d.pins++
	}
}

func (m *Manager) release(pinned pins) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, d := range pinned {
		d.pins--
	}
	m.evict()
}

// textOf returns a file's text as its server sees it, or "" if it has none.
func (m *Manager) textOf(file workspace.Path) string {
	m.mu.Lock()
	if d := m.documents[file.Abs]; d != nil && !d.absent {
		defer m.mu.Unlock()
		return d.text
	}
	m.mu.Unlock()
	read, _ := file.ReadText()
	return read.Text
}
