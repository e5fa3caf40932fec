// Transom-desktop is the window. Its optional arguments are the project's folder, which is empty for none, and a session's id.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"transom/app/desktop"
	"transom/app/icon"
	"transom/app/ipc"
	"transom/app/placement"
	"transom/app/service"
	"transom/backend/config"
	"transom/backend/store"
	"transom/frontend"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "transom:", err)
		desktop.ShowFailure(err)
		os.Exit(1)
	}
}

func run(args []string) error {
	home, err := config.Home(os.Getenv)
	if err != nil {
		return err
	}
	db, err := store.Open(home)
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := config.New(db, config.Options{Getenv: os.Getenv})
	if err != nil {
		return err
	}

	window := new(desktop.Window)
	app := service.New(db, settings, window, window.Push)
	defer app.Close()
	window.App = app
	if place, err := ipc.At(home, os.Getenv); err == nil {
		app.Join(place)
	} else {
		slog.Warn("This window has no tray icon, and other windows will not find it", "error", err)
	}
	if len(args) == 0 {
		recent, _ := db.RecentProjects() // the page tells of that
		args = recent[:min(len(recent), 1)]
	}
	if args = append(args, "", ""); args[0] != "" {
		err = app.LaunchOnce(args[0], args[1])
	}
	if errors.Is(err, ipc.ErrRaised) {
		return nil
	}
	if err != nil {
		return err
	}
	window.Memory = placement.Recall(db, app.Dir())

	return wails.Run(&options.App{
		Title:            app.Title(),
		Width:            window.Memory.Last().Width,
		Height:           window.Memory.Last().Height,
		MinWidth:         placement.LeastWidth,
		MinHeight:        placement.LeastHeight,
		BackgroundColour: desktop.Background(settings),
		Menu:             desktop.SystemMenu(),
		AssetServer:      &assetserver.Options{Assets: frontend.Assets()},
		Bind:             app.Services(),
		OnStartup:        window.Start,
		OnBeforeClose:    window.BeforeClose,
		DragAndDrop:      &options.DragAndDrop{EnableFileDrop: true},
		Linux:            &linux.Options{ProgramName: "transom", Icon: icon.PNG(icon.Idle), WebviewGpuPolicy: desktop.GPUPolicy()},

		EnableDefaultContextMenu: true,
	})
}
