// Package tray is the process behind the one tray icon of all windows. It lives as long as a window is connected.
package tray

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"transom/app/ipc"
	"transom/app/presence"
)

// firstWindowWait ends a tray whose window died before it could connect.
const firstWindowWait = 30 * time.Second

// Run shows the icon until the last window has gone. It writes a line to ready once windows can connect.
// It must be called on the main thread, to which systray binds the main goroutine.
func Run(place ipc.Place, ready io.Writer) error {
	listener, err := place.Listen(presence.Socket)
	if errors.Is(err, ipc.ErrTaken) {
		return nil
	}
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, end := context.WithCancel(context.Background())
	defer end()
	shown := &menu{}
	windows := &hub{draw: shown.draw, end: end}
	shown.windows = windows
	if err := watchHost(windows.setVisible, end); err != nil {
		return fmt.Errorf("There is no session bus for a tray icon: %w", err)
	}
	fmt.Fprintln(ready, "ready")
	showIcon(ctx, func() {
		go listener.Serve(windows.serve)
		time.AfterFunc(firstWindowWait, windows.endIfEmpty)
	})
	return nil
}
