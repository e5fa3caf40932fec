//go:build !linux

package notifier

import (
	"log/slog"

	"github.com/gen2brain/beeep"

	"transom/app/icon"
)

func init() { beeep.AppName = "Transom" }

// Notifier's zero value is ready for use. These systems tell nothing of a click to a program that is not installed as an app.
type Notifier struct{}

// Show returns at once.
func (*Notifier) Show(note Note) { go ShowLast(note) }

// Withdraw does nothing: a notification can't be taken back here.
func (*Notifier) Withdraw(string) {}

// Close does nothing.
func (*Notifier) Close() {}

// ShowLast waits until a notification is shown, for a process that is about to end.
func ShowLast(note Note) {
	if err := beeep.Notify(note.Title, note.Body, icon.PNG(icon.Idle)); err != nil {
		slog.Warn("A notification could not be shown", "error", err)
	}
}
