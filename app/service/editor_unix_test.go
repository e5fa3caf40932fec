//go:build unix

package service

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAPipeIsNeverWaitedOn(t *testing.T) {
	editor, root := editorOn(t, map[string]string{"a.txt": "text"})
	if err := syscall.Mkfifo(filepath.Join(root, ".editorconfig"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, opening := editor.Open(".editorconfig", "", false)
	_, paging := editor.Page(".editorconfig", 0)
	_, drawing := editor.Image(".editorconfig", true)
	for _, err := range []error{opening, paging, drawing} {
		if err == nil || !strings.Contains(err.Error(), "a named pipe") {
			t.Errorf("got %v", err)
		}
	}
	if opened, err := editor.Open("a.txt", "", false); err != nil || !strings.Contains(opened.Style.Problem, "a named pipe") {
		t.Errorf("got %+v, %v", opened, err)
	}
}
