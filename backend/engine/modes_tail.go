package engine

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tool"
	"transom/backend/tool/plantool"
)

//go:embed modes_plan.md
var planInstruction string

const (
	// A section that turns empty would leave the model to guess whether it may change files again.
	workAgain = "Work mode: planning is over. Do only what the user asks. Transom carries out plans itself, so don't begin one unasked."
	executing = "Execute mode: Transom carries out the approved plan through sub-agents. Don't implement it yourself; finish your reply."
)

// modeSection is the same at every step, and empty in a session that has never left Work.
func (w *world) modeSection(state session.State) event.Section {
	section := event.Section{Name: "mode"}
	switch w.modes(state).Mode {
	case event.ModePlan:
		section.Text = planInstruction
		for _, each := range w.engine.toolbox.builtIn {
			if each.Group == plantool.Group && each.Spec.Name != plantool.SubmitName {
				section.Text += fmt.Sprintf("\n%s: %s\nArguments: %s\n", each.Spec.Name, each.Spec.Description, each.Spec.Parameters)
			}
		}
	case event.ModeExecute:
		section.Text = executing
	default:
		if state.Section(section.Name) != "" {
			section.Text = workAgain
		}
	}
	return section
}

// modes also knows those of a blank session, whose next request may be previewed.
func (w *world) modes(state session.State) session.Modes {
	if w.offline && state.Mode == "" {
		modes, _ := w.engine.modesOf(w.session) // the preview does without
		return modes
	}
	return state.Modes
}

// taskSection is apart from the mode's, which would otherwise be sent again whenever the task changes.
func (w *world) taskSection(state session.State) event.Section {
	section := event.Section{Name: "task"}
	if state.Mode != event.ModePlan || state.Task == "" {
		return section
	}
	if dossier, err := w.engine.Knowledge().Dossier(state.Task); err == nil {
		section.Text = "The active task, which task_read shows in full. For other work, make another with task_write.\n" + plantool.Standing(dossier)
	}
	return section
}

var errNotPlanning = errors.New("tasks are written only in Plan mode, and only by the user's own session. The user enters it with /plan")

func (e *Engine) planTools() []tool.Tool {
	return append(plantool.All(plantool.Host{
		Workspace: e.options.Workspace, Knowledge: e.Knowledge,
		Active: func(id string) string {
			modes, _ := e.modesOf(e.RootSession(id)) // the tool then asks for an id
			return cmp.Or(modes.Task, modes.Shelved, modes.Finished)
		},
		MayWrite: func(id, task string) error {
			if e.role(id) != nil || !e.planning(id) {
				return errNotPlanning
			}
			if _, live := e.executor(task); live {
				return errors.New("the task is being carried out. Ask the user to pause it first")
			}
			return nil
		},
		CheckLanguage: func(id string, texts map[string]string) error { return e.checkLanguage(id, texts, nil) },
	}), plantool.Submit(e.handIn))
}
