package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
)

// titlePatience is how long a run that has ended waits for the cheap model's title.
const titlePatience = 3 * time.Second

// editFlags replace an earlier message with the request.
type editFlags struct {
	Edit        *string `placeholder:"WHICH" help:"Replace a message and run from there: last, a step's number, or @ and the message's event id."`
	RewindFiles bool    `help:"With --edit, also undo the file changes made since that message."`
}

func (f editFlags) check(hasSession bool, prompt string) error {
	switch {
	case f.Edit == nil && f.RewindFiles:
		return usage(errors.New("--rewind-files goes with --edit. To undo changes alone, use `transom rewind`."))
	case f.Edit != nil && (!hasSession || prompt == ""):
		return usage(errors.New(`--edit takes a session and the new text: transom run --resume ID --edit last "fix only the cart"`))
	}
	return nil
}

func (f editFlags) message(db *store.Store, id string) (int64, error) {
	if strings.EqualFold(*f.Edit, "last") {
		return engine.MessageOfStep(db, id, 0)
	}
	digits, isEvent := strings.CutPrefix(*f.Edit, "@")
	number, err := strconv.Atoi(digits)
	switch {
	case err != nil || number < 1:
		return 0, usage(fmt.Errorf("%q names no message. Give --edit last, a step's number, or @ and an event's id.", *f.Edit))
	case isEvent:
		return int64(number), nil
	}
	return engine.MessageOfStep(db, id, number)
}

func (f editFlags) start(ctx context.Context, p project, id string, message int64, text string) error {
	plan, err := p.EditMessage(ctx, id, engine.MessageEdit{Message: message, Text: text, Files: f.RewindFiles})
	if err != nil {
		return asUsage(err)
	}
	for _, file := range plan.Files {
		if !file.Applies {
			fmt.Fprintf(os.Stderr, "transom: %s was not rewound. %s\n", plain(pathCell(file.Path)), oneLine(file.Note))
		}
	}
	fmt.Fprintf(os.Stderr, "transom: The message is replaced. `transom rewind %s --undo` brings the old one back, with what followed it.\n", id)
	return nil
}

// follow does without a window what /new, /fork or /resume led to. A note in the session makes it the one that --continue takes.
func follow(ctx context.Context, p project, report *report, command string) error {
	news := report.latestNews()
	switch news.Kind {
	case engine.NewsShow:
		return p.Of(news.Session).Note(news.Session, command, "Go on with: transom run --resume "+news.Session)
	case engine.NewsPick:
		var text page
		if news.Query == "" {
			sessions, err := p.db.Sessions(p.ProjectRoot())
			if err != nil {
				return err
			}
			text.sessions(sessions)
		} else {
			search, err := p.SearchSessions(ctx, news.Query, untilDone)
			if err != nil {
				return err
			}
			text.hits(search)
		}
		if text.Len() == 0 {
			return errors.New("There is no such session in this project. `transom run` with a request starts one.")
		}
		text.line("Go on with: transom run --resume ID")
		report.answer(text.String())
	case engine.NewsChanged:
	}
	return nil
}

func (r *report) news(news engine.SessionNews) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if news.Kind != engine.NewsChanged {
		r.led = news
	}
}

func (r *report) latestNews() engine.SessionNews {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.led
}

// answer ends a command that has left no event.
func (r *report) answer(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.RunEnded = event.RunEnded{Status: event.StatusDone, Text: text}
}

// tidy expires and purges what is due. It is not what the user asked for, so a failure is only mentioned.
func (p project) tidy(ctx context.Context, inUse string) {
	expired, err := p.Expire(inUse)
	if len(expired) > 0 {
		fmt.Fprintf(os.Stderr, "transom: %s went to the trash, unused for longer than sessions.retentionDays, and will be deleted in %d days:\n", plural(len(expired), "session"), store.TrashDays)
		const shown = 10
		for _, session := range expired[:min(len(expired), shown)] {
			fmt.Fprintf(os.Stderr, "  %s  %s  (%s)\n", session.ID, oneLine(session.Title), oneLine(session.Dir))
		}
		fmt.Fprintln(os.Stderr, "`transom sessions trash` lists a project's, and `transom sessions restore ID` brings one back.")
	}
	if err = errors.Join(err, p.PurgeOverdue(ctx), p.PruneWorktrees(ctx)); err != nil && ctx.Err() == nil {
		fmt.Fprintln(os.Stderr, "transom: Old sessions could not be tidied:", plain(err.Error()))
	}
}
