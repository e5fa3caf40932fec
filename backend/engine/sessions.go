package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"transom/backend/recall"
	"transom/backend/secret"
	"transom/backend/session"
	"transom/backend/store"
)

const (
	maxOwnTitle = 200
	maxHits     = 50
)

func (e *Engine) tell(news SessionNews) {
	if e.options.News != nil {
		e.options.News(news)
	}
}

// changed tells of a change unless it failed.
func (e *Engine) changed(err error) error {
	if err == nil {
		e.tell(SessionNews{Kind: NewsChanged})
	}
	return err
}

// OwnTitle returns the user's title for a session as it is stored.
func OwnTitle(text string) (string, error) {
	title := session.OneLine(secret.Scrub(text))
	switch {
	case title == "":
		return "", errors.New("The title is empty. Give the session a few words.")
	case utf8.RuneCountInString(title) > maxOwnTitle:
		return "", fmt.Errorf("A title has at most %d characters. Shorten it.", maxOwnTitle)
	}
	return title, nil
}

// Rename gives a session the user's own title, which nothing else replaces.
func (e *Engine) Rename(id, title string) error {
	title, err := OwnTitle(title)
	if err != nil {
		return err
	}
	return e.changed(e.options.Store.RenameSession(id, title))
}

// Pin keeps a session from expiring, or lets it again.
func (e *Engine) Pin(id string, pinned bool) error {
	return e.changed(e.options.Store.PinSession(id, pinned))
}

// Delete moves a session that is not running to the trash.
func (e *Engine) Delete(id string) error {
	// The end of a run is published a moment before its lock is let go, both under this one.
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.changed(e.options.Store.TrashSession(id))
}

// Restore takes a session out of the trash.
func (e *Engine) Restore(id string) error { return e.changed(e.options.Store.RestoreSession(id)) }

// SearchSessions searches the project's sessions, once the index has caught up or patience has run out.
func (e *Engine) SearchSessions(ctx context.Context, query string, patience time.Duration) (SessionSearch, error) {
	db, dir := e.options.Store, e.project().Root()
	err, current := e.indexInBackground().within(ctx, patience)
	if err != nil {
		return SessionSearch{}, err
	}
	listed, err := db.Sessions(dir)
	if err != nil {
		return SessionSearch{}, err
	}
	found, err := recall.SearchSessions(db, dir, listed, query, maxHits+1)
	search := SessionSearch{Hits: []SessionHit{}, More: len(found) > maxHits, Indexing: !current}
	for _, hit := range found[:min(len(found), maxHits)] {
		if i := slices.IndexFunc(listed, func(info store.SessionInfo) bool { return info.ID == hit.Session }); i >= 0 {
			child, start, err := db.Trail(hit.Event)
			if err != nil {
				return SessionSearch{}, err
			}
			search.Hits = append(search.Hits, SessionHit{SessionInfo: listed[i], EventID: start, Child: child, Snippet: hit.Snippet})
		}
	}
	return search, err
}

func (e *Engine) indexInBackground() *background[error] {
	e = e.project()
	return e.chores.start(func(ctx context.Context) error {
		e.indexing.Lock()
		defer e.indexing.Unlock()
		return recall.IndexProject(ctx, e.options.Store, e.options.Workspace.Root())
	})
}
