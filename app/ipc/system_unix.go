//go:build !windows

package ipc

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// shortFolder is not under TMPDIR, which may be long, and may differ between a terminal and a launcher.
func shortFolder() string { return fmt.Sprintf("/tmp/transom-%d", os.Getuid()) }

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
