package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

const maxNameBytes = 255

// Item finds an entry of the project's tree, for changing it. Unlike Resolve, it stops at a last part that is a link.
func (w *Workspace) Item(name string) (Path, error) {
	name = path.Clean(name)
	if name == "." {
		return Path{}, errors.New("The project's own folder can't be changed from here.")
	}
	if !filepath.IsLocal(name) {
		return Path{}, fmt.Errorf("%s is not in the project.", name)
	}
	parent, err := w.Named(path.Dir(name))
	if err != nil {
		return Path{}, err
	}
	if parent.Outside {
		return Path{}, fmt.Errorf("%s lies behind a link that leaves the project. Open that folder as a project to change it.", name)
	}
	item := w.PathOf(filepath.Join(parent.Abs, path.Base(name)))
	if slices.ContainsFunc(strings.Split(strings.ToLower(item.Name), "/"), IsHidden) {
		return Path{}, fmt.Errorf("%s has a name that is reserved for git or Transom. Choose another.", name)
	}
	return item, nil
}

// JoinTyped checks a name that the user typed, which may have folders in it, and returns its path in a folder.
func JoinTyped(folder, typed string) (string, error) {
	typed = filepath.ToSlash(strings.TrimSpace(typed))
	if strings.HasPrefix(typed, "/") {
		return "", errors.New("A name can't begin with a slash.")
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(typed, "/"), "/") {
		if err := checkName(part, runtime.GOOS); err != nil {
			return "", err
		}
	}
	return path.Join(folder, typed), nil
}

func checkName(name, system string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("A name can't be empty.")
	case name == "." || name == "..":
		return errors.New("A name can't be . or .. alone. To move something, drag it or cut and paste it.")
	case len(name) > maxNameBytes:
		return fmt.Errorf("A name can have at most %d bytes.", maxNameBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("A name can't hold a control character, such as a tab.")
	case system == "windows" && (strings.ContainsAny(name, `<>:"|?*`) || strings.TrimRight(name, ". ") != name || !filepath.IsLocal(name)):
		return fmt.Errorf("Windows does not allow the name %s. Choose another.", name)
	}
	return nil
}

// checkFree fails with fs.ErrExist if anything is at the path, even a broken link.
func (p Path) checkFree() error {
	_, err := os.Lstat(p.Abs)
	switch {
	case err == nil:
		return p.taken()
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return p.Explain(err)
}

func (p Path) taken() error {
	return explained{fmt.Sprintf("%s exists already. Choose another name.", p.Name), fs.ErrExist}
}

// Create makes an empty file or a folder, and the folders that lead to it.
func (p Path) Create(folder bool) error {
	if err := p.checkFree(); err != nil {
		return err
	}
	err := os.MkdirAll(filepath.Dir(p.Abs), 0o777)
	if err == nil && folder {
		err = os.Mkdir(p.Abs, 0o777)
	} else if err == nil {
		err = writeNew(p.Abs, strings.NewReader(""), 0o666)
	}
	if err != nil {
		return p.Explain(err)
	}
	return nil
}

// Contents lists what is at and below an absolute path, each as the rest of its path. It gives up past a limit.
func Contents(abs string, limit int) (rests []string, complete bool) {
	_ = filepath.WalkDir(abs, func(found string, _ fs.DirEntry, _ error) error { // what can't be listed can't be changed
		if rests = append(rests, found[len(abs):]); len(rests) > limit {
			return fs.SkipAll
		}
		return nil
	})
	return rests, len(rests) <= limit
}
