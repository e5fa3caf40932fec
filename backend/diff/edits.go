package diff

import (
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// Edit replaces the bytes from Start to End of a text with New.
type Edit = udiff.Edit

// Edits returns small edits, in order and between characters, that turn before into after.
func Edits(before, after string) []Edit {
	old, updated := splitLines(before), splitLines(after)
	var edits []Edit
	line, offset := 0, 0
	for _, change := range Lines(old, updated) {
		for ; line < change.OldStart; line++ {
			offset += len(old[line])
		}
		removed, added := old[change.OldStart:change.OldEnd], updated[change.NewStart:change.NewEnd]
		if len(removed) != len(added) {
			removed, added = []string{strings.Join(removed, "")}, []string{strings.Join(added, "")}
		}
		for i := range removed {
			edits = appendNarrowed(edits, offset, removed[i], added[i])
			offset += len(removed[i])
		}
		line = change.OldEnd
	}
	return edits
}

func appendNarrowed(edits []Edit, offset int, old, updated string) []Edit {
	for old != "" {
		_, size := utf8.DecodeLastRuneInString(old)
		rest, shared := strings.CutSuffix(updated, old[len(old)-size:])
		if !shared {
			break
		}
		old, updated = old[:len(old)-size], rest
	}
	for old != "" {
		_, size := utf8.DecodeRuneInString(old)
		rest, shared := strings.CutPrefix(updated, old[:size])
		if !shared {
			break
		}
		old, updated, offset = old[size:], rest, offset+size
	}
	if !strings.Contains(old, "\uFFFD") {
		return append(edits, Edit{Start: offset, End: offset + len(old), New: updated})
	}
	// U+FFFD stands for a byte that could not be decoded, which survives only outside an edit.
	for _, edit := range udiff.Strings(old, updated) {
		edits = append(edits, Edit{Start: offset + edit.Start, End: offset + edit.End, New: edit.New})
	}
	return edits
}
