package undo

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// rewind is a rewind that is worked out and not yet made.
type rewind struct {
	*disk
	history *history
	event   event.Rewound
	// since is the first event whose changes are taken out.
	since int64
	moves []*move
	// reviewed are the paths where the user has since undone earlier changes.
	reviewed []string
}

// PlanRewind returns what Rewind would do.
func (p *Project) PlanRewind(ctx context.Context, session string, request RewindRequest) (RewindPlan, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r, err := p.prepare(ctx, session, request)
	if err != nil {
		return RewindPlan{}, err
	}
	return r.plan(ctx), nil
}

// Rewind takes a session back. If only some files can be written, it records those, and returns the plan with an error.
func (p *Project) Rewind(ctx context.Context, log Log, request RewindRequest) (plan RewindPlan, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r, err := p.prepare(ctx, log.ID(), request)
	if err != nil {
		return plan, err
	}
	// Diffs are made while the files still stand as they did.
	plan = r.plan(ctx)
	var moves []*move
	if r.event.Files {
		moves = r.moves
	}
	recorded := false
	failed, err := r.commit(ctx, log.ID(), purpose{After: r.history.head, Rewound: &r.event}, moves, func(done event.ChangeSet, failed []*move) error {
		r.event.Changes, r.event.Conversation = done, r.event.Conversation && len(failed) == 0
		r.event.Kept = len(listed(moves, false))
		r.event.Notice = r.notice()
		if recorded = done.Count > 0 || r.event.Conversation; !recorded {
			return nil
		}
		return log.Append(r.event)
	})
	if err != nil {
		return RewindPlan{}, err
	}
	if recorded {
		h, err := p.history(log.ID())
		if err != nil {
			return plan, err
		}
		plan.EventID = h.spine[len(h.spine)-1].ID
	}
	if len(failed) == 0 {
		return plan, nil
	}
	plan.Files, plan.Conversation, plan.Steps = r.files(), false, 0
	return plan, explainFailures(failed, fmt.Sprintf(" %s went back, and the conversation did not. Rewind again to go on, or undo this rewind.", count(r.event.Changes.Count, "file")))
}

func (p *Project) prepare(ctx context.Context, session string, request RewindRequest) (*rewind, error) {
	h, err := p.history(session)
	if err != nil {
		return nil, err
	}
	r := &rewind{disk: p.disk(), history: h}
	if r.event, r.since, err = h.locate(request); err != nil {
		return nil, err
	}
	chains, paths, err := h.chains(r.Store)
	if err != nil {
		return nil, err
	}
	confirmed := map[string]bool{}
	for _, name := range request.Confirmed {
		confirmed[name] = true
	}
	misspelt := r.misspelt(paths)
	for _, name := range paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		links := r.later(chains[name])
		m := r.takeOut(links)
		if misspelt[name] && len(links) > 0 {
			m = r.takeOutOf(checkpoint.State{}, links)
		}
		if m != nil {
			m.applies = m.doubt == "" || m.doubt != Blocked && (request.Force || confirmed[name] || confirmed[asText(name)])
			r.moves = append(r.moves, m)
		}
	}
	markImplied(r.moves)
	r.moves = r.arrange(r.moves)
	return r, nil
}

// later returns the changes to take out. An undo in a review is the user's own change, and stays.
// But where all changes go, it changes nothing to take that out too, and saves a merge.
func (r *rewind) later(all chain) chain {
	earlier := func(l link) bool { return l.record.began() < r.since }
	if !slices.ContainsFunc(all, earlier) {
		return all
	}
	links := slices.DeleteFunc(slices.Clone(all), earlier)
	own := slices.DeleteFunc(slices.Clone(links), func(l link) bool { return l.record.isReview() })
	if len(own) < len(links) {
		r.reviewed = append(r.reviewed, all[0].Path)
	}
	return own
}

// misspelt returns the paths that were renamed only in letter case, and that a file system which ignores it still finds.
func (d *disk) misspelt(paths []string) map[string]bool {
	spellings, misspelt := make(map[string]int, len(paths)), map[string]bool{}
	for _, name := range paths {
		spellings[strings.ToLower(name)]++
	}
	for _, name := range paths {
		if spellings[strings.ToLower(name)] > 1 {
			entries, err := os.ReadDir(d.path(path.Dir(name)).Abs)
			misspelt[name] = misspelt[path.Dir(name)] || err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == path.Base(name) })
		}
	}
	return misspelt
}

// locate returns the event that a request asks for, and the first event whose changes it takes out.
func (h *history) locate(request RewindRequest) (_ event.Rewound, since int64, _ error) {
	if request.Undoes == 0 && !request.Files && !request.Conversation {
		return event.Rewound{}, 0, BadRequest("Choose what to rewind: the files, the conversation or both.")
	}
	// began is where the step begins, if that is before its request.
	var message, began int64
	var step int
	for _, e := range h.spine {
		switch data := e.Data.(type) {
		case event.UserMessage:
			if e.ID == request.Message {
				return event.Rewound{Step: step + 1, From: e.ID, Files: request.Files, Conversation: request.Conversation}, e.ID, nil
			}
			if message == 0 {
				message = e.ID
			}
		case event.SkillCommandsStarted:
			began = cmp.Or(began, e.ID)
		case event.RequestSent:
			if step = data.Step; step == request.Step && request.Undoes == 0 {
				began = cmp.Or(began, e.ID)
				return event.Rewound{Step: step, From: cmp.Or(message, began), Files: request.Files, Conversation: request.Conversation}, began, nil
			}
			if data.Summary == nil {
				message, began = 0, 0
			}
		case event.Rewound:
			if e.ID == request.Undoes {
				return event.Rewound{Undoes: e.ID, From: e.ID, Files: data.Files, Conversation: data.Conversation}, e.ID, nil
			}
			if data.Conversation {
				message, began = 0, 0
			}
		}
	}
	switch {
	case request.Undoes != 0:
		return event.Rewound{}, 0, BadRequest(fmt.Sprintf("Event %d is no rewind of this session.", request.Undoes))
	case request.Message != 0:
		return event.Rewound{}, 0, BadRequest(fmt.Sprintf("Event %d is no message of yours in this session.", request.Message))
	case h.request.Step == 0:
		return event.Rewound{}, 0, BadRequest("This session has taken no step, so there is nothing to rewind.")
	}
	return event.Rewound{}, 0, BadRequest(fmt.Sprintf("There is no step %d. This session's steps go from 1 to %d.", request.Step, h.request.Step))
}
