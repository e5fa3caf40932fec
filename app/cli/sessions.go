package cli

import (
	"fmt"
	"os"

	"transom/backend/workspace"
)

type sessionsCommand struct {
	Dir  string `default:"." help:"The project's folder."`
	JSON bool   `help:"Print a JSON array."`
}

func (c sessionsCommand) Run() error {
	folder, err := workspace.Open(c.Dir)
	if err != nil {
		return err
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	sessions, err := db.Sessions(folder.Root())
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(sessions)
	case len(sessions) == 0:
		fmt.Fprintf(os.Stderr, "%s has no sessions yet. `transom run` starts one.\n", oneLine(folder.Root()))
	}
	for _, session := range sessions {
		fmt.Printf("%s  %s  %s\n", session.ID, session.Updated.Local().Format("2006-01-02 15:04"), oneLine(session.Title))
	}
	return nil
}
