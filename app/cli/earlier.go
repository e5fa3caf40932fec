package cli

import (
	"cmp"
	"errors"
	"fmt"

	"transom/backend/engine"
	"transom/backend/store"
	"transom/backend/undo"
	"transom/backend/workspace"
)

// earlier are the flags that choose a session to go on with.
type earlier struct {
	Resume   *string `xor:"session" placeholder:"ID" help:"Go on with a session."`
	Fork     *string `xor:"session" placeholder:"ID" help:"Go on in a copy of a session."`
	Continue bool    `xor:"session" help:"Go on with the project's latest session."`
	Step     *int    `placeholder:"N" help:"With --fork, copy only up to the end of step N. Files stay as they are."`
}

func (f earlier) given() bool { return f.Resume != nil || f.Fork != nil || f.Continue }

// origin returns the session that the flags name, or else a new one. Dir may be empty for the current folder.
func (f earlier) origin(db *store.Store, dir string) (store.SessionInfo, error) {
	switch {
	case f.Step != nil && (f.Fork == nil || *f.Step < 1):
		return store.SessionInfo{}, usage(errors.New("--step goes with --fork, and counts from 1: --fork ID --step 3"))
	case !f.given():
		return store.SessionInfo{ID: store.NewSessionID(), Dir: "."}, nil
	case !f.Continue:
		return db.FindSession(*cmp.Or(f.Resume, f.Fork))
	}
	folder, err := workspace.Open(cmp.Or(dir, "."))
	if err != nil {
		return store.SessionInfo{}, err
	}
	sessions, err := db.Sessions(folder.Root())
	if err == nil && len(sessions) == 0 {
		err = fmt.Errorf("%s has no session to continue. Leave out --continue to start one.", folder.Root())
	}
	if err != nil {
		return store.SessionInfo{}, err
	}
	return sessions[0], nil
}

// session returns the id of the session to go on with, which for --fork it makes.
func (f earlier) session(project *engine.Engine, origin store.SessionInfo) (string, error) {
	if f.Fork == nil {
		return origin.ID, nil
	}
	id, err := project.ForkAt(origin, *cmp.Or(f.Step, new(0)))
	return id, asUsage(err)
}

// forWindow returns the folder and the session that a window is to show.
func (f earlier) forWindow(db *store.Store, dir string) (root, id string, err error) {
	origin, err := f.origin(db, dir)
	if err != nil {
		return "", "", err
	}
	err = inProject(db, cmp.Or(dir, origin.Dir), func(p project) error {
		if root = p.folder.Root(); f.Fork == nil && root != origin.Dir {
			return fmt.Errorf("Session %s belongs to %s. Leave out the folder, or bring a copy here with --fork.", origin.ID, origin.Dir)
		}
		if err := db.CheckOpen(origin.ID, true); err != nil {
			return err
		}
		if id, err = f.session(p.Engine, origin); err != nil {
			return err
		}
		return db.TouchSession(id)
	})
	return root, id, err
}

func asUsage(err error) error {
	if _, misused := errors.AsType[undo.BadRequest](err); misused {
		return usage(err)
	}
	return err
}
