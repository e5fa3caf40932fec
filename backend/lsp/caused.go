package lsp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"transom/backend/diff"
)

// CausedError is an error that was not there before a write.
type CausedError struct {
	Path string
	CodePosition
	Message string
}

// snapshot is a project's errors at one moment, and the text of the files that are written.
type snapshot struct {
	errors []CausedError
	texts  map[string]string
}

// mentionedPlace finds a line number in a message, which moves with the code.
var mentionedPlace = regexp.MustCompile(`(\.\w+:|\bline )\d+(:\d+)?`)

// identity is what two errors must share, besides their message, to count as one.
type identity struct {
	path, code, message string
	place               int
}

// caused pairs each error with an old one, by ever looser likeness, and returns those that are left.
func caused(before, after snapshot) []CausedError {
	oldLines, newLines, changes := map[string][]string{}, map[string][]string{}, map[string][]diff.Change{}
	for path, text := range after.texts {
		oldLines[path], newLines[path] = strings.Split(before.texts[path], "\n"), strings.Split(text, "\n")
		changes[path] = diff.Lines(oldLines[path], newLines[path])
	}
	// An error stays on its line, or within the lines that were rewritten around it.
	inPlace := func(e CausedError, old bool) identity {
		return identity{path: e.Path, place: placeOf(e.Line-1, changes[e.Path], old)}
	}
	// Or its line moves, perhaps to another of the written files.
	moved := func(e CausedError, old bool) identity {
		lines := newLines[e.Path]
		if old {
			lines = oldLines[e.Path]
		}
		if e.Line > len(lines) {
			return identity{path: e.Path}
		}
		return identity{code: strings.TrimSpace(lines[e.Line-1])}
	}

	olds, news := slices.Clone(before.errors), slices.Clone(after.errors)
	for _, identify := range []func(CausedError, bool) identity{inPlace, moved} {
		olds, news = unpaired(olds, news, identify)
	}
	elsewhere := func(e CausedError) int { return 1 - min(len(newLines[e.Path]), 1) }
	slices.SortStableFunc(news, func(a, b CausedError) int {
		return cmp.Or(elsewhere(a)-elsewhere(b), strings.Compare(a.Path, b.Path), a.compare(b.CodePosition))
	})
	return news
}

// placeOf names a line, counted from 0, alike before and after: by its old number, or by the change that holds it.
func placeOf(line int, changes []diff.Change, old bool) int {
	shift := 0
	for i, change := range changes {
		start, end := change.NewStart, change.NewEnd
		if old {
			start, end = change.OldStart, change.OldEnd
		}
		if line < start {
			break
		}
		if line < end {
			return -1 - i
		}
		shift = change.OldEnd - end
	}
	return line + shift
}

func unpaired(olds, news []CausedError, identify func(e CausedError, old bool) identity) (oldsLeft, newsLeft []CausedError) {
	key := func(e CausedError, old bool) identity {
		id := identify(e, old)
		id.message = mentionedPlace.ReplaceAllString(e.Message, "$1")
		return id
	}
	waiting := map[identity][]CausedError{}
	for _, e := range olds {
		id := key(e, true)
		waiting[id] = append(waiting[id], e)
	}
	for _, e := range news {
		if id := key(e, false); len(waiting[id]) > 0 {
			waiting[id] = waiting[id][1:]
		} else {
			newsLeft = append(newsLeft, e)
		}
	}
	for _, left := range waiting {
		oldsLeft = append(oldsLeft, left...)
	}
	return oldsLeft, newsLeft
}
