package sandbox_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/sandbox"
)

func TestTheNetworkFollowsThePolicy(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		call := `"$SELF" dial tcp ` + serve(t, "tcp", "127.0.0.1:0")
		b.prints(call, "hello")
		b.Network = false
		if b.Mechanism == sandbox.Landlock {
			b.blocked(call)
			return
		}
		b.prints(`"$SELF" serve-and-dial`, "hello")
		b.fails(call)
	})
}

func TestServiceSocketsAreOutOfReach(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		if b.Mechanism == sandbox.Landlock && sandbox.LandlockLacksSockets() {
			t.Skip("this kernel's Landlock does not cover sockets")
		}
		dir, err := os.MkdirTemp("/tmp", "") // a socket's path must be short
		must(t, err)
		t.Cleanup(func() { os.RemoveAll(dir) })
		must(t, os.Mkdir(filepath.Join(dir, "run"), 0o700))
		call := func(name string) string { return `"$SELF" dial unix ` + serve(t, "unix", filepath.Join(dir, name)) }
		t.Setenv("XDG_RUNTIME_DIR", dir+"/run")
		t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+dir+"/the%20bus,guid=1")
		t.Setenv("DOCKER_HOST", "unix://"+dir+"/engine")
		t.Setenv("SSH_AUTH_SOCK", dir+"/run/agent")
		serve(t, "unix", dir+"/the bus")
		for _, line := range []string{call("run/bus"), call("engine"), `"$SELF" dial unix '` + dir + `/the bus'`} {
			b.outside(line)
			b.fails(line)
		}
		b.prints(call("run/agent"), "hello")
		b.prints(call("database"), "hello")
	})
}

func TestABusWithoutAFileIsOutOfReach(t *testing.T) {
	if sandbox.LandlockLacksScopes() {
		t.Skip("needs Landlock's scopes")
	}
	each(t, func(t *testing.T, b *box) {
		name := rand.Text()
		t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:abstract="+name)
		call := `"$SELF" dial unix ` + serve(t, "unix", "@"+name)
		b.outside(call)
		b.fails(call)
		b.works(`mkdir a b; touch a/c; ln a/c b/c`)
	})
}

func TestTransomsProcessIsOutOfReach(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		look := fmt.Sprintf(`cat /proc/%d/environ`, os.Getpid())
		if !strings.Contains(b.outside(look), "PATH=") {
			t.Fatal("the environment can't be read from outside either")
		}
		b.fails(look, fmt.Sprintf(`cat "/proc/%d/root$DATA/secrets.json"`, os.Getpid()))
	})
}
