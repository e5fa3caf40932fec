package transfer

import (
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/store"
)

// line is one session of an export while it is stored: the exported one, or a sub-agent's.
type line struct {
	intake *store.Intake
	order  order
	// events has the new id of each old one, and children that of each sub-agent which the line names.
	events   map[int64]int64
	children map[string]string
	// role is nil for the exported session.
	role *event.AgentAssigned
}

func newLine(intake *store.Intake, role *event.AgentAssigned) *line {
	return &line{
		intake: intake, role: role, order: order{calls: map[string]bool{}, queued: map[int64]bool{}},
		events: map[int64]int64{0: 0}, children: map[string]string{},
	}
}

// childID never keeps an old id, which could be that of a session here.
func (l *line) childID(old string) string {
	if l.children[old] == "" {
		l.children[old] = store.NewSessionID()
	}
	return l.children[old]
}

func (u *unpacker) takeChild(r record) error {
	parent := u.lines[r.Parent]
	switch {
	case parent == nil:
		return errors.New("its sub-agent belongs to no session before it")
	case u.lines[r.Name] != nil || r.Name == "":
		return errors.New("its sub-agent has no id of its own")
	}
	role := event.AgentAssigned{Parent: parent.intake.ID(), Root: u.top.intake.ID(), Depth: 1}
	if parent.role != nil {
		role.Depth += parent.role.Depth
	}
	if role.Depth > maxDepth {
		return fmt.Errorf("its sub-agents are nested over %d deep", maxDepth)
	}
	intake, err := parent.intake.Child(parent.childID(r.Name), titleOf(r.Title), r.Created)
	if err == nil {
		u.lines[r.Name] = newLine(intake, &role)
		u.children = append(u.children, u.lines[r.Name])
	}
	return err
}

// disarmWork leaves events of sub-agents and jobs nothing to act on: no worktree to open, no model to ask, no command to run.
func (l *line) disarmWork(payload event.Payload) event.Payload {
	switch data := renameChildren(payload, l.childID).(type) {
	case event.AgentAssigned:
		role := *l.role
		role.Agent, role.Tools, role.Withheld, role.Mode = data.Agent, data.Tools, data.Withheld, data.Mode
		return role
	case event.ChildStarted:
		data.Worktree = ""
		return data
	case event.WorktreeMerged:
		data.Worktree, data.Folder, data.Commit = "", "", ""
		return data
	case event.WorktreeEntered:
		return event.WorktreeEntered{}
	case event.ConflictSettled:
		data.Worktree = ""
		return data
	default:
		return data
	}
}
