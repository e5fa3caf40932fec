package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"transom/backend/engine"
	"transom/backend/store"
	"transom/backend/workspace"
)

const untilDone = time.Duration(math.MaxInt64)

type sessionsCommand struct {
	Dir  string `default:"." help:"The project's folder."`
	JSON bool   `help:"Print a JSON array."`

	List    sessionsList    `cmd:"" default:"1" help:"List a project's sessions, newest first; the word list may be left out."`
	Search  sessionsSearch  `cmd:"" help:"Find sessions by their titles and text."`
	Rename  sessionsRename  `cmd:"" help:"Give a session a title."`
	Pin     sessionsPin     `cmd:"" help:"Keep sessions from expiring."`
	Unpin   sessionsUnpin   `cmd:"" help:"Let sessions expire again."`
	Delete  sessionsDelete  `cmd:"" help:"Move sessions to the trash."`
	Restore sessionsRestore `cmd:"" help:"Take sessions out of the trash."`
	Trash   sessionsTrash   `cmd:"" help:"List a project's trash."`
	Purge   sessionsPurge   `cmd:"" help:"Delete sessions of the trash for good, and free their space."`
}

// list prints what read finds in the project, once the sessions that are due have expired.
func (c *sessionsCommand) list(read func(db *store.Store, dir string) ([]store.SessionInfo, error), ifEmpty string) error {
	folder, err := workspace.Open(c.Dir)
	if err != nil {
		return err
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	_ = inProject(db, c.Dir, func(p project) error { p.tidy(context.Background(), ""); return nil }) // a list needs no valid settings
	sessions, err := read(db, folder.Root())
	if err != nil {
		return err
	}
	if len(sessions) == 0 && !c.JSON {
		fmt.Fprintln(os.Stderr, oneLine(folder.Root()), ifEmpty)
	}
	return show(c.JSON, sessions, func(text *page) { text.sessions(sessions) })
}

type (
	sessionsList  struct{}
	sessionsTrash struct{}
)

func (sessionsList) Run(c *sessionsCommand) error {
	return c.list((*store.Store).Sessions, "has no sessions yet. `transom run` starts one.")
}

func (sessionsTrash) Run(c *sessionsCommand) error {
	return c.list((*store.Store).Trash, "has nothing in its trash.")
}

type sessionsSearch struct {
	Words []string `arg:"" help:"Words, or their beginnings, that are all in one message, result or title."`
}

func (s sessionsSearch) Run(c *sessionsCommand) error {
	query := strings.TrimSpace(strings.Join(s.Words, " "))
	if query == "" {
		return usage(errors.New("The search is empty. Write it as: transom sessions search cart total"))
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	return inProject(db, c.Dir, func(p project) error {
		search, err := p.SearchSessions(context.Background(), query, untilDone)
		switch {
		case err != nil:
			return err
		case search.More:
			fmt.Fprintf(os.Stderr, "These are the first %d. Add words to narrow the search.\n", len(search.Hits))
		case len(search.Hits) == 0 && !c.JSON:
			fmt.Fprintln(os.Stderr, "No session of", oneLine(p.folder.Root()), "matches. Try other words, or the start of one.")
		}
		return show(c.JSON, search.Hits, func(text *page) { text.hits(search) })
	})
}

func (p *page) sessions(all []store.SessionInfo) {
	for _, session := range all {
		p.session(session)
	}
}

func (p *page) session(session store.SessionInfo) {
	note := mark(session.Worktree != "", "in a worktree")
	if session.Purges != nil {
		note = "  (until " + session.Purges.Local().Format(time.DateOnly) + ")"
	}
	p.line("%s  %s  %s%s", session.ID, session.Updated.Local().Format("2006-01-02 15:04"), oneLine(session.Title), note)
}

func (p *page) hits(search engine.SessionSearch) {
	for _, hit := range search.Hits {
		p.session(hit.SessionInfo)
		var snippet strings.Builder
		for _, part := range hit.Snippet {
			snippet.WriteString(part.Text)
		}
		p.line("    %s", cmp.Or(oneLine(snippet.String()), "(the title matches)"))
	}
}
