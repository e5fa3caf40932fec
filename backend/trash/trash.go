// Package trash moves files to the system's trash.
package trash

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrUnavailable says that a file's volume has no trash that can be used. The file has not been touched.
var ErrUnavailable = errors.New("there is no trash for this place")

// Item is a file, a folder or a link in the trash.
type Item struct {
	Origin string
	// place is where it lies now, if the system says, and record the file that describes it there.
	place, record string
	// was tells it from a namesake that took its place after the trash was emptied.
	was fs.FileInfo
}

// Put moves what is at an absolute path to the trash: a link itself, and not its target.
func Put(abs string) (Item, error) {
	if _, err := os.Lstat(abs); err != nil {
		return Item{}, err
	}
	item, err := put(abs)
	item.was, _ = os.Lstat(item.place) // without it, only the system can restore the item
	return item, err
}

// Place is the item's path in the trash, or "" if only the system can restore it.
func (i Item) Place() string { return i.place }

// Restore puts the item back. It fails with fs.ErrExist if something has taken its place.
func (i Item) Restore() error {
	if now, err := os.Lstat(i.place); err != nil {
		return err
	} else if !os.SameFile(now, i.was) || !now.ModTime().Equal(i.was.ModTime()) {
		return fs.ErrNotExist
	}
	if _, err := os.Lstat(i.Origin); err == nil {
		return fs.ErrExist
	}
	if err := os.MkdirAll(filepath.Dir(i.Origin), 0o777); err != nil {
		return err
	}
	if err := os.Rename(i.place, i.Origin); err != nil {
		return err
	}
	if i.record != "" {
		os.Remove(i.record) // file managers ignore one that is left
	}
	return nil
}
