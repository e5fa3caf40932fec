// Package testbus is a session bus of a test's own, with the desktop's side of the tray and of notifications.
package testbus

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// configuration names no services, so that the bus starts none of the machine's.
const configuration = `<busconfig>
  <type>session</type>
  <listen>unix:dir=%s</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`

// Bus is a running dbus-daemon.
type Bus struct {
	t       testing.TB
	Address string
}

// Start starts a bus that ends with the test.
func Start(t testing.TB) *Bus {
	bus := &Bus{t: t}
	dir, err := os.MkdirTemp("", "bus") // t.TempDir can be too long for a socket
	bus.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	file := filepath.Join(dir, "bus.conf")
	bus.must(os.WriteFile(file, fmt.Appendf(nil, configuration, dir), 0o600))

	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", file)
	output, err := daemon.StdoutPipe()
	bus.must(err)
	if err := daemon.Start(); err != nil {
		t.Fatalf("dbus-daemon did not start (%v); `make test` says how to install it", err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	address, err := bufio.NewReader(output).ReadString('\n')
	bus.must(err)
	bus.Address = strings.TrimSpace(address)
	return bus
}

func (b *Bus) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *Bus) connect() *dbus.Conn {
	conn, err := dbus.Connect(b.Address)
	b.must(err)
	b.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (b *Bus) own(conn *dbus.Conn, name string) {
	_, err := conn.RequestName(name, 0)
	b.must(err)
}
