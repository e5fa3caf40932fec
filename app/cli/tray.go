package cli

import (
	"os"

	"transom/app/ipc"
	"transom/app/tray"
	"transom/backend/config"
)

// trayCommand is started by the first window.
type trayCommand struct{}

func (trayCommand) Run() error {
	home, err := config.Home(os.Getenv)
	if err != nil {
		return err
	}
	place, err := ipc.At(home, os.Getenv)
	if err != nil {
		return err
	}
	return tray.Run(place, os.Stdout)
}
