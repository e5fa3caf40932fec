package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	maxLinks      = 40
	maxPathLength = 4096
	separator     = string(filepath.Separator)
)

// Path is a real path: it holds no link and no "..".
type Path struct {
	Abs string
	// Name is relative to the project with forward slashes ("." for the root), or absolute when Outside.
	Name    string
	Outside bool
}

// Resolve finds where a path really leads, whether or not something is there.
// A relative path starts at the project's root, and "~/" at the user's home.
func (w *Workspace) Resolve(path string) (Path, error) {
	abs, err := realPath(w.root, path)
	if err != nil {
		return Path{}, err
	}
	return w.PathOf(abs), nil
}

// Named is Resolve for a path's Name, in which "~" is a folder like any other.
func (w *Workspace) Named(name string) (Path, error) {
	if strings.HasPrefix(name, "~") {
		name = "./" + name
	}
	return w.Resolve(name)
}

// PathOf names an absolute path that is known to be real.
func (w *Workspace) PathOf(abs string) Path {
	relative, err := filepath.Rel(w.root, abs)
	if err != nil || relative == ".." || strings.HasPrefix(relative, ".."+separator) {
		return Path{Abs: abs, Name: filepath.ToSlash(abs), Outside: true}
	}
	return Path{Abs: abs, Name: filepath.ToSlash(relative)}
}

// CheckFolder fails unless the path is a folder.
func (p Path) CheckFolder() error {
	info, err := os.Stat(p.Abs)
	if err != nil {
		return p.Explain(err)
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is a file, not a folder", p.Name)
	}
	return nil
}

// realPath takes one part at a time, as the kernel does. Cleaning the path first
// would misread "link/..", and filepath.EvalSymlinks fails on what does not exist yet.
func realPath(base, path string) (string, error) {
	if len(path) > maxPathLength {
		return "", fmt.Errorf("the path is longer than %d bytes", maxPathLength)
	}
	if strings.Contains(path, "\x00") {
		return "", errors.New("the path holds a NUL character")
	}
	rest := expandHome(filepath.FromSlash(path))
	if base != "" && !isRooted(rest) {
		rest = base + separator + rest
	}
	current, rest := startOf(base, rest)
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, separator)
		next, target := step(current, part)
		if target == "" {
			current = next
			continue
		}
		if links++; links > maxLinks {
			return "", fmt.Errorf("%s leads into a loop of symbolic links", path)
		}
		current, rest = startOf(current, filepath.FromSlash(target)+separator+rest)
	}
	return current, nil
}

func expandHome(path string) string {
	if path == "~" || strings.HasPrefix(path, "~"+separator) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + path[1:]
		}
	}
	return path
}

func isRooted(path string) bool {
	return filepath.VolumeName(path) != "" || strings.HasPrefix(path, separator)
}

// startOf returns the folder from which path is followed, and what is left to follow.
func startOf(current, path string) (start, rest string) {
	if !isRooted(path) {
		return current, path
	}
	if volume := filepath.VolumeName(path); volume != "" {
		return volume + separator, path[len(volume):]
	}
	return filepath.VolumeName(current) + separator, path
}

// step goes from dir to its entry, in whichever spelling of accents exists. For a link it returns the target.
func step(dir, name string) (next, target string) {
	for _, spelling := range []string{name, norm.NFC.String(name), norm.NFD.String(name)} {
		next = filepath.Join(dir, spelling)
		info, err := os.Lstat(next)
		if err != nil {
			continue
		}
		// A Windows junction is irregular.
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			if target, err := os.Readlink(next); err == nil {
				return "", target
			}
		}
		return canonical(next), ""
	}
	return filepath.Join(dir, name), ""
}
