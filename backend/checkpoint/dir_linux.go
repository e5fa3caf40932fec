package checkpoint

import "golang.org/x/sys/unix"

const zfsMagic = 0x2fc12fc1

// stampsListings reports whether the file system is known to change a folder's stat with its names. Shared and FAT folders may not.
func (d dir) stampsListings() bool {
	var system unix.Statfs_t
	if unix.Fstatfs(d.fd, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfsMagic:
		return true
	}
	return false
}

// birth is when a file was made, or 0 if the system does not tell.
func birth(abs string) int64 {
	var raw unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, abs, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &raw) != nil || raw.Mask&unix.STATX_BTIME == 0 {
		return 0
	}
	return raw.Btime.Sec*1e9 + int64(raw.Btime.Nsec)
}
