// Package instructions reads what the user tells the model ahead of any
// request: instruction files and the modules of the system prompt.
package instructions

import (
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/ignore"
)

// The values of File.Scope.
const (
	ScopeGlobal  = "global"
	ScopeParent  = "parent"
	ScopeProject = "project"
	ScopeNested  = "nested"
)

// The places of instruction files, in lower case. Of one folder's files, the most specific is last.
var (
	globalPlaces = []string{"agents.md", "transom.md", "rules/*.md"}
	folderPlaces = []string{
		"agents.md", "claude.md", ".claude/claude.md",
		"transom.md", ".transom/transom.md", ".transom/rules/*.md", "transom.local.md",
	}
)

// Options say where to look.
type Options struct {
	// Home is TRANSOM_HOME, and Root the opened folder.
	Home, Root string
	// WorkedDirs are relative to Root, in the order in which the agent first worked in them.
	WorkedDirs []string
	// BudgetBytes caps the sum of all texts. It is 64 KB if zero.
	BudgetBytes int
	// Withheld, unless nil, reports whether the model may not see the project's file at a real path.
	Withheld func(abs string) bool
}

// File is one instruction file, or a file that one includes.
type File struct {
	// Path is relative to Root, or begins with "global:".
	Path  string
	Scope string
	Text  string
	Cut   bool
	// IncludedBy is the Path of the file whose @path brought this one.
	IncludedBy string
}

// Loaded has the files, the most general first, and a sentence on each thing that was cut, skipped or refused.
type Loaded struct {
	Files []File
	Notes []string
}

// Load reads the instruction files. A longer WorkedDirs only adds files at the end.
func Load(options Options) Loaded {
	c := collector{disk: openDisk(options), paths: map[string]bool{}, texts: map[string]bool{}}
	c.addAll(c.find(c.home, globalPlaces...), ScopeGlobal)
	for _, parent := range c.parents {
		c.addAll(c.find(parent, folderPlaces...), ScopeParent)
	}
	c.addAll(c.find(c.root, folderPlaces...), ScopeProject)
	standing := len(c.sources)
	for _, dir := range c.nestedFolders(options.WorkedDirs) {
		if found := c.find(dir, folderPlaces...); len(found) > 0 {
			if _, ignored := ignore.For(c.root, dir); !ignored {
				c.addAll(found, ScopeNested)
			}
		}
	}
	files := c.fitBudget(c.sources[:standing], c.sources[standing:], options.BudgetBytes)
	return Loaded{Files: files, Notes: c.notes}
}

// nestedFolders lists, once each and outermost first, the folders on the way to the worked ones.
func (d *disk) nestedFolders(worked []string) (folders []string) {
	if d.root == "" {
		return nil
	}
	listed := map[string]bool{}
	for _, name := range worked {
		chain, complete := d.descend(name)
		if !complete {
			resolved, err := d.project.Resolve(name)
			if err != nil || resolved.Outside {
				continue
			}
			chain, _ = d.descend(resolved.Name)
		}
		for _, dir := range chain {
			if !listed[dir] {
				listed[dir] = true
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// descend follows a name through real folders, using the listings that are needed anyway.
func (d *disk) descend(name string) (chain []string, complete bool) {
	dir := d.root
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case ".":
			continue
		case ".git", "node_modules":
			return chain, true
		}
		entries := d.list(dir)
		i, found := slices.BinarySearchFunc(entries, part, compareName)
		if !found || !entries[i].IsDir() {
			return chain, false
		}
		dir = filepath.Join(dir, part)
		chain = append(chain, dir)
	}
	return chain, true
}
