package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/task"
)

const commitExistingFlag = "--commit-existing"

func modeCommands() []SlashCommand {
	return slices.Concat([]SlashCommand{
		{Name: "plan", Arguments: "[text]", Description: "Plan a task, and change no code", steer: planCommand},
		{Name: "approve", Arguments: "[task]", Description: "Approve a task's plan as it is", run: approveCommand},
		{Name: "agent", Arguments: "[task]", Description: "Carry out an approved plan, or go on with it", steer: agentCommand},
		{Name: "work", Description: "Leave Plan or Execute", steer: workCommand},
		{Name: "task-status", Arguments: "[task]", Description: "Show where a task stands", run: statusCommand},
		{Name: "merge", Arguments: "[task]", Description: "Merge a task's branch into yours", steer: mergeCommand},
	}, verifyCommands())
}

func planCommand(e *Engine, id, text string) error {
	if _, _, isCommand := parseCommand(text); isCommand {
		return errors.New("/plan takes what should be planned, and no other command.")
	}
	if _, err := e.EnterMode(id, event.ModePlan, ""); err != nil {
		return err
	}
	if text != "" {
		return e.Send(id, text, event.DeliverNextStep)
	}
	return e.noteIfStored(id, "/plan", "Plan mode. Say what you want; no code is changed until you approve a plan.")
}

func workCommand(e *Engine, id, text string) error {
	if text != "" {
		return errors.New("/work takes no text. Send it alone, and then your message.")
	}
	if _, err := e.EnterMode(id, event.ModeWork, ""); err != nil {
		return err
	}
	return e.noteIfStored(id, "/work", "Work mode. The agent does only what you ask.")
}

// noteIfStored leaves the window's blank session out of the list.
func (e *Engine) noteIfStored(id, command, answer string) error {
	if e.blankMode().Session == id && !e.isStored(id) {
		return nil
	}
	return e.Note(id, command, answer)
}

func agentCommand(e *Engine, id, arguments string) (err error) {
	words := strings.Fields(arguments)
	start := TaskStart{CommitExisting: slices.Contains(words, commitExistingFlag)}
	if name := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == commitExistingFlag }), " "); name != "" {
		if start.Task, err = e.FindTask(name); err != nil {
			return err
		}
	}
	return e.Execute(id, start)
}

// taskMeant is the task that is named, or else the session's, or else the newest.
func (e *Engine) taskMeant(id, name string) (string, error) {
	modes, err := e.modesOf(id)
	if err != nil {
		return "", err
	}
	return e.FindTask(cmp.Or(name, modes.Task, modes.Shelved, modes.Finished))
}

func approveCommand(e *Engine, log *session.Log, name string) (string, error) {
	modes, err := e.modesOf(log.ID())
	if err != nil {
		return "", err
	}
	id := cmp.Or(name, modes.Task, modes.Shelved)
	if id == "" {
		id, err = e.ObviousTask(true)
	} else {
		id, err = e.FindTask(id)
	}
	if err != nil {
		return "", err
	}
	if err := e.ApproveTask(id, ""); err != nil {
		return "", err
	}
	dossier, err := e.Knowledge().Dossier(id)
	next := "/agent"
	if id != cmp.Or(modes.Task, modes.Shelved) {
		next += " " + id
	}
	return fmt.Sprintf("%s\n%s carries it out.", task.Status(dossier, e.placeOf(id).IsLocked()), next), err
}

func statusCommand(e *Engine, log *session.Log, name string) (string, error) {
	id, err := e.taskMeant(log.ID(), name)
	if err != nil {
		return "", err
	}
	dossier, err := e.Knowledge().Dossier(id)
	return task.Status(dossier, e.placeOf(id).IsLocked()), err
}

func mergeCommand(e *Engine, id, name string) error {
	meant, err := e.taskMeant(id, name)
	if err != nil {
		return err
	}
	text, err := e.MergeTask(e.chores.ctx, id, meant)
	if err != nil {
		return err
	}
	return e.Note(id, "/merge "+meant, text)
}
