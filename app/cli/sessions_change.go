package cli

import (
	"errors"
	"slices"
	"strings"

	"transom/backend/engine"
	"transom/backend/store"
	"transom/backend/workspace"
)

// change does something to sessions of any project, and prints them as they then are. If one is unknown, it changes none.
func (c *sessionsCommand) change(names []string, done string, do func(db *store.Store, id string) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	sessions, err := findAll(db, names)
	if err != nil {
		return err
	}
	changed := []store.SessionInfo{}
	for _, session := range sessions {
		failure := do(db, session.ID)
		if failure == nil {
			session, failure = db.FindSession(session.ID)
			changed = append(changed, session)
		}
		err = errors.Join(err, failure)
	}
	return errors.Join(err, c.report(done, changed))
}

func (c *sessionsCommand) report(done string, sessions []store.SessionInfo) error {
	return show(c.JSON, sessions, func(text *page) {
		for _, session := range sessions {
			text.WriteString(done + ": ")
			text.session(session)
		}
	})
}

func findAll(db *store.Store, names []string) (sessions []store.SessionInfo, err error) {
	for _, name := range names {
		session, err := db.FindSession(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(sessions, func(found store.SessionInfo) bool { return found.ID == session.ID }) {
			sessions = append(sessions, session)
		}
	}
	return sessions, nil
}

type someSessions struct {
	Sessions []string `arg:"" help:"Each one's id, or its beginning."`
}

type (
	sessionsPin     someSessions
	sessionsUnpin   someSessions
	sessionsDelete  someSessions
	sessionsRestore someSessions
)

func (s sessionsPin) Run(c *sessionsCommand) error {
	return c.change(s.Sessions, "Pinned", func(db *store.Store, id string) error { return db.PinSession(id, true) })
}

func (s sessionsUnpin) Run(c *sessionsCommand) error {
	return c.change(s.Sessions, "Unpinned", func(db *store.Store, id string) error { return db.PinSession(id, false) })
}

func (s sessionsDelete) Run(c *sessionsCommand) error {
	return c.change(s.Sessions, "In the trash", (*store.Store).TrashSession)
}

func (s sessionsRestore) Run(c *sessionsCommand) error {
	return c.change(s.Sessions, "Restored", (*store.Store).RestoreSession)
}

type sessionsRename struct {
	Session string   `arg:"" help:"The session's id, or its beginning."`
	Title   []string `arg:"" help:"The new title."`
}

func (s sessionsRename) Run(c *sessionsCommand) error {
	return c.change([]string{s.Session}, "Renamed", func(db *store.Store, id string) error {
		_, _ = overrides{}.config(db) // it learns the keys, which no title may hold
		title, err := engine.OwnTitle(strings.Join(s.Title, " "))
		if err != nil {
			return usage(err)
		}
		return db.RenameSession(id, title)
	})
}

type sessionsPurge struct {
	Sessions []string `arg:"" optional:"" help:"Each one's id, or its beginning."`
	All      bool     `help:"Empty the project's trash."`
}

func (s sessionsPurge) Run(c *sessionsCommand) error {
	if s.All == (len(s.Sessions) > 0) {
		return usage(errors.New("Name the sessions to delete for good, or else pass --all to empty the project's trash."))
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := overrides{}.config(db)
	if err != nil {
		return err
	}
	sessions, err := s.find(db, c.Dir)
	if err != nil {
		return err
	}
	ids := make([]string, len(sessions))
	for i := range sessions {
		ids[i], sessions[i].Purges = sessions[i].ID, nil
	}
	ctx, stop := interruptions()
	defer stop()
	if err := engine.Purge(ctx, db, settings, ids...); err != nil {
		return err
	}
	return c.report("Deleted for good", sessions)
}

func (s sessionsPurge) find(db *store.Store, dir string) ([]store.SessionInfo, error) {
	if !s.All {
		return findAll(db, s.Sessions)
	}
	folder, err := workspace.Open(dir)
	if err != nil {
		return nil, err
	}
	return db.Trash(folder.Root())
}
