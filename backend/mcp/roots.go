package mcp

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type root = sdk.Root //nolint:staticcheck // The newest protocol deprecates roots, but servers in use rely on them.

// roots are the project, unless the command ends with folders. The filesystem server would drop those in favour of the roots.
func (s *server) roots() (roots []*root) {
	for _, folder := range slices.Backward(s.config.Args) {
		if home, err := os.UserHomeDir(); err == nil && (folder == "~" || strings.HasPrefix(folder, "~/")) {
			folder = filepath.Join(home, folder[1:])
		}
		absolute := filepath.IsAbs(folder)
		if !absolute {
			folder = filepath.Join(s.config.Dir, folder)
		}
		if info, err := os.Stat(folder); err != nil && absolute {
			continue // such as a drive that is not there just now
		} else if err != nil || !info.IsDir() {
			break
		}
		roots = append(roots, rootOf(folder))
	}
	if roots == nil {
		roots = append(roots, rootOf(s.manager.options.Root))
	}
	return roots
}

func rootOf(folder string) *root {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/")}
	return &root{Name: filepath.Base(folder), URI: address.String()}
}
