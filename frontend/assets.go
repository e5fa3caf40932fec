// Package frontend holds the built page, for the window and for `transom serve`.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// Assets returns the page's files, with index.html at the root.
func Assets() fs.FS {
	assets, _ := fs.Sub(dist, "dist") // fails only for a malformed name
	return assets
}
