package lsp

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"transom/backend/diff"
)

// CodePosition counts from 1, and its column in UTF-16 units, as both the protocol and the editor do.
type CodePosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// CodeRange ends before End.
type CodeRange struct {
	Start CodePosition `json:"start"`
	End   CodePosition `json:"end"`
}

// CodeEdit puts Text in the place of Range.
type CodeEdit struct {
	Range CodeRange `json:"range"`
	Text  string    `json:"text"`
}

type object = map[string]any

func (p CodePosition) wire() object {
	return object{"line": max(p.Line-1, 0), "character": max(p.Column-1, 0)}
}

func (p CodePosition) compare(other CodePosition) int {
	return cmp.Or(cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

func readRange(value gjson.Result) CodeRange {
	position := func(value gjson.Result) CodePosition {
		return CodePosition{max(int(value.Get("line").Int()), 0) + 1, max(int(value.Get("character").Int()), 0) + 1}
	}
	return CodeRange{position(value.Get("start")), position(value.Get("end"))}
}

func readEdits(value gjson.Result) []CodeEdit {
	edits := []CodeEdit{}
	for _, edit := range value.Array() {
		edits = append(edits, CodeEdit{readRange(edit.Get("range")), strings.ReplaceAll(edit.Get("newText").Str, "\r\n", "\n")})
	}
	return edits
}

// firstOf returns the first of the fields that value has, since the protocol often allows several shapes.
func firstOf(value gjson.Result, fields ...string) gjson.Result {
	for _, field := range fields {
		if found := value.Get(field); found.Type != gjson.Null {
			return found
		}
	}
	return gjson.Result{}
}

// Units is the length of text in columns.
func Units(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// byteAt returns where in a line a column is. One past the end means the end.
func byteAt(line string, column int) int {
	for at, r := range line {
		if column <= 1 {
			return at
		}
		column -= utf16.RuneLen(r)
	}
	return len(line)
}

// byteEdits returns edits in order, with offsets into text.
func byteEdits(text string, edits []CodeEdit) ([]diff.Edit, error) {
	lines := strings.Split(text, "\n")
	starts := make([]int, len(lines))
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1]) + 1
	}
	offset := func(p CodePosition) int {
		if p.Line > len(lines) {
			return len(text)
		}
		return starts[p.Line-1] + byteAt(lines[p.Line-1], p.Column)
	}
	converted := make([]diff.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = diff.Edit{Start: offset(edit.Range.Start), End: offset(edit.Range.End), New: edit.Text}
	}
	slices.SortStableFunc(converted, func(a, b diff.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	end := 0
	for _, edit := range converted {
		if edit.Start < end || edit.End < edit.Start {
			return nil, errors.New("The language server sent edits that overlap, so nothing was changed.")
		}
		end = edit.End
	}
	return converted, nil
}

func applyEdits(text string, edits []CodeEdit) (string, error) {
	converted, err := byteEdits(text, edits)
	var result strings.Builder
	end := 0
	for _, edit := range converted {
		result.WriteString(text[end:edit.Start] + edit.New)
		end = edit.End
	}
	return result.String() + text[end:], err
}

func uriOf(abs string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/")}).String()
}

// absOf returns "" for a URI that names no file. Servers differ in what they escape, so URIs are never compared.
func absOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return ""
	}
	if drive := filepath.VolumeName(parsed.Path[1:]); len(drive) == 2 {
		return filepath.Clean(strings.ToUpper(drive) + parsed.Path[3:])
	}
	return filepath.Clean(parsed.Path)
}
