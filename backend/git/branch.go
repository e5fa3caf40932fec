// Package git reads and changes the user's repository through their own git.
package git

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	shortCommit = 7
	maxLine     = 4096
	// reftableHead is all that HEAD says in a repository that keeps its refs in tables.
	reftableHead = "refs/heads/.invalid"
)

// Branch returns the branch that is checked out in dir, or the short commit if
// none is. It returns "" outside a repository, and starts no process.
func Branch(dir string) string {
	_, gitDir := findRepository(realDir(dir))
	if gitDir == "" {
		return ""
	}
	head := firstLine(filepath.Join(gitDir, "HEAD"))
	if ref, symbolic := strings.CutPrefix(head, "ref:"); symbolic {
		ref = strings.TrimSpace(ref)
		if ref == reftableHead || strings.ContainsFunc(ref, func(r rune) bool { return r <= ' ' }) {
			return ""
		}
		return strings.ToValidUTF8(strings.TrimPrefix(ref, "refs/heads/"), "\uFFFD")
	}
	if len(head) >= 40 && strings.Trim(head, "0123456789abcdef") == "" {
		return head[:shortCommit]
	}
	return ""
}

// realDir returns the absolute path without links, or "" if there is nothing at dir.
func realDir(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		if resolved, err := filepath.EvalSymlinks(abs); err == nil {
			return resolved
		}
	}
	return ""
}

// findRepository returns the root of the nearest repository at or above a real dir, and the folder that holds its HEAD.
func findRepository(dir string) (top, gitDir string) {
	if dir == "" {
		return "", ""
	}
	for {
		dotGit := filepath.Join(dir, ".git")
		if _, err := os.Stat(filepath.Join(dotGit, "HEAD")); err == nil {
			return dir, dotGit
		}
		// In a worktree or a submodule, .git is a file that points to the folder.
		if target, points := strings.CutPrefix(firstLine(dotGit), "gitdir: "); points {
			if filepath.IsAbs(target) {
				return dir, target
			}
			return dir, filepath.Join(dir, target)
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", ""
		}
		dir = parent
	}
}

// firstLine returns "" for anything but a regular file, since opening a FIFO would block.
func firstLine(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, maxLine))
	line, _, _ := strings.Cut(string(content), "\n")
	return strings.TrimSpace(line)
}
