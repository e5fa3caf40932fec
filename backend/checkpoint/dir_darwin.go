package checkpoint

import "golang.org/x/sys/unix"

// stampsListings reports whether the file system is known to change a folder's stat with its names. Shared and FAT folders may not.
func (d dir) stampsListings() bool {
	var system unix.Statfs_t
	return unix.Fstatfs(d.fd, &system) == nil && unix.ByteSliceToString(system.Fstypename[:]) == "apfs"
}

// birth is when a file was made, or 0 if the system does not tell.
func birth(abs string) int64 {
	var raw unix.Stat_t
	if unix.Lstat(abs, &raw) != nil {
		return 0
	}
	return raw.Btim.Nano()
}
