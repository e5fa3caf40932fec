package undo

import "strings"

// lineage is a file's text at one version, with the origin of each line.
type lineage struct {
	version string
	lines   []string
	origins []*origin
	// past has the origins of each version that the file has had.
	past map[string][]*origin
	// removed has the origin that a line had when it was last removed: by its text with the line above, and alone.
	removed map[[2]string]*origin
}

func newLineage() *lineage {
	return &lineage{past: map[string][]*origin{}, removed: map[[2]string]*origin{}}
}

// follow goes on to the next version. Its new lines are by an origin, or else restored with the one that they had.
func (l *lineage) follow(version, text string, by *origin, restores bool) {
	// A last line is the same line once it has an end.
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	lines := splitLines(text)
	origins, next := make([]*origin, 0, len(lines)), 0
	changes := lineChanges(l.lines, lines)
	for _, change := range changes {
		origins, next = append(origins, l.origins[next:change.OldStart]...), change.OldEnd
		for i := change.NewStart; i < change.NewEnd; i++ {
			if restores {
				by = l.lastOrigin(lines, i)
			}
			origins = append(origins, by)
		}
	}
	origins = append(origins, l.origins[next:]...)
	for _, change := range changes {
		for i := change.OldStart; i < change.OldEnd; i++ {
			l.removed[withLineAbove(l.lines, i)], l.removed[[2]string{1: l.lines[i]}] = l.origins[i], l.origins[i]
		}
	}
	// An earlier version that is back in full, as after `git stash pop`, is as it was.
	if earlier, known := l.past[version]; known && (by == nil || restores) && len(earlier) == len(lines) {
		origins = earlier
	}
	l.version, l.lines, l.origins, l.past[version] = version, lines, origins, origins
}

func (l *lineage) lastOrigin(lines []string, i int) *origin {
	if by, found := l.removed[withLineAbove(lines, i)]; found {
		return by
	}
	return l.removed[[2]string{1: lines[i]}]
}

func withLineAbove(lines []string, i int) [2]string {
	if i == 0 {
		return [2]string{"\n", lines[0]}
	}
	return [2]string(lines[i-1:])
}
