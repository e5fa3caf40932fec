package instructions

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/workspace"
)

const (
	maxFiles = 200
	maxDepth = 5
)

// collector gathers files in order, each followed by those that it includes, and none twice.
type collector struct {
	*disk
	sources      []source
	paths, texts map[string]bool
	attempts     int
	// including has the real paths of the files whose includes are being followed.
	including []string
}

func (c *collector) addAll(found []candidate, scope string) {
	for _, file := range found {
		if err := c.add(file, scope, ""); err != nil {
			c.note("%s was skipped: %v.", c.display(file.abs, scope == ScopeGlobal), err)
		}
	}
}

func (c *collector) add(file candidate, scope, includedBy string) error {
	if c.attempts++; c.attempts > maxFiles {
		c.note("Only the first %d instruction files were read.", maxFiles)
		return nil
	}
	read, realPath, err := c.read(file, scope == ScopeGlobal)
	switch {
	case err != nil:
		return err
	case slices.Contains(c.including, realPath):
		return errors.New("the includes form a cycle")
	case c.paths[realPath]:
		if includedBy == "" {
			c.note("%s was skipped: the same file is already loaded.", read.Path)
		}
		return nil
	}
	c.paths[realPath] = true
	read.Scope, read.IncludedBy = scope, includedBy
	at := len(c.sources)
	onlyIncludes := c.follow(read, realPath)
	switch text := strings.TrimSpace(read.Text); {
	case onlyIncludes:
	case c.texts[text]:
		c.note("%s was skipped: the same text is already loaded.", read.Path)
	default:
		c.texts[text] = true
		c.sources = slices.Insert(c.sources, at, read)
	}
	return nil
}

// follow adds the files that a file includes, and reports whether it says nothing besides.
func (c *collector) follow(from source, realPath string) (onlyIncludes bool) {
	c.including = append(c.including, realPath)
	defer func() { c.including = c.including[:len(c.including)-1] }()

	names := mentions(from.Text[:min(len(from.Text), maxFileBytes)])
	if len(names) > maxMentions {
		c.note("Only the first %d @ names in %s were looked up.", maxMentions, from.Path)
		names = names[:maxMentions]
	}
	included := 0
	for _, name := range names {
		err := c.include(name, from, filepath.Dir(realPath))
		namesNoFile := workspace.IsMissing(err) || errors.Is(err, workspace.ErrFolder)
		if err == nil {
			included++
		} else if !namesNoFile || looksLikeInclude(name) {
			c.note("@%s in %s was not included: %v.", workspace.QuoteName(name), from.Path, err)
		}
	}
	for range strings.FieldsSeq(from.Text) {
		if included--; included < 0 {
			return false
		}
	}
	return true
}

func (c *collector) include(name string, from source, dir string) error {
	abs, err := c.locate(name, dir)
	if err != nil {
		return workspace.Path{Name: "it"}.Explain(err)
	}
	if len(c.including) > maxDepth {
		return errors.New("includes are nested too deeply")
	}
	return c.add(candidate{abs: abs}, from.Scope, from.Path)
}

// locate finds the file that a name in dir stands for. A document's name matches in any letter case.
func (d *disk) locate(name, dir string) (string, error) {
	if rest, fromHome := strings.CutPrefix(name, "~/"); fromHome {
		var err error
		if dir, err = os.UserHomeDir(); err != nil {
			return "", os.ErrNotExist
		}
		name = rest
	}
	abs := filepath.Clean(name)
	if strings.HasPrefix(name, "//") {
		return "", os.ErrNotExist // on Windows, even a look at a network path signs in to its host
	}
	if !filepath.IsAbs(abs) {
		abs = filepath.Join(dir, name)
	}
	_, err := os.Lstat(abs)
	if err != nil && looksLikeInclude(name) {
		if found := d.find(filepath.Dir(abs), filepath.Base(abs)); len(found) == 1 {
			return found[0].abs, nil
		}
	}
	if err != nil && !errors.Is(err, os.ErrPermission) {
		err = os.ErrNotExist
	}
	return abs, err
}
