package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

const (
	// resumePatience is how long /resume waits for the search index.
	resumePatience = 2 * time.Second
	// minIDPrefix keeps a short word from passing for the beginning of an id.
	minIDPrefix = 4
)

func startNew(e *Engine, id, arguments string) error {
	if arguments != "" {
		return errors.New("/new takes no text. Send it alone, and then your message.")
	}
	e.tell(SessionNews{Kind: NewsShow, From: id, Session: store.NewSessionID()})
	return nil
}

func resume(e *Engine, id, words string) error {
	news := SessionNews{Kind: NewsShow, From: id}
	if named, err := e.options.Store.FindSession(words); err == nil && len(words) >= minIDPrefix {
		if named.Dir != e.project().Root() {
			return fmt.Errorf("Session %s belongs to %s. Open that folder to resume it.", named.ID, named.Dir)
		}
		if err := e.options.Store.CheckOpen(named.ID, true); err != nil {
			return err
		}
		news.Session = named.ID
		e.tell(news)
		return nil
	}
	search, err := e.SearchSessions(e.chores.ctx, words, resumePatience)
	switch {
	case err != nil:
		return err
	case words == "" || search.Indexing || len(search.Hits) > 1:
		news.Kind, news.Query = NewsPick, words
	case len(search.Hits) == 0:
		return fmt.Errorf("No session of this project matches %q. /resume alone lists them all.", words)
	default:
		news.Session = search.Hits[0].ID
	}
	e.tell(news)
	return nil
}

func fork(e *Engine, id, argument string) error {
	step, err := strconv.Atoi(argument)
	if argument != "" && (err != nil || step < 1) {
		return errors.New("/fork takes a step's number, counted from 1, or nothing for the whole session.")
	}
	origin, err := e.options.Store.FindSession(id)
	if err != nil {
		return errors.New("This session has nothing to fork yet. Send a message first.")
	}
	forked, err := e.ForkAt(origin, step)
	if err == nil {
		e.tell(SessionNews{Kind: NewsShow, From: id, Session: forked})
	}
	return err
}

func rename(e *Engine, id, text string) error {
	title, err := OwnTitle(text)
	if err != nil {
		return err
	}
	// The note comes first, since a session is stored with its first event. One that runs elsewhere does without.
	if err := e.Note(id, "/rename "+title, fmt.Sprintf("The session is now called “%s”.", title)); err != nil && !errors.Is(err, store.ErrBusy) {
		return err
	}
	return e.Rename(id, title)
}

// Note records a command and its answer in a session, which makes it the project's latest.
func (e *Engine) Note(id, command, answer string) error {
	return e.withLog(id, func(log *session.Log, _ bool) error {
		return log.Append(event.CommandRan{Command: strings.TrimSpace(command), Output: answer})
	})
}
