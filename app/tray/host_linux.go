package tray

import (
	"context"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"

	"transom/app/bus"
	"transom/app/icon"
)

const watcher = "org.kde.StatusNotifierWatcher"

// watchHost tells, now and at each change, whether a panel shows tray icons. It calls lost if the bus ends.
func watchHost(tell func(visible bool), lost func()) error {
	conn, err := bus.Connect()
	if err != nil {
		return err
	}
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	if err := conn.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcher)); err != nil {
		return err
	}
	if err := conn.AddMatchSignal(dbus.WithMatchInterface(watcher)); err != nil {
		return err
	}
	go func() {
		tell(hasHost(conn))
		for range signals {
			tell(hasHost(conn))
		}
		lost()
	}()
	return nil
}

func hasHost(conn *dbus.Conn) (registered bool) {
	call := conn.Object(watcher, "/StatusNotifierWatcher").
		Call("org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, watcher, "IsStatusNotifierHostRegistered")
	return call.Store(&registered) == nil && registered
}

// showIcon calls shown once the icon can be changed, and returns when ctx ends.
func showIcon(ctx context.Context, shown func()) {
	// The title is the id by which a panel remembers whether the user wants the icon shown.
	systray.SetTitle("Transom")
	systray.SetIcon(iconFile(icon.Idle))
	// The library's own callback comes while it is still putting the icon on the bus, when a change can get lost.
	start, _ := systray.RunWithExternalLoop(nil, nil)
	start()
	shown()
	<-ctx.Done()
}

func iconFile(state icon.State) []byte { return icon.PNG(state) }
