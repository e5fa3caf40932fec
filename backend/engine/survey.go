package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/permission"
	"transom/backend/scaffold"
	"transom/backend/search"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/survey"
)

const (
	surveyFlag = "--survey"
	// maxSurveyedFiles is enough to tell how a project's size is spread.
	maxSurveyedFiles = 200_000
)

func initProject(e *Engine, id, arguments string) error {
	flag, focus := firstWord(arguments)
	surveying := strings.EqualFold(flag, surveyFlag)
	if !surveying && strings.HasPrefix(flag, "-") {
		return fmt.Errorf("/init has no option %s. Write /init, or /init --survey.", flag)
	}
	var opening []event.Payload
	if surveying {
		started, err := e.planSurvey(id, focus)
		if err != nil {
			return err
		}
		opening = []event.Payload{event.RunStarted{Job: event.JobSurvey}, started}
	}
	return e.withLog(id, func(log *session.Log, running bool) error {
		if running && surveying {
			return errors.New("This session is running. Wait for it, or start the survey in a new one.")
		}
		report, err := scaffold.Init(e.options.Workspace.Root())
		if err != nil {
			return err
		}
		return log.Append(append([]event.Payload{event.CommandRan{Command: strings.TrimSpace("/init " + arguments), Output: report}}, opening...)...)
	})
}

func (e *Engine) planSurvey(id, focus string) (started event.SurveyStarted, err error) {
	values, err := e.settings(id)
	if err != nil {
		return started, err
	}
	if config.PermissionMode.In(values) == permission.ReadOnly {
		return started, errors.New("A survey writes to .transom/knowledge, which the read-only permission mode forbids. Choose another mode.")
	}
	folder, withheld := e.options.Workspace, e.withheld(id)
	var files []string
	search.Walk(e.chores.ctx, folder, folder.PathOf(folder.Root()), func(file search.Entry) bool {
		if !strings.HasPrefix(file.Name, ".transom/") && !withheld(file.Abs) {
			files = append(files, file.Name)
		}
		return len(files) < maxSurveyedFiles
	})
	for _, area := range survey.Areas(files) {
		started.Areas = append(started.Areas, event.SurveyArea{Child: store.NewSessionID(), Paths: area.Paths, Files: area.Files})
	}
	if started.Focus = focus; len(started.Areas) == 0 {
		return started, errors.New("This folder has no files to survey. /plan starts something new in it.")
	}
	return started, nil
}

// latestSurvey returns how each of its explorers last ended, if it did.
func (e *Engine) latestSurvey(id string) (started event.SurveyStarted, ends map[string]event.ChildEnded, err error) {
	events, err := e.options.Store.Events(id, 0)
	ends = map[string]event.ChildEnded{}
	for _, each := range events {
		switch data := each.Data.(type) {
		case event.SurveyStarted:
			started = data
		case event.ChildEnded:
			ends[data.Child] = data
		}
	}
	return started, ends, err
}

// survey conducts a run of JobSurvey. Explorers that have finished are not asked again.
func (e *Engine) survey(active *run) error {
	started, earlier, err := e.latestSurvey(active.log.ID())
	if err != nil {
		return err
	}
	known, _ := e.Knowledge().Components()
	ends := make([]event.ChildEnded, len(started.Areas))
	var exploring errgroup.Group
	for i, share := range started.Areas {
		area := survey.Area{Paths: share.Paths, Files: share.Files}
		order := childOrder{
			Agent: "explorer", Title: area.Title(), Prompt: area.Message(started.Focus, known), Session: share.Child,
			Paths: area.Paths, Tools: []string{"component_write", "rule_propose"},
		}
		if ends[i] = earlier[share.Child]; ends[i].Status == event.StatusDone {
			continue
		} else if role := e.role(share.Child); role != nil && role.Parent != active.log.ID() {
			order.Session = "" // it is the explorer of this fork's origin
		} else if role != nil {
			order.Resume, order.Prompt = share.Child, survey.GoOn
		}
		exploring.Go(func() (err error) {
			ends[i], err = e.runChild(active.ctx, active, order)
			return err
		})
	}
	if err := cmp.Or(exploring.Wait(), unfinished(ends...)); err != nil {
		return err
	}
	shape, err := e.joinMaps(active, ends)
	if err != nil {
		return err
	}
	return active.log.Append(e.surveyEnding(shape))
}

func unfinished(ends ...event.ChildEnded) error {
	for _, end := range ends {
		if end.Status != event.StatusDone {
			return cmp.Or(end.Problem, &event.Problem{
				Code: event.ProblemNeedsUser, Cause: "A part of the survey was stopped.", Remedy: "Continue the session to finish it; what was found is kept.",
			})
		}
	}
	return nil
}

// joinMaps returns the project's shape in words.
func (e *Engine) joinMaps(active *run, ends []event.ChildEnded) (string, error) {
	if len(ends) == 1 {
		return ends[0].Text, nil
	}
	reports := make([]string, len(ends))
	for i, end := range ends {
		reports[i] = end.Text
	}
	components, _ := e.Knowledge().Components()
	end, err := e.runChild(active.ctx, active, childOrder{
		Agent: "architect", Title: "Join the maps", Prompt: survey.Connect(components, reports), Tools: []string{"component_write"},
	})
	return end.Text, cmp.Or(err, unfinished(end))
}

func (e *Engine) surveyEnding(shape string) event.SurveyEnded {
	components, _ := e.Knowledge().Components()
	rules, _ := e.Knowledge().Rules()
	proposed := slices.DeleteFunc(rules, func(rule knowledge.ProjectRule) bool { return rule.Status != knowledge.RuleProposed })
	return event.SurveyEnded{
		Components: len(components), Proposed: len(proposed), Shape: shape,
		Text: fmt.Sprintf("The survey is done. Components on record: %d. Rules that wait to be accepted: %d. `transom knowledge list` shows them.", len(components), len(proposed)),
	}
}
