package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxPlaces = 5000
	// A preview has at most this many bytes on either side of its place.
	maxPreviewLead, maxPreviewRest = 60, 200
)

// CodePlace is a range in a file. Before, Match and After are the text of its first line, cut to size.
type CodePlace struct {
	Path    string    `json:"path"`
	Outside bool      `json:"outside"`
	Range   CodeRange `json:"range"`
	Before  string    `json:"before"`
	Match   string    `json:"match"`
	After   string    `json:"after"`
}

// target is a file that its server is ready to be asked about.
type target struct {
	*connection
	id   object
	text string
}

func (m *Manager) target(ctx context.Context, file workspace.Path) (target, error) {
	m.need(file.Abs)
	m.mu.Lock()
	s := m.servers[kindOf(file.Abs)]
	m.mu.Unlock()
	if s == nil {
		return target{}, fmt.Errorf("No language server is set up for %s. See language.servers and language.enabled in the settings.", file.Name)
	}
	c, err := m.ready(ctx, s)
	if err != nil {
		return target{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	d := m.open(file)
	m.evict()
	m.sendAll()
	if !d.absent {
		return target{c, d.id(), d.text}, nil
	}
	if _, err := file.ReadText(); err != nil {
		return target{}, err
	}
	return target{}, fmt.Errorf("%s is over 2 MB, which is too large for a language server.", file.Name)
}

func (t target) ask(ctx context.Context, method, capability string, params object) (gjson.Result, error) {
	if !t.offers(capability) {
		return gjson.Result{}, fmt.Errorf("%s does not offer this.", t.spec.Name())
	}
	params["textDocument"] = t.id
	return t.call(ctx, "textDocument/"+method, params)
}

func (m *Manager) ask(ctx context.Context, file workspace.Path, method, capability string, params object) (gjson.Result, error) {
	t, err := m.target(ctx, file)
	if err != nil {
		return gjson.Result{}, err
	}
	return t.ask(ctx, method, capability, params)
}

// Text returns a file as its server has it, which is what positions refer to.
func (m *Manager) Text(ctx context.Context, file workspace.Path) (string, error) {
	t, err := m.target(ctx, file)
	return t.text, err
}

// Offered reports whether a file is in the project, or a server has pointed to it.
func (m *Manager) Offered(file workspace.Path) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !file.Outside || m.offered[file.Abs]
}

// Definition returns where the name at a position is defined.
func (m *Manager) Definition(ctx context.Context, file workspace.Path, at CodePosition) ([]CodePlace, error) {
	answer, err := m.ask(ctx, file, "definition", "definitionProvider", object{"position": at.wire()})
	return m.places(answer), err
}

// References returns where the name at a position is defined and used.
func (m *Manager) References(ctx context.Context, file workspace.Path, at CodePosition) ([]CodePlace, error) {
	answer, err := m.ask(ctx, file, "references", "referencesProvider", object{"position": at.wire(), "context": object{"includeDeclaration": true}})
	return m.places(answer), err
}

func (m *Manager) places(answer gjson.Result) []CodePlace {
	places, lines := []CodePlace{}, map[string][]string{}
	found := answer.Array()
	for _, each := range found[:min(len(found), maxPlaces)] {
		file, err := m.fileAt(firstOf(each, "targetUri", "uri").Str)
		if err != nil {
			continue
		}
		if lines[file.Abs] == nil {
			lines[file.Abs] = strings.Split(m.textOf(file), "\n")
		}
		place := CodePlace{Path: file.Name, Outside: file.Outside, Range: readRange(firstOf(each, "targetSelectionRange", "range"))}
		if line := place.Range.Start.Line; line <= len(lines[file.Abs]) {
			place.preview(lines[file.Abs][line-1])
		}
		if file.Outside {
			m.mu.Lock()
			m.offered[file.Abs] = true
			m.mu.Unlock()
		}
		places = append(places, place)
	}
	slices.SortFunc(places, func(a, b CodePlace) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Range.Start.compare(b.Range.Start))
	})
	return slices.Compact(places)
}

func (m *Manager) fileAt(uri string) (workspace.Path, error) {
	abs := absOf(uri)
	if abs == "" {
		return workspace.Path{}, errors.New("The language server named something that is not a file.")
	}
	return m.options.Workspace.Resolve(abs)
}

func (p *CodePlace) preview(line string) {
	start, end := byteAt(line, p.Range.Start.Column), len(line)
	if p.Range.End.Line == p.Range.Start.Line {
		end = max(byteAt(line, p.Range.End.Column), start)
	}
	p.Before = strings.TrimLeft(line[:start], " \t")
	if extra := len(p.Before) - maxPreviewLead; extra > 0 {
		p.Before = "…" + strings.ToValidUTF8(p.Before[extra:], "")
	}
	p.Match, p.After = textfile.Shorten(line[start:end], maxPreviewRest), textfile.Shorten(line[end:], maxPreviewRest)
}

// Hover returns Markdown about what is at a position, or "".
func (m *Manager) Hover(ctx context.Context, file workspace.Path, at CodePosition) (string, error) {
	answer, err := m.ask(ctx, file, "hover", "hoverProvider", object{"position": at.wire()})
	return markdown(answer.Get("contents")), err
}

func markdown(contents gjson.Result) string {
	var parts []string
	for _, part := range contents.Array() {
		text := part.Get("value").Str
		switch {
		case !part.IsObject():
			text = part.Str
		case part.Get("kind").Str != "markdown" && text != "":
			text = "````" + part.Get("language").Str + "\n" + text + "\n````"
		}
		parts = append(parts, text)
	}
	return textfile.Shorten(strings.TrimSpace(strings.Join(parts, "\n\n")), 20_000)
}

// CodeRewrite is a new text for a file in the editor. It holds only if the editor still has Before.
type CodeRewrite struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Format returns a file as its server would lay it out, and writes nothing.
func (m *Manager) Format(ctx context.Context, file workspace.Path, tabSize int, spaces bool) (CodeRewrite, error) {
	t, err := m.target(ctx, file)
	if err != nil {
		return CodeRewrite{}, err
	}
	answer, err := t.ask(ctx, "formatting", "documentFormattingProvider", object{"options": object{"tabSize": tabSize, "insertSpaces": spaces}})
	if err != nil {
		return CodeRewrite{}, err
	}
	after, err := applyEdits(t.text, readEdits(answer))
	return CodeRewrite{file.Name, t.text, after}, err
}
