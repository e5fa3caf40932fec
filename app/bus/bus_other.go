//go:build !linux

package bus

// ServesTray reports whether a tray is possible at all. These systems need no bus for it.
func ServesTray() bool { return true }
