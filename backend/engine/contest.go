package engine

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

var (
	errContestRunning  = errors.New("This session is running. Stop it, or wait for it, and then try again.")
	errContestPlanning = errors.New("A best of N changes code, which Plan mode does not allow. Switch to Work first.")
	errUndecided       = errors.New("This session's last best of N is not decided. Keep an entry with /keep N, or discard all with /keep none.")
)

func contestCommands() []SlashCommand {
	return []SlashCommand{
		{Name: "best-of", Arguments: "MODEL,MODEL REQUEST", Description: "Give a request to several models, and compare their work", steer: bestOf},
		{Name: "keep", Arguments: "N or none", Description: "Keep an entry of a best of N, or discard all", steer: keep},
	}
}

// bestOf is /best-of. Alone, it shows how the latest stands.
func bestOf(e *Engine, id, arguments string) error {
	if arguments == "" {
		latest, err := e.findContest(id, "")
		if err != nil {
			return err
		}
		return e.Note(id, "/best-of", latest.comparison())
	}
	lineUp, request, err := parseLineUp(arguments)
	if err == nil {
		_, err = e.StartContest(context.Background(), id, request, lineUp)
	}
	return err
}

func keep(e *Engine, id, argument string) error {
	number, err := strconv.Atoi(argument)
	if strings.EqualFold(argument, "none") {
		number = 0
	} else if err != nil || number < 1 {
		return errors.New("This takes an entry's number, or none to discard all. /best-of lists the entries.")
	}
	decided, err := e.KeepEntry(context.Background(), id, "", number)
	if err != nil {
		return err
	}
	return e.Note(id, "/keep "+argument, describeDecision(decided))
}

// MayStartContest says what stands in the way of a best of N in a session.
func (e *Engine) MayStartContest(ctx context.Context, id string) error {
	if e.role(id) != nil {
		return errors.New("A sub-agent can't hold a best of N. Start it in your own session.")
	}
	if err := e.sides.shelf.Check(ctx); err != nil {
		return errors.Join(errors.New("A best of N gives each entry a worktree."), err)
	}
	return e.checkContestTurn(id)
}

func (e *Engine) checkContestTurn(id string) error {
	switch latest, err := e.findContest(id, ""); {
	case err != nil && !errors.Is(err, errNoContest):
		return err
	case err == nil && latest.decided == nil:
		return errUndecided
	case e.planning(id):
		return errContestPlanning
	}
	return nil
}

// StartContest opens a run in which each entry of a line-up works on a request, and returns the contest's id.
func (e *Engine) StartContest(ctx context.Context, id, request string, lineUp []event.Contender) (string, error) {
	if err := e.MayStartContest(ctx, id); err != nil {
		return "", err
	}
	if err := checkMessage(request); err != nil {
		return "", err
	}
	started := event.ContestStarted{Contest: store.NewSessionID(), Request: strings.TrimSpace(request), Checks: e.projectChecks(id)}
	var err error
	if started.Entries, err = e.entriesOf(id, lineUp); err != nil {
		return "", err
	}
	// What can't be attached is refused now, while the user still has the draft.
	_, notices, err := e.composeTyped(id, started.Request)
	if err != nil {
		return "", err
	}
	return started.Contest, e.withLog(id, func(log *session.Log, running bool) error {
		if running {
			return errContestRunning
		}
		if err := e.checkContestTurn(id); err != nil {
			return err
		}
		return log.Append(append([]event.Payload{event.RunStarted{Job: event.JobContest}, started}, notices...)...)
	})
}

// ResumeContest takes up the entries of the latest best of N that did not finish.
func (e *Engine) ResumeContest(id string) error {
	return e.withLog(id, func(log *session.Log, running bool) error {
		if running {
			return errContestRunning
		}
		resumed, err := e.reopenContest(log)
		if err == nil && !resumed {
			return errors.New("This best of N has no entry left to finish.")
		}
		return err
	})
}

// continueContest is Continue for a session whose last run was a best of N.
func (e *Engine) continueContest(log *session.Log) (resumed bool, err error) {
	if log.State().Job != event.JobContest {
		return false, nil
	}
	return e.reopenContest(log)
}

func (e *Engine) reopenContest(log *session.Log) (resumed bool, err error) {
	switch latest, err := e.findContest(log.ID(), ""); {
	case errors.Is(err, errNoContest):
		return false, nil
	case err != nil || latest.decided != nil || len(latest.unfinished()) == 0:
		return false, err
	case e.planning(log.ID()):
		return false, errContestPlanning
	}
	return true, log.Append(event.RunStarted{Job: event.JobContest})
}

// AgentNames lists the agents that an entry may name.
func (e *Engine) AgentNames(id string) (names []string) {
	for _, each := range e.listAgents(id) {
		names = append(names, each.Name)
	}
	return names
}
