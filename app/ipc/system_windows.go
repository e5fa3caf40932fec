package ipc

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

func shortFolder() string { return filepath.Join(os.TempDir(), "transom") }

// isPrivate leaves it to the access list that a folder inherits from the user's profile.
func isPrivate(fs.FileInfo) bool { return true }

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}
