package undo

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/diff"
	"transom/backend/textfile"
)

const hunkIDLength = 12

// comparison is two states of a path. Unless isText, it has no lines.
type comparison struct {
	path          string
	from, to      checkpoint.State
	before, after textfile.File
	isText        bool
	// targets are where the two states lead, if they are links.
	targets [2]string
}

func (d *disk) compare(name string, from, to checkpoint.State) comparison {
	c := comparison{path: name, from: from, to: to}
	before, wasText := d.text(name, from)
	after, isText := d.text(name, to)
	if c.isText = wasText && isText; c.isText {
		c.before, c.after = before, after
	}
	for i, state := range []checkpoint.State{from, to} {
		if state.Kind == checkpoint.Link {
			target, _ := d.content(name, state)
			c.targets[i] = string(target)
		}
	}
	return c
}

// note says what the lines don't show.
func (c comparison) note() string {
	note := c.kindNote()
	if c.isText {
		note = c.formNote()
	}
	if c.from.Kind == c.to.Kind && c.from.Mode != c.to.Mode {
		note += fmt.Sprintf(" The mode changes from %03o to %03o.", c.from.Mode, c.to.Mode)
	}
	return strings.TrimSpace(note)
}

func (c comparison) formNote() string {
	sameText := c.before.Text == c.after.Text
	switch {
	case c.from.Kind != c.to.Kind && sameText:
		return "An empty file."
	case c.from.Kind != c.to.Kind, sameContent(c.from, c.to):
		return ""
	case c.before.Encoding != c.after.Encoding:
		return fmt.Sprintf("The encoding changes from %s to %s.", c.before.Encoding, c.after.Encoding)
	case c.before.LineEnding != c.after.LineEnding && strings.Contains(c.before.Text, "\n") && strings.Contains(c.after.Text, "\n"):
		return fmt.Sprintf("The line ends change from %s to %s.", c.before.LineEnding, c.after.LineEnding)
	case sameText:
		return "Only bytes that don't show as text change."
	}
	return ""
}

func (c comparison) kindNote() string {
	from, to := describe(c.from, c.targets[0]), describe(c.to, c.targets[1])
	switch {
	case sameContent(c.from, c.to):
		return ""
	case from != "" && to != "" && from != to:
		return fmt.Sprintf("A %s becomes a %s.", from, to)
	case c.from.Kind == checkpoint.File || c.to.Kind == checkpoint.File:
		return "A binary or very large file."
	}
	return "A " + from + to + "."
}

func describe(state checkpoint.State, target string) string {
	if state.Kind == checkpoint.Link {
		return "link to " + target
	}
	return string(state.Kind)
}

// hunks returns each run of changed lines. Its id comes from its lines and from where they stand in the text before,
// which no other hunk affects. That place is told by the lines there, so that it outlasts the user's edits above it.
func (c comparison) hunks() []ReviewHunk {
	old, updated := splitLines(c.before.Text), splitLines(c.after.Text)
	padded := slices.Concat([]string{""}, old, []string{""})
	hunks, seen, next := []ReviewHunk{}, map[[2]string]int{}, 0
	for _, change := range lineChanges(old, updated) {
		for ; next < change.OldStart; next++ {
			seen[[2]string(padded[next:])]++
		}
		place := [2]string(padded[next:])
		id := hunkID(c.path, place[0], place[1], fmt.Sprint(seen[place]), strings.Join(old[change.OldStart:change.OldEnd], ""), strings.Join(updated[change.NewStart:change.NewEnd], ""))
		hunks = append(hunks, ReviewHunk{ID: id, OldStart: change.OldStart, OldEnd: change.OldEnd, NewStart: change.NewStart, NewEnd: change.NewEnd})
	}
	return hunks
}

// restID names what the lines don't show, so that it can be kept like a hunk. It is empty if they show all.
func (c comparison) restID() string {
	switch note := c.note(); {
	case note == "":
		return ""
	case c.isText:
		return hunkID(c.path, note)
	default:
		return hunkID(c.path, note, c.from.Blob, c.to.Blob)
	}
}

func hunkID(parts ...string) string {
	return hashOf([]byte(strings.Join(parts, "\x00")))[:hunkIDLength]
}

// without returns the bytes after, with the chosen of all hunks undone.
func (c comparison) without(all, chosen []ReviewHunk) ([]byte, error) {
	_, old := c.before.StoredLines()
	bom, updated := c.after.StoredLines()
	if bom+splice(old, updated, all) == string(c.before.Bytes()) {
		return []byte(bom + splice(old, updated, chosen)), nil
	}
	// The file was converted too, and the lines that come back take its new form.
	file, err := c.after.WithEdits([]diff.Edit{{End: len(c.after.Text), New: splice(splitLines(c.before.Text), splitLines(c.after.Text), chosen)}})
	return file.Bytes(), err
}

// splice returns updated with the old lines of the hunks.
func splice(old, updated []string, hunks []ReviewHunk) string {
	var lines []string
	next := 0
	for _, hunk := range hunks {
		lines, next = append(append(lines, updated[next:hunk.NewStart]...), old[hunk.OldStart:hunk.OldEnd]...), hunk.NewEnd
	}
	return strings.Join(append(lines, updated[next:]...), "")
}
