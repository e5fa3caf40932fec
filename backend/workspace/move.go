package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Move renames a file, a folder or a link. It fails with fs.ErrExist rather than replace anything.
func (w *Workspace) Move(from, to Path) error {
	if from == to {
		return nil
	}
	if err := checkTransfer(from, to); err != nil {
		return err
	}
	if Within(to.Abs, from.Abs) {
		return fmt.Errorf("%s can't take the place of a folder that holds it. Rename one of them first.", from.Name)
	}
	err := w.rename(from, to)
	if errors.Is(err, syscall.EXDEV) {
		if err := w.Copy(from, to); err != nil {
			return err
		}
		return from.Delete()
	}
	return err
}

func checkTransfer(from, to Path) error {
	if _, err := os.Lstat(from.Abs); err != nil {
		return from.Explain(err)
	}
	if from != to && Within(from.Abs, to.Abs) {
		return fmt.Errorf("%s can't be put inside itself. Choose another folder.", from.Name)
	}
	return nil
}

func (w *Workspace) rename(from, to Path) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	if err := to.checkFree(); err != nil && !isRespelling(from.Abs, to.Abs) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to.Abs), 0o777); err != nil {
		return to.Explain(err)
	}
	if err := os.Rename(from.Abs, to.Abs); err != nil {
		return from.Explain(err)
	}
	return nil
}

// isRespelling reports whether to exists only as from, on a file system that ignores letter case or the form of accents.
func isRespelling(from, to string) bool {
	a, errA := os.Lstat(from)
	b, errB := os.Lstat(to)
	if errA != nil || errB != nil || !os.SameFile(a, b) || filepath.Dir(from) != filepath.Dir(to) {
		return false
	}
	// A hard link is the same file too, but is listed.
	listed, err := os.ReadDir(filepath.Dir(to))
	return err == nil && !slices.ContainsFunc(listed, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(to) })
}

// Copy copies a file, a folder or a link, whole or not at all. It fails with fs.ErrExist rather than replace anything.
func (w *Workspace) Copy(from, to Path) error {
	if err := checkTransfer(from, to); err != nil {
		return err
	}
	temp := Path{Abs: filepath.Join(filepath.Dir(to.Abs), tempPrefix+rand.Text()+tempSuffix), Name: to.Name}
	defer os.RemoveAll(temp.Abs)
	err := filepath.WalkDir(from.Abs, func(source string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = copyEntry(source, temp.Abs+source[len(from.Abs):], entry)
		}
		if err != nil {
			return fmt.Errorf("Nothing was copied: %w", w.PathOf(source).Explain(err))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.rename(temp, to)
}

func copyEntry(source, target string, entry fs.DirEntry) error {
	info, err := entry.Info()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return os.Mkdir(target, info.Mode().Perm()|0o700)
	case info.Mode()&fs.ModeSymlink != 0:
		link, err := os.Readlink(source)
		if err != nil {
			return err
		}
		return os.Symlink(link, target)
	case !info.Mode().IsRegular():
		return errors.New("a pipe, a socket or a device can't be copied")
	}
	content, err := os.OpenFile(source, openFlags, 0)
	if err != nil {
		return err
	}
	defer content.Close()
	return writeNew(target, content, info.Mode().Perm())
}

func writeNew(abs string, content io.Reader, mode fs.FileMode) error {
	file, err := os.OpenFile(abs, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// Vacant returns the path if nothing is there, or else the first free one of "a copy.go", "a copy 2.go" and so on.
func (w *Workspace) Vacant(wanted Path) Path {
	dir, name := filepath.Split(wanted.Abs)
	extension := filepath.Ext(strings.TrimPrefix(name, "."))
	if wanted.CheckFolder() == nil {
		extension = ""
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(name, extension), " copy") + " copy"
	for number, suffix := 2, ""; errors.Is(wanted.checkFree(), fs.ErrExist); number, suffix = number+1, fmt.Sprint(" ", number) {
		wanted = w.PathOf(dir + stem + suffix + extension)
	}
	return wanted
}

// Delete removes a file, a folder or a link for good.
func (p Path) Delete() error {
	if err := os.RemoveAll(p.Abs); err != nil {
		return p.Explain(err)
	}
	return nil
}
