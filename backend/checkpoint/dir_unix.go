//go:build unix

package checkpoint

import (
	"os"

	"golang.org/x/sys/unix"

	"transom/backend/workspace"
)

// readFlags hold even if a file has just been replaced by a link or a pipe.
const readFlags = os.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK

// dir is an open folder. A stat by its descriptor spares the system the walk down the path.
type dir struct{ fd int }

func openDir(abs string) (dir, error) {
	for {
		fd, err := unix.Open(abs, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != unix.EINTR {
			return dir{fd}, err
		}
	}
}

func (d dir) close() { _ = unix.Close(d.fd) }

// names returns all names, or more than most.
func (d dir) names(most int) (names []string, err error) {
	var buffer [16 << 10]byte
	for len(names) <= most {
		size, err := unix.ReadDirent(d.fd, buffer[:])
		if err == unix.EINTR {
			continue
		}
		if err != nil || size <= 0 {
			return names, err
		}
		_, _, names = unix.ParseDirent(buffer[:size], -1, names)
	}
	return names, nil
}

func lstat(abs string) (stat, error) { return dir{unix.AT_FDCWD}.stat(abs) }

// stat is zero, with no error, where there is nothing.
func (d dir) stat(name string) (stat, error) {
	var raw unix.Stat_t
	switch err := unix.Fstatat(d.fd, name, &raw, unix.AT_SYMLINK_NOFOLLOW); {
	case err == nil:
	case err == unix.EINTR:
		return d.stat(name)
	case workspace.IsMissing(err):
		return stat{}, nil
	default:
		return stat{}, err
	}
	found := stat{size: raw.Size, modified: raw.Mtim.Nano(), changed: raw.Ctim.Nano(), inode: raw.Ino, mode: uint16(raw.Mode & 0o777), form: specialForm}
	switch raw.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		found.form = fileForm
	case unix.S_IFLNK:
		found.form = linkForm
	case unix.S_IFDIR:
		found.form = folderForm
	}
	return found, nil
}
