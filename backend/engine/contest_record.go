package engine

import (
	"errors"
	"fmt"

	"transom/backend/event"
)

var contestTypes = []event.Type{
	event.ContestStarted{}.Type(), event.EntryEnded{}.Type(), event.ContestDecided{}.Type(), event.Rewound{}.Type(),
}

var errNoContest = errors.New("This session has had no best of N. Start one with /best-of modelA,modelB REQUEST.")

// contest is a best of N as the log has it.
type contest struct {
	event.ContestStarted
	// results has each entry's latest, which is nil until it has ended.
	results []*event.EntryEnded
	decided *event.ContestDecided
}

// findContest returns a session's contest with this id, or for none its latest.
// A rewind can take a contest out of the conversation, but no decision back: the worktrees are gone.
func (e *Engine) findContest(id, contestID string) (*contest, error) {
	events, err := e.options.Store.EventsOfTypes(id, 0, contestTypes...)
	if err != nil {
		return nil, err
	}
	var found *contest
	away := event.RewoundAway(events)
	for _, each := range events {
		switch data := each.Data.(type) {
		case event.ContestStarted:
			if data.Contest == contestID || contestID == "" && !away.Has(each.ID) {
				found = &contest{ContestStarted: data, results: make([]*event.EntryEnded, len(data.Entries))}
			}
		case event.EntryEnded:
			if found.is(data.Contest) && found.has(data.Number) {
				found.results[data.Number-1] = &data
			}
		case event.ContestDecided:
			if found.is(data.Contest) {
				found.decided = &data
			}
		}
	}
	if found == nil {
		return nil, errNoContest
	}
	return found, nil
}

func (c *contest) is(id string) bool { return c != nil && c.Contest == id }

func (c *contest) has(number int) bool { return number >= 1 && number <= len(c.Entries) }

func (c *contest) finished(number int) bool {
	result := c.results[number-1]
	return result != nil && result.Result.Status == event.StatusDone
}

// unfinished returns the numbers of the entries that have not come to their end.
func (c *contest) unfinished() (numbers []int) {
	for number := 1; c.has(number); number++ {
		if !c.finished(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// mayKeep says what stands in the way of keeping an entry, or with 0 none.
func (c *contest) mayKeep(number int) error {
	switch {
	case c.decided != nil && c.decided.Kept == 0:
		return errors.New("The entries of this best of N were discarded already.")
	case c.decided != nil:
		return fmt.Errorf("Entry %d was kept already, and the others are gone.", c.decided.Kept)
	case number == 0:
		return nil
	case !c.has(number):
		return fmt.Errorf("There is no entry %d. Give a number from 1 to %d, or none.", number, len(c.Entries))
	case c.results[number-1] == nil:
		return fmt.Errorf("Entry %d has not ended. Let it finish first, or keep another.", number)
	case c.results[number-1].Files == 0 && !c.finished(number):
		return fmt.Errorf("Entry %d did not finish, and changed no file. Keep another, or none.", number)
	}
	return nil
}
