package workspace

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// Within reports whether abs is dir or lies below it. Both are clean, and nothing is within "".
func Within(dir, abs string) bool {
	rest, found := strings.CutPrefix(abs, dir)
	return found && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// IsMissing reports whether an error says that nothing is at a path, also because a file stands in the place of its folder.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
