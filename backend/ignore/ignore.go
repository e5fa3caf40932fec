// Package ignore applies .gitignore files as git does, without needing git.
package ignore

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/textfile"
)

const maxFileSize = 1 << 20

// Rules are the patterns in force in one folder. Nil ignores nothing.
type Rules struct {
	outer    *Rules
	dir      string
	patterns []pattern
	sum      uint32
}

// Sum changes when the patterns in force do.
func (r *Rules) Sum() uint32 {
	if r == nil {
		return 0
	}
	return r.sum
}

// For returns the rules in force in dir, from the root of its repository or,
// outside of one, from project. Both paths are absolute and real.
//
// Whoever names an ignored folder wants to see into it, so the rules start
// afresh there. ignored then says whether that happened within the project.
func For(project, dir string) (rules *Rules, ignored bool) {
	for _, folder := range descent(project, dir) {
		if rules.Ignores(folder, true) {
			rules, ignored = nil, ignored || len(folder) > len(project)
		}
		rules = rules.Enter(folder)
	}
	return rules, ignored
}

// descent lists the folders whose ignore files bear on dir, outermost first.
func descent(project, dir string) []string {
	var folders []string
	for folder := dir; ; folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if isRepository(folder) {
			break
		}
		if folder == filepath.Dir(folder) {
			folders = folders[:max(slices.Index(folders, project), 0)+1]
			break
		}
	}
	slices.Reverse(folders)
	return folders
}

// Enter returns the rules in force in dir, a child of the folder that r is for.
func (r *Rules) Enter(dir string) *Rules {
	text := readText(filepath.Join(dir, ".gitignore"))
	if isRepository(dir) {
		r, text = nil, readText(filepath.Join(gitDir(dir), "info", "exclude"))+"\n"+text
	}
	patterns := parsePatterns(text)
	if len(patterns) == 0 {
		return r
	}
	return &Rules{outer: r, dir: dir, patterns: patterns, sum: crc32.Update(r.Sum(), crc32.IEEETable, []byte(dir+"\x00"+text))}
}

// Ignores reports whether abs, an entry of the folder that r is for, is ignored.
func (r *Rules) Ignores(abs string, isDir bool) bool {
	name := filepath.Base(abs)
	for ; r != nil; r = r.outer {
		relative := strings.TrimPrefix(filepath.ToSlash(abs[len(r.dir):]), "/")
		for _, p := range slices.Backward(r.patterns) {
			if p.matches(relative, name, isDir) {
				return !p.negated
			}
		}
	}
	return false
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// gitDir follows the pointers that a submodule or a linked worktree has in place of a .git folder.
func gitDir(repository string) string {
	dir := filepath.Join(repository, ".git")
	if target, found := strings.CutPrefix(readText(dir), "gitdir:"); found {
		dir = follow(repository, target)
		dir = follow(dir, readText(filepath.Join(dir, "commondir")))
	}
	return dir
}

func follow(dir, pointer string) string {
	if pointer = strings.TrimSpace(pointer); filepath.IsAbs(pointer) {
		return pointer
	}
	return filepath.Join(dir, pointer)
}

// readText returns "" for anything but a readable text file. Like git, it follows no link.
func readText(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	file, err := textfile.Decode(data)
	if err != nil {
		return ""
	}
	return file.Text
}
