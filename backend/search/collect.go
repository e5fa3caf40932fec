package search

import (
	"errors"
	"io/fs"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

// collector builds a Result from outcomes, up to the query's limit.
type collector struct {
	search *Search
	room   int
	result Result
}

func (c *collector) add(o outcome) {
	switch {
	case c.result.More, errors.Is(o.err, textfile.ErrBinary), errors.Is(o.err, fs.ErrNotExist):
	case errors.Is(o.err, errSensitive):
		c.result.Sensitive++
	case errors.Is(o.err, errDenied):
		c.result.Denied++
	case errors.Is(o.err, workspace.ErrTooLarge):
		c.result.TooLarge++
	case o.err != nil:
		c.result.Unreadable++
	case o.file.Matches > 0 || c.search.pattern == nil:
		c.keep(o.file)
	}
}

func (c *collector) keep(file File) {
	if c.room == 0 {
		c.result.More = true
		return
	}
	if file.Matches > c.room {
		c.result.More = true
		file.Lines, file.Matches = firstMatches(file.Lines, c.room, c.search.query.Context), c.room
	}
	c.room -= max(file.Matches, 1)
	c.result.Files = append(c.result.Files, file)
}

// firstMatches keeps count matches with their context.
func firstMatches(lines []Line, count, context int) []Line {
	last := 0
	for i, line := range lines {
		if count == 0 && (line.Match || line.Number > last+context) {
			return lines[:i]
		}
		if line.Match {
			count, last = count-1, line.Number
		}
	}
	return lines
}
