package bus

import "github.com/godbus/dbus/v5"

// Connect opens a connection of the caller's own. Unlike dbus.SessionBus, it never starts a bus where there is none.
func Connect() (*dbus.Conn, error) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// ServesTray reports whether a tray is possible at all, which on Linux takes a session bus.
func ServesTray() bool {
	conn, err := Connect()
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
