package desktop

import (
	"log/slog"
	"runtime"
	"strings"

	"github.com/gen2brain/beeep"
)

func init() { beeep.AppName = "Transom" }

// Notify shows a desktop notification, without waiting for the service that shows it.
func (w *Window) Notify(title, body string) { go notify(title, body) }

// ShowFailure says why there is no window, to a user who started Transom from a launcher.
func ShowFailure(err error) { notify("Transom can't start", err.Error()) }

func notify(title, body string) {
	if runtime.GOOS == "linux" {
		// Notification daemons read the body as markup.
		body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
	}
	if err := beeep.Notify(title, body, ""); err != nil {
		slog.Warn("A notification could not be shown", "error", err)
	}
}
