package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"

	"transom/app/serve"
	"transom/app/service"
	"transom/backend/workspace"
	"transom/frontend"
)

type serveCommand struct {
	Dir       string    `help:"The project to open; without it the page asks."`
	Port      uint16    `placeholder:"N" help:"The port on 127.0.0.1; by default a free one."`
	Assets    string    `type:"existingdir" placeholder:"DIR" help:"Serve a front end built into this folder, when working on Transom itself."`
	Earlier   earlier   `embed:""`
	Overrides overrides `embed:""`
}

func (c serveCommand) Run() error {
	assets := frontend.Assets()
	if c.Assets != "" {
		assets = os.DirFS(c.Assets)
	}
	if _, err := fs.Stat(assets, "index.html"); err != nil {
		return errors.New("This build has no front end. Build it with `make build`.")
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := c.Overrides.config(db)
	if err != nil {
		return err
	}
	server, err := serve.Listen(c.Port)
	if err != nil {
		return err
	}
	app := service.New(db, settings, nil, server.Push)
	defer app.Close()
	if c.Earlier != (earlier{}) {
		var session string
		if c.Dir, session, err = c.Earlier.forWindow(db, c.Dir); err != nil {
			return err
		}
		app.Request(session)
	}
	if c.Dir != "" {
		if _, err := workspace.Open(c.Dir); err != nil {
			return err
		}
		app.Launch(c.Dir)
	}

	interrupted, stop := interruptions()
	defer stop()
	context.AfterFunc(interrupted, func() { _ = server.Close() })
	fmt.Println(server.Link())
	fmt.Fprintln(os.Stderr, "Open that link in a browser. Whoever has it can run commands as you. Ctrl+C stops the server.")
	if err := server.Serve(assets, app.Services()); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
