// Package presence is a window's side of the tray. It links no tray library, as that would clash with Wails on macOS.
//
// A window keeps one connection to the tray's process, sends a Report as a line of JSON whenever that changes, and gets Orders.
package presence

import "transom/app/phrases"

// Socket is the tray's name among the processes.
const Socket = "tray"

// Report is what a window is doing. Dir is empty if it has no project.
type Report struct {
	Dir      string
	Language phrases.Language
	Runs     []Run
}

// Run is a session in which the agent is at work.
type Run struct {
	Session, Title string
	NeedsYou       bool
}

// OrderKind says what the tray wants of a window.
type OrderKind string

// The kinds of order.
const (
	OrderStatus OrderKind = "status" // Visible says whether the system shows the icon; also sent when a window has left
	OrderShow   OrderKind = "show"   // come to the front, on Session if there is one
	OrderQuit   OrderKind = "quit"
)

// Order is a message from the tray.
type Order struct {
	Kind    OrderKind
	Session string `json:",omitempty"`
	Visible bool   `json:",omitempty"`
}
