//go:build unix

package sandbox_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/sandbox"
	"transom/backend/sandbox/sandboxtest"
)

// TestMain lets the test program stand in for a client, as `$SELF dial NETWORK ADDRESS`, and for a test that serves itself.
func TestMain(m *testing.M) {
	var err error
	switch {
	case len(os.Args) == 4 && os.Args[1] == "dial":
		err = dial(os.Args[2], os.Args[3])
	case len(os.Args) == 2 && os.Args[1] == "serve-and-dial":
		var listener net.Listener
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err == nil {
			go greet(listener)
			err = dial("tcp", listener.Addr().String())
		}
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func dial(network, address string) error {
	connection, err := net.Dial(network, address)
	if err == nil {
		_, err = io.Copy(os.Stdout, connection)
	}
	return err
}

func greet(listener net.Listener) {
	for {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		fmt.Fprint(connection, "hello")
		connection.Close()
	}
}

func serve(t *testing.T, network, address string) string {
	t.Helper()
	listener, err := net.Listen(network, address)
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go greet(listener)
	return listener.Addr().String()
}

// box is a user's home folder, with a project and Transom's data in it. None of it is temporary.
type box struct {
	sandbox.Policy
	t    *testing.T
	user string
}

func newBox(t *testing.T, mechanism string) *box {
	t.Helper()
	user := sandboxtest.Outside(t)
	b := &box{t: t, user: user, Policy: sandbox.Policy{Project: filepath.Join(user, `my "pro ject" 日本`), Network: true, Mechanism: mechanism}}
	b.setHome(filepath.Join(user, ".config/transom"))
	must(t, os.Mkdir(b.Project, 0o700))
	self, err := os.Executable()
	must(t, err)
	for name, value := range map[string]string{
		"HOME": user, "SELF": self, "GORACE": "atexit_sleep_ms=0", "LC_ALL": "C", "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "Test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "Test", "GIT_COMMITTER_EMAIL": "test@example.com",
		"XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": "", "CARGO_HOME": "", "GRADLE_USER_HOME": "", "MAVEN_USER_HOME": "", "GOENV": "", "GOMODCACHE": "",
	} {
		t.Setenv(name, value)
	}
	return b
}

func each(t *testing.T, test func(t *testing.T, b *box)) {
	sandboxtest.Each(t, func(t *testing.T, mechanism string) { test(t, newBox(t, mechanism)) })
}

func (b *box) setHome(home string) {
	b.Home, b.Spills = home, filepath.Join(home, "results/mine")
	b.t.Setenv("DATA", home)
	write(b.t, filepath.Join(home, "secrets.json"), "the key")
	write(b.t, filepath.Join(home, "results/other/a.txt"), "another project's")
	write(b.t, filepath.Join(b.Spills, "a.txt"), "spilled")
	write(b.t, filepath.Join(home, "skills/a/run.sh"), "echo skilled")
}

func (b *box) run(policy *sandbox.Policy, line string) (string, error) {
	b.t.Helper()
	argv, err := policy.Wrap([]string{"sh", "-ec", line})
	must(b.t, err)
	cmd := exec.CommandContext(b.t.Context(), argv[0], argv[1:]...)
	cmd.Dir = b.Project
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func (b *box) succeed(policy *sandbox.Policy, line string) string {
	b.t.Helper()
	output, err := b.run(policy, line)
	if err != nil {
		b.t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return output
}

func (b *box) outside(line string) string { b.t.Helper(); return b.succeed(nil, line) }
func (b *box) works(line string) string   { b.t.Helper(); return b.succeed(&b.Policy, line) }

func (b *box) prints(line, want string) {
	b.t.Helper()
	if got := b.works(line); got != want {
		b.t.Errorf("%s: got %q, want %q", line, got, want)
	}
}

func (b *box) fails(lines ...string) (output string) {
	b.t.Helper()
	for _, line := range lines {
		var err error
		if output, err = b.run(&b.Policy, line); err == nil {
			b.t.Errorf("%s: worked, and printed %q", line, output)
		}
	}
	return output
}

// blocked wants each line to fail, in words that point to the sandbox.
func (b *box) blocked(lines ...string) {
	b.t.Helper()
	for _, line := range lines {
		if output := b.fails(line); !b.Blocked(output, b.Project) {
			b.t.Errorf("%s: %q was not put down to the sandbox", line, output)
		}
	}
}

func (b *box) skipLandlock(reason string) {
	if b.Mechanism == sandbox.Landlock {
		b.t.Skip("Landlock " + reason)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o700))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
