// Transom-desktop is the window. Its optional arguments are the project's folder and a session's id.
package main

import (
	"fmt"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"transom/app/desktop"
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
	if len(args) > 0 {
		app.Launch(args[0])
	} else if recent, err := db.RecentProjects(); err == nil && len(recent) > 0 {
		app.Launch(recent[0])
	}

	if len(args) > 1 {
		app.Request(args[1])
	}

	return wails.Run(&options.App{
		Title:            app.Title(),
		Width:            1360,
		Height:           860,
		MinWidth:         1024,
		MinHeight:        640,
		BackgroundColour: desktop.Background(settings),
		Menu:             desktop.SystemMenu(),
		AssetServer:      &assetserver.Options{Assets: frontend.Assets()},
		Bind:             app.Services(),
		OnStartup:        window.Start,
		OnBeforeClose:    window.BeforeClose(app.HoldClose),
		Linux:            &linux.Options{ProgramName: "transom", WebviewGpuPolicy: linux.WebviewGpuPolicyOnDemand},

		EnableDefaultContextMenu: true,
	})
}
