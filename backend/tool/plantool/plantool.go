// Package plantool has the deferred tools with which a task is planned, and a step of it handed in. None of them can approve a plan.
package plantool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// Group is the tools' group.
const Group = "plans"

const (
	taskFile   = "task.json"
	planFile   = "plan.json"
	designFile = "sdd.json"
)

// Host is the project as these tools need it. Its functions take a session's id.
type Host struct {
	Workspace *workspace.Workspace
	Knowledge func() *knowledge.Store
	// Active is the task that is meant where none is named, or "".
	Active func(session string) string
	// MayWrite fails outside Plan mode, and for a task that is being carried out.
	MayWrite      func(session, task string) error
	CheckLanguage func(session string, forUser map[string]string) error
}

// All returns the tools for planning.
func All(h Host) []tool.Tool {
	return []tool.Tool{h.taskWrite(), h.designWrite(), h.planWrite(), h.taskRead()}
}

func (h Host) dossier(session tool.Session, named string) (knowledge.TaskDossier, error) {
	id := cmp.Or(strings.TrimSpace(named), h.Active(session.ID()))
	if id == "" {
		return knowledge.TaskDossier{}, errors.New("no task is active. Name one, or in Plan mode make one with task_write")
	}
	return h.Knowledge().Dossier(id)
}

// writable returns a task whose file may be replaced. What the user changed since the model saw it is never overwritten.
func (h Host) writable(session tool.Session, named, file string) (knowledge.TaskDossier, error) {
	d, err := h.dossier(session, named)
	if err := cmp.Or(h.MayWrite(session.ID(), d.ID), err); err != nil {
		return d, err
	}
	if len(d.Faults) > 0 {
		return d, fmt.Errorf("%w Nothing was written; ask the user to mend that file", &d.Faults[0])
	}
	now := h.seen(d.ID, file)
	if before, _ := session.SeenVersion(now.Path); file != taskFile && now.Version != "" && now.Version != before {
		return d, fmt.Errorf("%s has content that you have not seen, which may be the user's own edits. Call task_read, and keep them", file)
	}
	return d, nil
}

// seen has no version for a file that is not there.
func (h Host) seen(id, file string) event.FileSeen {
	abs := h.Knowledge().Abs(knowledge.TaskFolder(id) + "/" + file)
	seen := event.FileSeen{Path: h.Workspace.PathOf(abs).Name}
	if data, err := os.ReadFile(abs); err == nil {
		seen.Version = workspace.Version(data)
	}
	return seen
}

func (h Host) see(session tool.Session, id, file string) error {
	if seen := h.seen(id, file); seen.Version != "" && file != taskFile {
		return session.Record(seen)
	}
	return nil
}

// writing is the action of a tool that writes one file of a task, and returns the task's id. It touches no code, so Plan mode lets it through.
func (h Host) writing(session tool.Session, summary, file string, before knowledge.TaskDossier, write func(knowledge.Actor) (string, error)) tool.Action {
	return tool.Action{Intent: event.Intent{Effect: event.EffectNone, Summary: summary}, Run: func(context.Context) (tool.Result, error) {
		id, err := write(knowledge.Agent(session.ID()))
		if err != nil {
			return tool.Result{}, err
		}
		after, err := h.Knowledge().Dossier(id)
		if err != nil {
			return tool.Result{}, err
		}
		written := event.TaskWritten{Task: id, Title: after.Task.Title, File: file, Steps: len(after.Plan.Steps), Withdrawn: before.Approved && !after.Approved}
		content := fmt.Sprintf("Saved %s of the task %s.", file, id)
		if written.Withdrawn {
			content += " The user's approval is withdrawn; tell them what changed, so that they can approve it again."
		}
		result := tool.Result{Content: content, Display: event.Display{Summary: "Wrote " + file + " of " + id, Path: knowledge.TaskFolder(id) + "/" + file}}
		return result, cmp.Or(h.see(session, id, file), session.Record(written))
	}}
}

// refused words a fault in a call's arguments, which names the field.
func refused(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w Nothing was written", err)
}
