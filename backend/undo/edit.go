package undo

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// unknownMode stands for a mode that nothing recorded, and unknownBlob for such content.
const (
	unknownMode = fs.ModeIrregular
	unknownBlob = "unknown"
)

// edit is a file tool's write. It is all that is known of a call that was cut short, or that ran before there were checkpoints.
type edit struct {
	event.EditStarted
	// version is the beginning of the hash of what it wrote, if that was noted.
	version    string
	superseded bool
}

// change works out what the edit wrote from the diffs that its call declared.
func (e *edit) change(blobs checkpoint.Blobs, diffs []event.Diff) checkpoint.Change {
	change := checkpoint.Change{Path: e.Path, After: checkpoint.State{Kind: checkpoint.File, Blob: cmp.Or(e.version, unknownBlob), Mode: unknownMode}}
	if e.Before != "" {
		change.Before = checkpoint.State{Kind: checkpoint.File, Blob: e.Before, Mode: unknownMode}
	}
	var declared *event.Diff
	for i, each := range diffs {
		if each.From == e.Path || each.Path == e.Path && each.Deleted {
			return checkpoint.Change{Path: e.Path, Before: change.Before}
		}
		if each.Path == e.Path && each.From == "" {
			declared = &diffs[i]
		}
	}
	for _, written := range e.candidates(blobs, declared) {
		if e.version != "" && workspace.Version(written) != e.version {
			continue
		}
		if hash, err := blobs.PutBlob(written); err == nil {
			change.After.Blob = hash
		}
		break
	}
	return change
}

// candidates returns the bytes that the diff may have led to. It does not show a new file's line ends.
func (e *edit) candidates(blobs checkpoint.Blobs, declared *event.Diff) [][]byte {
	if declared == nil {
		return nil
	}
	if e.Before == "" {
		text, _ := applyUnified("", declared.Unified)
		return [][]byte{[]byte(text), []byte(strings.ReplaceAll(text, "\n", "\r\n"))}
	}
	file, err := decodeBlob(blobs, e.Before)
	if err != nil {
		return nil
	}
	text, fits := applyUnified(file.Text, declared.Unified)
	if file, err = file.WithText(text); err != nil || !fits {
		return nil
	}
	return [][]byte{file.Bytes()}
}

func decodeBlob(blobs checkpoint.Blobs, hash string) (textfile.File, error) {
	data, err := blobs.Blob(hash)
	if err != nil {
		return textfile.File{}, err
	}
	return textfile.Decode(data)
}

// applyUnified applies hunks as diff.Between writes them.
func applyUnified(before, unified string) (after string, fits bool) {
	old, lines := splitLines(before), splitLines(unified)
	var out []string
	next := 0
	for i, line := range lines {
		mark, text := line[0], line[1:]
		if i+1 < len(lines) && lines[i+1][0] == '\\' {
			text = strings.TrimSuffix(text, "\n")
		}
		switch mark {
		case '@':
			var start, count int
			_, err := fmt.Sscanf(line, "@@ -%d,%d", &start, &count)
			if start -= min(count, 1); err != nil || start < next || start > len(old) {
				return "", false
			}
			out, next = append(out, old[next:start]...), start
		case ' ', '-':
			if next == len(old) || old[next] != text {
				return "", false
			}
			next++
		}
		if mark == ' ' || mark == '+' {
			out = append(out, text)
		}
	}
	return strings.Join(append(out, old[next:]...), ""), true
}
