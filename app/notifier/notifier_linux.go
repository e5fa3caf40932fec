package notifier

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"transom/app/bus"
	"transom/app/icon"
)

const (
	service = "org.freedesktop.Notifications"
	path    = "/org/freedesktop/Notifications"

	// callPatience lets the bus start a daemon first.
	callPatience  = 10 * time.Second
	closePatience = time.Second
	mostWaiting   = 64
	logoSize      = 48
)

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

type shown struct {
	id      uint32
	clicked func()
}

// Notifier's zero value is ready for use. Its work is done in order, by one goroutine that alone touches conn and shown.
type Notifier struct {
	start sync.Once
	work  chan func()
	conn  *dbus.Conn
	shown map[string]shown
}

func (n *Notifier) later(job func()) {
	n.start.Do(func() {
		n.work, n.shown = make(chan func(), mostWaiting), map[string]shown{}
		go func() {
			for job := range n.work {
				job()
			}
		}()
	})
	select {
	case n.work <- job:
	default: // the daemon is stuck, and the agent must not wait for it
	}
}

// Show returns at once.
func (n *Notifier) Show(note Note) {
	n.later(func() {
		if err := n.show(note); err != nil {
			slog.Warn("A notification could not be shown", "error", err)
		}
	})
}

// Withdraw takes back a topic's notification, which is out of date.
func (n *Notifier) Withdraw(topic string) { n.later(func() { n.withdraw(topic) }) }

// Close takes back all notifications, since a click would lead nowhere.
func (n *Notifier) Close() {
	done := make(chan struct{})
	n.later(func() {
		defer close(done)
		for topic := range n.shown {
			n.withdraw(topic)
		}
	})
	select {
	case <-done:
	case <-time.After(closePatience):
	}
}

// ShowLast waits until a notification is shown, for a process that is about to end.
func ShowLast(note Note) {
	n, done := new(Notifier), make(chan error)
	n.later(func() { done <- n.show(note) })
	<-done // the caller has told the terminal too
}

func (n *Notifier) show(note Note) error {
	if err := n.connect(); err != nil {
		return err
	}
	var abilities, actions []string
	if err := n.call("GetCapabilities").Store(&abilities); err != nil {
		return err
	}
	if slices.Contains(abilities, "body-markup") {
		note.Body = markup.Replace(note.Body)
	}
	if note.Clicked != nil && slices.Contains(abilities, "actions") {
		actions = []string{"default", note.Action}
	}
	var id uint32
	err := n.call("Notify", "Transom", n.shown[note.Topic].id, "", note.Title, note.Body, actions, logoHint(), int32(-1)).Store(&id)
	if err == nil {
		n.shown[note.Topic] = shown{id, note.Clicked}
	}
	return err
}

func (n *Notifier) withdraw(topic string) {
	if old, ok := n.shown[topic]; ok {
		delete(n.shown, topic)
		n.call("CloseNotification", old.id)
	}
}

func (n *Notifier) call(method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(context.Background(), callPatience)
	defer cancel()
	return n.conn.Object(service, path).CallWithContext(ctx, service+"."+method, 0, args...)
}

func (n *Notifier) connect() error {
	if n.conn != nil && n.conn.Connected() {
		return nil
	}
	conn, err := bus.Connect()
	if err != nil {
		return err
	}
	n.conn = conn
	signals := make(chan *dbus.Signal, mostWaiting)
	conn.Signal(signals)
	go func() {
		for signal := range signals {
			n.later(func() { n.hear(signal) })
		}
	}()
	if err := conn.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, service)); err != nil {
		return err
	}
	return conn.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service))
}

func (n *Notifier) hear(signal *dbus.Signal) {
	if len(signal.Body) < 2 {
		return
	}
	// The next daemon counts from one again, and its ids may be those of other programs.
	daemonEnded := signal.Name == "org.freedesktop.DBus.NameOwnerChanged" && signal.Body[1] != ""
	for topic, each := range n.shown {
		switch ours := signal.Body[0] == each.id; {
		case daemonEnded, ours && signal.Name == service+".NotificationClosed":
			delete(n.shown, topic)
		case ours && signal.Name == service+".ActionInvoked" && each.clicked != nil:
			go each.clicked()
		}
	}
}

func logoHint() map[string]dbus.Variant {
	type image struct {
		Width, Height, Stride int32
		HasAlpha              bool
		Bits, Channels        int32
		Pixels                []byte
	}
	return map[string]dbus.Variant{"image-data": dbus.MakeVariant(image{logoSize, logoSize, 4 * logoSize, true, 8, 4, icon.Logo(logoSize).Pix})}
}
