//go:build unix && !darwin

package trash

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// maxNameBytes leaves room in a file's name for a number and ".trashinfo".
const maxNameBytes = 200

// can is a trash folder of the freedesktop.org specification. Its records give paths from top, if that is set.
type can struct{ dir, top string }

func put(abs string) (Item, error) {
	if home := dataHome(); home != "" {
		if item, err := (can{dir: filepath.Join(home, "Trash")}).take(abs); !errors.Is(err, ErrUnavailable) {
			return item, err
		}
		if device(home) == device(filepath.Dir(abs)) {
			return Item{}, ErrUnavailable
		}
	}
	return putOnVolume(topOfVolume(filepath.Dir(abs)), abs)
}

func dataHome() string {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".local", "share")
	}
	return ""
}

// putOnVolume tries the trash that an administrator made for all users, and then the user's own.
func putOnVolume(top, abs string) (Item, error) {
	user := strconv.Itoa(os.Getuid())
	dirs := []string{filepath.Join(top, ".Trash-"+user)}
	if shared, err := os.Lstat(filepath.Join(top, ".Trash")); err == nil && shared.IsDir() && shared.Mode()&fs.ModeSticky != 0 {
		dirs = []string{filepath.Join(top, ".Trash", user), dirs[0]}
	}
	for _, dir := range dirs {
		_ = os.Mkdir(dir, 0o700) // it may be there already
		if !isOwnFolder(dir) {
			continue
		}
		if item, err := (can{dir, top}).take(abs); !errors.Is(err, ErrUnavailable) {
			return item, err
		}
	}
	return Item{}, ErrUnavailable
}

func isOwnFolder(dir string) bool {
	var stat syscall.Stat_t
	return syscall.Lstat(dir, &stat) == nil && stat.Mode&syscall.S_IFMT == syscall.S_IFDIR && int(stat.Uid) == os.Getuid()
}

// device is that of the nearest folder that exists.
func device(dir string) uint64 {
	var stat syscall.Stat_t
	for syscall.Stat(dir, &stat) != nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return uint64(stat.Dev) //nolint:unconvert // its type differs between systems
}

func topOfVolume(dir string) string {
	for own := device(dir); dir != filepath.Dir(dir) && device(filepath.Dir(dir)) == own; {
		dir = filepath.Dir(dir)
	}
	return dir
}

func (c can) take(abs string) (Item, error) {
	item, err := c.reserve(abs)
	if err != nil {
		return Item{}, ErrUnavailable
	}
	if err = os.Rename(abs, item.place); err == nil {
		return item, nil
	}
	os.Remove(item.record)
	// EINVAL: the trash lies inside the folder.
	if errors.Is(err, syscall.EXDEV) || errors.Is(err, syscall.EINVAL) {
		return Item{}, ErrUnavailable
	}
	return Item{}, err
}

// reserve writes the record, whose exclusive creation claims a name against other programs.
func (c can) reserve(abs string) (Item, error) {
	files, records := filepath.Join(c.dir, "files"), filepath.Join(c.dir, "info")
	if err := errors.Join(os.MkdirAll(files, 0o700), os.MkdirAll(records, 0o700)); err != nil {
		return Item{}, err
	}
	base := filepath.Base(abs)
	if len(base) > maxNameBytes {
		base = strings.ToValidUTF8(base[:maxNameBytes], "")
	}
	for number, name := 2, base; ; number, name = number+1, fmt.Sprintf("%s.%d", base, number) {
		item := Item{Origin: abs, place: filepath.Join(files, name), record: filepath.Join(records, name+".trashinfo")}
		if _, err := os.Lstat(item.place); err == nil {
			continue
		}
		record, err := os.OpenFile(item.record, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return Item{}, err
		}
		_, err = record.WriteString(c.describe(abs))
		if err = errors.Join(err, record.Close()); err != nil {
			os.Remove(item.record)
		}
		return item, err
	}
}

func (c can) describe(abs string) string {
	origin := url.URL{Path: abs}
	if relative, err := filepath.Rel(c.top, abs); err == nil {
		origin.Path = relative
	}
	return fmt.Sprintf("[Trash Info]\nPath=%s\nDeletionDate=%s\n", origin.EscapedPath(), time.Now().Format("2006-01-02T15:04:05"))
}
