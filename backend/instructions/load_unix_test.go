//go:build unix

package instructions

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeOrAFolderIsSkipped(t *testing.T) {
	options := tree(t, files{"repo/CLAUDE.md/x": "", "repo/TRANSOM.md": "-> TRANSOM.md"})
	if err := syscall.Mkfifo(filepath.Join(options.Root, "AGENTS.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantNotes(t, Load(options).Notes, "a named pipe", "a folder", "a loop")
}
