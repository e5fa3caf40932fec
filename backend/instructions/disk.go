package instructions

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/permission"
	"transom/backend/workspace"
)

// maxRead is enough to overfill maxFileBytes in any encoding.
const maxRead = 5 * maxFileBytes

// disk finds and reads files for one load, and takes notes. Its folders are real paths, or "" if missing.
type disk struct {
	home, root string
	// top is the repository's root, or root outside a repository. parents lead from it to just above root.
	top     string
	parents []string
	project *workspace.Workspace
	// withheld may be nil.
	withheld func(abs string) bool

	listings map[string][]fs.DirEntry
	notes    []string
}

// candidate is a file to read. Unless it is direct, its path may lead through links.
type candidate struct {
	abs    string
	direct bool
}

// source is a file that was read. Its location is a path that file_read takes.
type source struct {
	File
	location string
}

func openDisk(options Options) *disk {
	d := &disk{listings: map[string][]fs.DirEntry{}, withheld: options.Withheld}
	if options.Home != "" {
		if folder, err := workspace.Open(options.Home); err == nil {
			// Without a project, this still resolves the user's own paths.
			d.home, d.project = folder.Root(), folder
		}
	}
	project, err := workspace.Open(options.Root)
	if err != nil {
		d.note("The project's instructions were skipped: %v.", err)
		return d
	}
	d.project, d.root = project, project.Root()
	d.parents = parentsInRepository(d.root)
	d.top = d.root
	if len(d.parents) > 0 {
		d.top = d.parents[0]
	}
	return d
}

func parentsInRepository(dir string) (parents []string) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			slices.Reverse(parents)
			return parents
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
		parents = append(parents, dir)
	}
}

func (d *disk) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

func (d *disk) list(dir string) []fs.DirEntry {
	entries, listed := d.listings[dir]
	if !listed {
		var err error
		entries, err = os.ReadDir(dir)
		if err != nil && !workspace.IsMissing(err) {
			d.note("A folder was skipped: %v.", workspace.Path{Name: d.display(dir, false)}.Explain(err))
		}
		d.listings[dir] = entries
	}
	return entries
}

func compareName(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) }

// find returns what is at each place below dir, in any letter case.
func (d *disk) find(dir string, places ...string) (found []candidate) {
	if dir != "" {
		for _, place := range places {
			found = d.match(found, candidate{abs: dir, direct: true}, place)
		}
	}
	return found
}

func (d *disk) match(found []candidate, dir candidate, place string) []candidate {
	pattern, rest, deeper := strings.Cut(place, "/")
	for _, entry := range d.list(dir.abs) {
		if !matches(pattern, entry.Name()) {
			continue
		}
		plain := entry.IsDir() || entry.Type().IsRegular()
		next := candidate{abs: filepath.Join(dir.abs, entry.Name()), direct: dir.direct && plain}
		if deeper {
			found = d.match(found, next, rest)
		} else {
			found = append(found, next)
		}
	}
	return found
}

// matches leaves hidden names out of "*.md", since editors and macOS keep their own files under such names.
func matches(pattern, name string) bool {
	if pattern == "*.md" {
		return strings.EqualFold(filepath.Ext(name), ".md") && name[0] != '.'
	}
	return len(pattern) == len(name) && strings.EqualFold(pattern, name)
}

func within(dir, abs string) (relative string, inside bool) {
	relative, err := filepath.Rel(dir, abs)
	return filepath.ToSlash(relative), err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

func (d *disk) display(abs string, global bool) string {
	if !global {
		if relative, _ := within(d.root, abs); relative != "" {
			return workspace.QuoteName(relative)
		}
		return workspace.QuoteName(abs)
	}
	if relative, inside := within(d.home, abs); inside {
		abs = relative
	}
	return "global:" + workspace.QuoteName(filepath.ToSlash(abs))
}

// read returns the start of a file's text, with its real path. A global file is the user's own, and may be anywhere.
func (d *disk) read(file candidate, global bool) (read source, realPath string, err error) {
	path := workspace.Path{Abs: file.abs}
	if !file.direct {
		if path, err = d.project.Resolve(file.abs); err != nil {
			return source{}, "", err
		}
	}
	read.Path, read.location = d.display(file.abs, global), filepath.ToSlash(file.abs)
	if !global {
		read.location = read.Path
	}
	if err = d.permit(path.Abs, global); err == nil {
		path.Name = "it"
		read.Text, err = readStart(path)
	}
	return read, path.Abs, err
}

func (d *disk) permit(abs string, global bool) error {
	name := filepath.ToSlash(abs)
	if !global {
		var inside bool
		if name, inside = within(d.top, abs); !inside {
			return errors.New("it leads outside the repository")
		}
		_, inHome := within(d.home, abs)
		if _, projectInHome := within(d.home, d.root); inHome && !projectInHome {
			return errors.New("it is part of Transom's own data")
		}
		if d.withheld != nil && d.withheld(abs) {
			return errors.New("a permission rule keeps it from the agent")
		}
	}
	if permission.Sensitive(name) {
		return errors.New("it may hold secrets")
	}
	return nil
}

func readStart(path workspace.Path) (string, error) {
	file, info, err := path.Open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	data := make([]byte, min(info.Size(), maxRead))
	length, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return "", path.Explain(err)
	}
	text, err := decode(data[:length])
	if err != nil {
		return "", fmt.Errorf("it is %w", err)
	}
	return strings.TrimRight(text, " \t\r\n"), nil
}
