//go:build unix

package lsp_test

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"transom/backend/lsp"
	"transom/backend/lsp/lsptest"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

// watchedGopls is the real one, behind a script that notes its process id.
func watchedGopls(t *testing.T) (r *rig, pid func() int) {
	t.Helper()
	lsptest.Gopls(t)
	project := workspacetest.New(t, map[string]string{"go.mod": lsptest.Module, "cart.go": cart, "gopls": "#!/bin/sh\necho $$ > pid\nexec gopls\n"})
	project.Must(os.Chmod(project.Abs("gopls"), 0o700))
	return newRig(t, project, ".go = ./gopls"), func() int {
		text, err := os.ReadFile(project.Abs("pid"))
		project.Must(err)
		id, err := strconv.Atoi(strings.TrimSpace(string(text)))
		project.Must(err)
		return id
	}
}

func TestAServerRunsOnlyWhileTrustedAndComesBackFromACrash(t *testing.T) {
	r, pid := watchedGopls(t)
	r.trusted.Store(false)
	r.Edit(r.file("cart.go"), new(cart+"var _ = typo\n"))
	r.until("untrusted 0")
	_, err := r.Outline(t.Context(), r.file("cart.go"))
	fails(t, err, "only in a trusted folder")
	_, err = os.Stat(r.project.Abs("pid"))
	equal(t, errors.Is(err, os.ErrNotExist), true)

	r.trusted.Store(true)
	r.Reconfigure()
	r.until("running 0, cart.go:5:9")
	check := r.BeginCheck(t.Context(), []workspace.Path{r.file("more.go")}, ample)
	r.project.Must(syscall.Kill(pid(), syscall.SIGKILL))
	r.until("running 1, cart.go:5:9")
	equal(t, len(check.End(t.Context())), 0)

	r.trusted.Store(false)
	r.Reconfigure()
	r.until("untrusted 0")
}

func TestAFrozenServerHoldsUpNoWriteAndDoesNotOutliveTheProject(t *testing.T) {
	r, pid := watchedGopls(t)
	equal(t, r.write("cart.go", cart+"\n", ample), "")
	r.project.Must(syscall.Kill(pid(), syscall.SIGSTOP))
	// More than a pipe holds.
	equal(t, r.write("cart.go", cart+strings.Repeat("// filler\n", 150_000), time.Millisecond), "")
	// From now on it is not waited for at all.
	equal(t, r.write("cart.go", cart+"var _ = typo\n", time.Hour), "")
	r.project.Must(syscall.Kill(pid(), syscall.SIGCONT))
	r.until("running 0, cart.go:5:9")

	r.project.Must(syscall.Kill(pid(), syscall.SIGSTOP))
	r.Close()
	for giveUp := time.Now().Add(ample); alive(pid()); time.Sleep(time.Millisecond) {
		equal(t, time.Now().Before(giveUp), true)
	}
}

// alive does not count a process that has ended and that init has yet to collect.
func alive(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestServersThatAreMissingOrBrokenSayWhy(t *testing.T) {
	r := newRig(t, workspacetest.New(t, nil), ".a = no-such-server", `.b = sh -c 'echo "error: no toolchain" >&2; echo nonsense'`)
	for _, name := range []string{"x.a", "x.b", "x.c"} {
		equal(t, r.write(name, "text", time.Hour), "")
	}
	equal(t, r.until("missing 0, failed 1").Servers[1].Detail, "error: no toolchain")
	for name, want := range map[string]string{"x.a": "no-such-server is not installed", "x.b": "sh has stopped", "x.c": "No language server is set up for x.c"} {
		_, err := r.Hover(t.Context(), r.file(name), lsp.CodePosition{})
		fails(t, err, want)
	}
}
