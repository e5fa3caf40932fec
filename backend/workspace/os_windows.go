package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

const openFlags = os.O_RDONLY

// canonical restores letter case and expands short names, such as GIT~1 for .git.
func canonical(abs string) string {
	if long, err := filepath.EvalSymlinks(abs); err == nil {
		return long
	}
	return abs
}

// mayWrite has nothing to add to the mode, which holds the read-only attribute.
func mayWrite(string) bool { return true }

// keepOwner has nothing to do, since a new file inherits its folder's access list.
func keepOwner(*os.File, fs.FileInfo) {}
