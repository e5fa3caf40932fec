package cli

import (
	"context"
	"errors"
	"os"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/inspect"
	"transom/backend/store"
	"transom/backend/workspace"
)

type contextCommand struct {
	Session string `arg:"" help:"The session's id, or its beginning."`
	Step    *int   `xor:"which" placeholder:"N" help:"The step, counted from 1; by default the latest."`
	Next    bool   `xor:"which,bytes" help:"Preview the request that would be sent next."`
	Steps   bool   `xor:"which,form" help:"List all steps and compactions, with tokens, cost and cache misses."`
	Changes bool   `xor:"form" help:"Show only what differs from the step before."`
	Raw     bool   `xor:"form,bytes,json" help:"Print the request body as it was sent."`
	JSON    bool   `xor:"json" help:"Print the same as JSON."`
}

func (c contextCommand) Run() error {
	step := 0
	if c.Step != nil {
		if step = *c.Step; step < 1 {
			return usage(errors.New("Steps count from 1. Leave --step out for the latest."))
		}
	}
	return withSession(c.Session, func(db *store.Store, session store.SessionInfo) error { return c.print(db, session, step) })
}

func (c contextCommand) print(db *store.Store, session store.SessionInfo, step int) error {
	if c.Raw {
		body, err := engine.RawRequest(db, session.ID, step)
		if err == nil {
			_, err = os.Stdout.Write(body)
		}
		return err
	}
	events, err := db.Events(session.ID, 0)
	if err != nil {
		return err
	}
	overview := inspect.Survey(events)
	if c.Steps {
		return show(c.JSON, overview, func(page *page) { page.overview(overview) })
	}
	var inspection *inspect.Inspection
	if c.Next {
		inspection, err = preview(db, session)
	} else {
		inspection, err = inspect.At(events, step)
	}
	if err != nil {
		return err
	}
	return show(c.JSON, inspection, func(page *page) {
		if page.heading(inspection); c.Changes {
			page.differences(inspection)
		} else {
			page.outline(inspection, overview.Pinned)
		}
	})
}

func preview(db *store.Store, session store.SessionInfo) (*inspect.Inspection, error) {
	settings, err := overrides{}.config(db)
	if err != nil {
		return nil, err
	}
	folder, err := workspace.Open(session.Dir)
	if err != nil {
		return nil, err
	}
	project := engine.New(engine.Options{Store: db, Config: settings, Workspace: folder, UserHome: config.UserHome()})
	defer project.Close()
	return project.Of(session.ID).Preview(context.Background(), session.ID, "")
}
