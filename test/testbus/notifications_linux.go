package testbus

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	notifications     = "org.freedesktop.Notifications"
	notificationsPath = "/org/freedesktop/Notifications"
)

// Notifications is a notification server.
type Notifications struct {
	bus  *Bus
	conn *dbus.Conn

	mu     sync.Mutex
	lastID uint32
	shown  map[uint32]note
}

type note struct {
	text    string
	actions []string
}

// ServeNotifications starts a server with the given capabilities, such as "actions" and "body-markup".
func (b *Bus) ServeNotifications(capabilities ...string) *Notifications {
	n := &Notifications{bus: b, conn: b.connect(), shown: map[uint32]note{}}
	b.must(n.conn.ExportMethodTable(map[string]any{
		"GetCapabilities":   func() ([]string, *dbus.Error) { return capabilities, nil },
		"Notify":            n.notify,
		"CloseNotification": n.withdraw,
	}, notificationsPath, notifications))
	b.own(n.conn, notifications)
	return n
}

func (n *Notifications) notify(_ string, id uint32, _, title, body string, actions []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if id == 0 {
		n.lastID++
		id = n.lastID
	}
	n.shown[id] = note{title + " | " + body, actions}
	return id, nil
}

func (n *Notifications) withdraw(id uint32) *dbus.Error {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.shown, id)
	return nil
}

// Shown returns a line of "title | body" for each notification on screen, oldest first.
func (n *Notifications) Shown() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	var lines []string
	for _, id := range slices.Sorted(maps.Keys(n.shown)) {
		lines = append(lines, n.shown[id].text)
	}
	return strings.Join(lines, "\n")
}

// Click clicks the notification that has a text in it.
func (n *Notifications) Click(text string) {
	n.bus.t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, each := range n.shown {
		if strings.Contains(each.text, text) && slices.Contains(each.actions, "default") {
			delete(n.shown, id)
			n.bus.must(n.conn.Emit(notificationsPath, notifications+".ActionInvoked", id, "default"))
			n.bus.must(n.conn.Emit(notificationsPath, notifications+".NotificationClosed", id, uint32(2)))
			return
		}
	}
	n.bus.t.Fatalf("no notification with %q takes a click", text)
}

// Stop ends the server.
func (n *Notifications) Stop() {
	_, err := n.conn.ReleaseName(notifications)
	n.bus.must(err)
}
