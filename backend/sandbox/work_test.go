//go:build unix

package sandbox_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/sandbox/sandboxtest"
)

func TestOrdinaryWorkRunsInside(t *testing.T) {
	for name, c := range map[string]struct {
		needs, line string
		files       map[string]string
	}{
		"go": {"go version", "go run .", map[string]string{
			"go.mod": "module a\n", "a.go": "package main\nfunc main() { println(`built`) }",
		}},
		"make": {"make -v && cc --version", "make -s && ./a", map[string]string{
			"Makefile": "a: a.c\n", "a.c": "#include <stdio.h>\nint main(void) { puts(\"built\"); }",
		}},
		"npm": {"npm -v", "npm install --offline --no-audit --no-update-notifier -s && npm run -s --no-update-notifier show", map[string]string{
			"package.json":     `{"dependencies": {"lib": "file:lib"}, "scripts": {"show": "node -p \"require('lib')\""}}`,
			"lib/package.json": `{"name": "lib", "version": "1.0.0"}`, "lib/index.js": `module.exports = "built"`,
		}},
		"python": {"python3 -c 'import venv'", "python3 -m venv --without-pip env && env/bin/python a.py", map[string]string{
			"a.py": "import multiprocessing\nmultiprocessing.Lock()\nprint('built')",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if exec.Command("sh", "-c", c.needs).Run() != nil {
				t.Skip("needs " + c.needs)
			}
			sandboxtest.Each(t, func(t *testing.T, mechanism string) {
				// With the user's real caches, or Go would build its library again.
				b := &box{t: t}
				b.Project, b.Mechanism = sandboxtest.Outside(t), mechanism
				for path, text := range c.files {
					write(t, filepath.Join(b.Project, path), text)
				}
				if got := b.works("export GOFLAGS=-buildvcs=false GOWORK=off; " + c.line); !strings.HasSuffix(got, "built") {
					t.Errorf("got %q", got)
				}
			})
		})
	}
}
