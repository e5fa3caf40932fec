package checkpoint

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"transom/backend/workspace"
)

// Of the files that file tools wrote, the latest stay covered.
const (
	maxPins           = 10_000
	maxOutsideFolders = 100
)

// sortedPaths is a set of files.
type sortedPaths []string

// has reports whether path is one of the files, or a folder above one.
func (s sortedPaths) has(path string) bool {
	if _, found := slices.BinarySearch(s, path); found {
		return true
	}
	at, _ := slices.BinarySearch(s, path+"/")
	return at < len(s) && strings.HasPrefix(s[at], path+"/")
}

// pins are the files that file tools wrote. They are appended to a file, so that adding one waits for no scan.
type pins struct {
	file string

	// These belong to the scan.
	sortedPaths
	outside []string
	loaded  stat

	added sync.Map
}

func (p *pins) add(path string) error {
	if _, known := p.added.Load(path); known {
		return nil
	}
	err := appendTo(p.file, os.O_CREATE, []byte("\x00"+path+"\x00"))
	if err == nil {
		p.added.Store(path, true)
	}
	return err
}

func (p *pins) load() error {
	now, err := lstat(p.file)
	if err != nil || now == p.loaded {
		return err
	}
	data, err := os.ReadFile(p.file)
	if err != nil && !workspace.IsMissing(err) {
		return err
	}
	if now.size < p.loaded.size {
		p.added.Clear()
	}
	p.sortedPaths, p.outside, p.loaded = nil, nil, now
	seen := map[string]bool{"": true}
	for _, path := range slices.Backward(strings.Split(string(data), "\x00")) {
		if seen[path] || len(p.sortedPaths) == maxPins {
			continue
		}
		seen[path], p.sortedPaths = true, append(p.sortedPaths, path)
		if filepath.IsAbs(path) {
			p.outside = append(p.outside, filepath.Dir(path))
		}
	}
	slices.Sort(p.sortedPaths)
	return nil
}

func (p *pins) outsideFolders() map[string]bool {
	folders := map[string]bool{}
	for _, path := range p.outside {
		if len(folders) < maxOutsideFolders {
			folders[path] = true
		}
	}
	return folders
}

// appendTo writes once, so that what processes append is never mixed.
func appendTo(name string, flags int, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|flags, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.Write(data)
	return err
}
