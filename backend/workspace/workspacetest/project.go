// Package workspacetest makes real projects for tests.
package workspacetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/workspace"
)

// Project is a workspace in a scratch folder named "project". Its helpers take
// paths from its root, and "../" leads to scratch space outside it.
type Project struct {
	*workspace.Workspace
	t testing.TB
}

// New makes a project with the given files. A name that ends in "/" is a folder.
func New(t testing.TB, files map[string]string) Project {
	t.Helper()
	root := filepath.Join(t.TempDir(), "project")
	p := Project{t: t}
	p.Must(os.Mkdir(root, 0o777))
	var err error
	p.Workspace, err = workspace.Open(root)
	p.Must(err)
	for name, content := range files {
		p.Write(name, content)
	}
	return p
}

// Must ends the test on an error.
func (p Project) Must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Abs returns the absolute path of name.
func (p Project) Abs(name string) string { return filepath.Join(p.Root(), name) }

// Write makes a file or a folder, as another program would.
func (p Project) Write(name, content string) {
	p.t.Helper()
	if strings.HasSuffix(name, "/") {
		p.Must(os.MkdirAll(p.Abs(name), 0o777))
		return
	}
	p.Must(os.MkdirAll(filepath.Dir(p.Abs(name)), 0o777))
	p.Must(os.WriteFile(p.Abs(name), []byte(content), 0o666))
}

// Link makes name a symbolic link to target.
func (p Project) Link(name, target string) {
	p.t.Helper()
	p.Must(os.Symlink(target, p.Abs(name)))
}

// Expect fails the test unless the file holds exactly want.
func (p Project) Expect(name, want string) {
	p.t.Helper()
	if got, err := os.ReadFile(p.Abs(name)); err != nil || string(got) != want {
		p.t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

// ExpectError fails the test unless err says want.
func (p Project) ExpectError(err error, want string) {
	p.t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		p.t.Errorf("got the error %v, want one with %q", err, want)
	}
}
