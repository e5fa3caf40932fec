package sandbox

import (
	"os"
	"path/filepath"
	"strings"
)

// repository is what git needs to write for a project, and what in there tells git which programs to run.
type repository struct {
	folders, controls []string
}

var workTreeSetting = lazily(`(?m)^\s*worktree\s*=\s*"?(.*?)"?\s*$`)

// findRepository reads git's files and does not ask git, which would believe a .git file that a command wrote.
func findRepository(project string) repository {
	for _, top := range append([]string{project}, parents(project)...) {
		entry := filepath.Join(top, ".git")
		info, err := os.Lstat(entry)
		switch {
		case err != nil:
			continue
		case info.IsDir():
			return repository{folders: []string{entry}, controls: controls(entry)}
		case isFolder(entry): // a link, which gains a command nothing
			return repository{controls: controls(entry)}
		}
		own := resolveFrom(top, strings.TrimPrefix(readSmall(entry), "gitdir: "))
		if dir := owner(top, own); dir != "" {
			return repository{folders: []string{dir}, controls: append(controls(dir), entry)}
		}
		return repository{controls: append(controls(own), entry)}
	}
	return repository{}
}

// owner returns the git folder behind a linked worktree or a submodule, if that folder points back at top.
func owner(top, own string) string {
	if worktrees := filepath.Dir(own); filepath.Base(worktrees) == "worktrees" {
		common := filepath.Dir(worktrees)
		if resolveFrom(own, readSmall(filepath.Join(own, "gitdir"))) == filepath.Join(top, ".git") && isFolder(filepath.Join(common, "objects")) {
			return common
		}
	}
	if match := workTreeSetting().FindStringSubmatch(readSmall(filepath.Join(own, "config"))); match != nil && resolveFrom(own, match[1]) == top {
		return own
	}
	return ""
}

// controls lists them for a git folder, its worktrees and its submodules.
func controls(dir string) (paths []string) {
	for _, name := range []string{"hooks", "config", "config.worktree", "commondir"} {
		if path := filepath.Join(dir, name); exists(path) {
			paths = append(paths, path)
		}
	}
	return append(append(paths, nestedControls(filepath.Join(dir, "worktrees"))...), nestedControls(filepath.Join(dir, "modules"))...)
}

func nestedControls(dir string) (paths []string) {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return nil
	}
	if exists(filepath.Join(dir, "HEAD")) {
		return controls(dir)
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, nestedControls(filepath.Join(dir, entry.Name()))...)
	}
	return paths
}

func resolveFrom(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return resolve(path)
}

// readSmall returns the trimmed text of an ordinary file of settings, or else "".
func readSmall(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return ""
	}
	text, _ := os.ReadFile(path)
	return strings.TrimSpace(string(text))
}
