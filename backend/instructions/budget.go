package instructions

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"transom/backend/workspace"
)

const (
	defaultBudget = 64 << 10
	maxFileBytes  = 32 << 10
	// minShare is the least room in which a cut file still says something.
	minShare = 256
)

// fitBudget lets each turn take at most three quarters of what is left: first the standing
// files together, then each nested one. So no text depends on the files that come after it.
func (d *disk) fitBudget(standing, nested []source, budget int) []File {
	if budget == 0 {
		budget = defaultBudget
	}
	var files []File
	take := func(sources []source) {
		for _, file := range d.share(sources, budget-budget/4) {
			files = append(files, file)
			budget -= len(file.Text)
		}
	}
	take(standing)
	for i := range nested {
		take(nested[i : i+1])
	}
	return files
}

// share keeps small files whole and cuts the large ones to one size. If
// even that leaves too little for each, the most general files go.
func (d *disk) share(sources []source, room int) (files []File) {
	for len(sources) > 0 && sizeAt(sources, minShare) > room {
		d.noRoom(sources[0])
		sources = sources[1:]
	}
	limit := sort.Search(maxFileBytes, func(limit int) bool { return sizeAt(sources, limit+1) > room })
	for _, file := range sources {
		if len(file.Text) > limit {
			if file.Text, file.Cut = cut(file, limit), true; file.Text == "" {
				d.noRoom(file)
				continue
			}
			d.note("%s was cut to %s to fit; shorten it, or move parts to the folders that they are about.", file.Path, size(file.Text))
		}
		files = append(files, file.File)
	}
	return files
}

func (d *disk) noRoom(file source) {
	d.note("%s was left out: the room for instructions is used up.", file.Path)
}

func sizeAt(sources []source, limit int) (total int) {
	for _, file := range sources {
		total += min(len(file.Text), limit)
	}
	return total
}

// cut shortens a text to limit bytes with its notice, at a line's end if one is near. It returns "" if nothing fits.
func cut(file source, limit int) string {
	notice := func(line int) string {
		return fmt.Sprintf("\n[Cut to fit. The rest is in %s, from line %d.]", file.location, line)
	}
	end := limit - len(notice(limit))
	for end > 0 && !utf8.RuneStart(file.Text[end]) {
		end--
	}
	if end <= 0 {
		return ""
	}
	kept := file.Text[:end]
	if feed := strings.LastIndexByte(kept, '\n'); feed > end-end/4 {
		return kept[:feed] + notice(strings.Count(kept, "\n")+1)
	}
	return kept + notice(strings.Count(kept, "\n")+1)
}

func size(text string) string { return workspace.FormatSize(int64(len(text))) }
