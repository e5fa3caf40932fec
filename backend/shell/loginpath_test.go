//go:build unix

package shell

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useLoginShell installs a shell that runs profile and then its -c argument.
func useLoginShell(t *testing.T, profile string) {
	path := filepath.Join(t.TempDir(), "login shell")
	writeScript(t, path, profile+"\n"+`while [ "$1" != -c ]; do shift; done; eval "$2"; echo goodbye`)
	t.Setenv("SHELL", path)
	t.Setenv("PATH", "/venv/bin:/usr/bin:/bin")
}

func TestLoginPathIsMerged(t *testing.T) {
	const export = "PATH='/my tools:.:/usr/bin:/bin:/usr/bin'"
	for name, profile := range map[string]string{
		"noisy":                     `printf '\033[32mWelcome\nPATH=/wrong \377'; echo oops >&2; read -r answer; ` + export,
		"leaves a child":            "sleep 600 & " + export,
		"replaced when interactive": `[ "$1" = -i ] && exec false; ` + export,
	} {
		t.Run(name, func(t *testing.T) {
			useLoginShell(t, profile)
			AdoptLoginPath(t.Context())
			if got := run(t, `echo "$PATH"`).Plain; got != "/venv/bin:/my tools:/usr/bin:/bin\n" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestLoginPathComesFromTheRealProfile(t *testing.T) {
	home := t.TempDir()
	writeScript(t, filepath.Join(home, ".profile"), `echo hello; PATH="/from/profile:$PATH"; export MY_TOKEN='a=b
c'`)
	t.Setenv("HOME", home)
	t.Setenv("SHELL", findInterpreter().path)
	t.Setenv("PATH", "/usr/bin:/bin")
	if AdoptLoginPath(t.Context()); !strings.Contains(os.Getenv("PATH"), "/from/profile:") {
		t.Errorf("got %q", os.Getenv("PATH"))
	}
	if got := LoginVariable("MY_TOKEN"); got != "a=b\nc" || os.Getenv("MY_TOKEN") != "" {
		t.Errorf("got %q, or it was inherited", got)
	}
}

// adoptUntilBlocked returns once the login shell runs a profile that goes on with rest.
func adoptUntilBlocked(t *testing.T, ctx context.Context, rest string) (returned <-chan struct{}) {
	started := newFIFO(t)
	useLoginShell(t, ": >'"+started+"'; "+rest)
	returned = inBackground(func() { AdoptLoginPath(ctx) })
	if _, err := os.ReadFile(started); err != nil {
		t.Fatal(err)
	}
	return returned
}

func TestCommandWaitsForTheLoginPath(t *testing.T) {
	release := newFIFO(t)
	adoptUntilBlocked(t, t.Context(), "cat '"+release+"'; PATH=/late:$PATH")
	go func() { _ = os.WriteFile(release, nil, 0) }()
	if got := run(t, `echo "$PATH"`).Plain; !strings.Contains(got, "/late:") {
		t.Errorf("got %q", got)
	}
}

func TestHangingLoginShellLeavesThePathAlone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	returned := adoptUntilBlocked(t, ctx, "trap '' TERM; sleep 600")
	cancel()
	<-returned
	if got := os.Getenv("PATH"); got != "/venv/bin:/usr/bin:/bin" {
		t.Errorf("got %q", got)
	}
}
