// Package survey shares a codebase out among explorers, and words what they are asked.
package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const (
	// MaxAreas bounds what a survey costs.
	MaxAreas = 6
	// filesPerArea is the least that is worth an explorer of its own.
	filesPerArea = 40
	// maxParts keeps an explorer's list short.
	maxParts = 120
)

// Area is one explorer's share. A path is a folder, or ends in /* for just the files in one.
type Area struct {
	Paths []string
	Files int
}

type part struct {
	path  string
	files []string
}

// Areas cuts files, which have forward slashes, into shares of about the same size that keep neighbours together.
func Areas(files []string) (areas []Area) {
	if len(files) == 0 {
		return nil
	}
	count := min(max(len(files)/filesPerArea, 1), MaxAreas)
	done, last := 0, -1
	for _, p := range parts(files, len(files)/count/2) {
		// A part belongs to the share in which its middle lies.
		if share := (2*done + len(p.files)) * count / (2 * len(files)); share != last {
			areas, last = append(areas, Area{}), share
		}
		area := &areas[len(areas)-1]
		area.Paths, area.Files = append(area.Paths, p.path), area.Files+len(p.files)
		done += len(p.files)
	}
	return areas
}

// parts opens the largest folder until all are small enough.
func parts(files []string, most int) []part {
	all := open("", files)
	for {
		largest := slices.MaxFunc(all, func(a, b part) int { return cmp.Compare(a.weight(), b.weight()) })
		if largest.weight() <= max(most, filesPerArea) {
			return all
		}
		inner := open(largest.path, largest.files)
		if len(all)+len(inner) > maxParts {
			return all
		}
		i := slices.IndexFunc(all, func(p part) bool { return p.path == largest.path })
		all = slices.Replace(all, i, i+1, inner...)
	}
}

// weight is 0 for a part that can't be opened.
func (p part) weight() int {
	if strings.HasSuffix(p.path, "/") {
		return len(p.files)
	}
	return 0
}

func open(folder string, files []string) (inner []part) {
	byPath := map[string][]string{}
	for _, file := range files {
		path := folder + "*"
		if name, _, nested := strings.Cut(file[len(folder):], "/"); nested {
			path = folder + name + "/"
		}
		byPath[path] = append(byPath[path], file)
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		inner = append(inner, part{path, byPath[path]})
	}
	return inner
}
