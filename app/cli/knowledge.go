package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"transom/backend/config"
	"transom/backend/knowledge"
	"transom/backend/workspace"
)

type knowledgeCommand struct {
	List    knowledgeList    `cmd:"" default:"withargs" help:"List the tasks, rules and components."`
	Check   knowledgeCheck   `cmd:"" help:"Name each invalid file, with its line and field. Exits with 1 if there is one."`
	Pick    knowledgePick    `cmd:"" help:"Show what a model would be given for a piece of work, and why."`
	Accept  knowledgeAccept  `cmd:"" help:"Make rules active."`
	Retire  knowledgeRetire  `cmd:"" help:"Stop rules from applying, and keep their files."`
	Docs    knowledgeDocs    `cmd:"" help:"Write Markdown pages from the components, rules and finished tasks."`
	Audit   knowledgeAudit   `cmd:"" help:"List who changed which file, newest first."`
	Rebuild knowledgeRebuild `cmd:"" help:"Write registry.json again from the folders, as after a merge."`
}

type knowledgeFlags struct {
	Dir  string `default:"." help:"The project's folder."`
	JSON bool   `name:"json" help:"Print JSON."`
}

func (f knowledgeFlags) with(work func(*knowledge.Store) error) error {
	home, err := config.Home(os.Getenv)
	if err != nil {
		return err
	}
	folder, err := workspace.Open(f.Dir)
	if err != nil {
		return err
	}
	err = work(knowledge.Open(folder, home))
	if errors.Is(err, knowledge.ErrNotFound) {
		return usage(err)
	}
	return err
}

func (p *page) knowledgeFaults(faults []knowledge.KnowledgeFault) {
	for _, fault := range faults {
		p.line("%s", knowledge.Printable(fault.Error()))
	}
}

type knowledgeList struct{ knowledgeFlags }

type knowledgeListing struct {
	Tasks      []knowledge.TaskListing    `json:"tasks"`
	Rules      []knowledge.ProjectRule    `json:"rules"`
	Components []knowledge.Component      `json:"components"`
	Faults     []knowledge.KnowledgeFault `json:"faults"`
}

func (c knowledgeList) Run() error {
	return c.with(func(k *knowledge.Store) error {
		if err := k.Notice(); err != nil {
			return err
		}
		all := knowledgeListing{Faults: k.Check()}
		all.Tasks, _ = k.Tasks()
		all.Rules, _ = k.Rules()
		all.Components, _ = k.Components()
		return show(c.JSON, all, all.write)
	})
}

func (all knowledgeListing) write(p *page) {
	heading := func(title string, count int) {
		if count > 0 && p.Len() > 0 {
			p.line("")
		}
		if count > 0 {
			p.line("%s", title)
		}
	}
	heading("Tasks", len(all.Tasks))
	for _, task := range all.Tasks {
		p.line("  %s (%s, %d of %s done)\n    %s", task.ID, task.Status, task.StepsDone, plural(task.Steps, "step"), knowledge.Printable(task.Title))
	}
	heading("Rules", len(all.Rules))
	for _, rule := range all.Rules {
		p.line("  %s (%s, for %s)\n    %s", rule.ID, rule.Status, rule.Scope(), knowledge.Printable(rule.Text))
	}
	heading("Components", len(all.Components))
	for _, component := range all.Components {
		p.line("  %s", strings.ReplaceAll(component.Outline(all.Components), "\n", "\n  "))
	}
	heading("Invalid", len(all.Faults))
	p.knowledgeFaults(all.Faults)
	if p.Len() == 0 {
		p.line("This project has no knowledge yet. /rule-add, /plan and /init --survey make some.")
	}
}

type knowledgeCheck struct{ knowledgeFlags }

func (c knowledgeCheck) Run() error {
	return c.with(func(k *knowledge.Store) error {
		faults := k.Check()
		err := show(c.JSON, faults, func(p *page) {
			if p.knowledgeFaults(faults); len(faults) == 0 {
				p.line("No file in %s is invalid.", knowledge.Folder)
			}
		})
		if err == nil && len(faults) > 0 {
			return failure{code: exitError}
		}
		return err
	})
}

type knowledgePick struct {
	knowledgeFlags
	Words []string `arg:"" optional:"" help:"The request."`
	Path  []string `sep:"none" placeholder:"PATH" help:"A file or a glob that it touches. May be repeated."`
	Tag   []string `placeholder:"TAG" help:"A domain that it is in. May be repeated."`
}

func (c knowledgePick) Run() error {
	return c.with(func(k *knowledge.Store) error {
		for i, name := range c.Path {
			c.Path[i] = filepath.ToSlash(filepath.Clean(name))
		}
		picked := k.Relevant(knowledge.Query{Text: strings.Join(c.Words, " "), Paths: c.Path, Tags: c.Tag})
		return show(c.JSON, picked, func(p *page) {
			if picked.Text == "" {
				picked.Text = "Nothing bears on that."
			}
			p.line("%s", picked.Text)
		})
	})
}

type ruleChoice struct {
	knowledgeFlags
	Rules []string `arg:"" name:"rule" help:"The ids of the rules."`
}

// set goes on after a rule that fails, so that one slip spares the rest.
func (c ruleChoice) set(status knowledge.RuleStatus) error {
	return c.with(func(k *knowledge.Store) error {
		changed, failures := []knowledge.ProjectRule{}, []error{}
		for _, id := range c.Rules {
			if rule, err := k.SetRuleStatus(knowledge.User, id, status, ""); err != nil {
				failures = append(failures, err)
			} else {
				changed = append(changed, rule)
			}
		}
		return errors.Join(append(failures, show(c.JSON, changed, func(p *page) {
			for _, rule := range changed {
				p.line("%s is %s: %s", rule.ID, rule.Status, knowledge.Printable(rule.Text))
			}
		}))...)
	})
}

type (
	knowledgeAccept struct{ ruleChoice }
	knowledgeRetire struct{ ruleChoice }
)

func (c knowledgeAccept) Run() error { return c.set(knowledge.RuleActive) }
func (c knowledgeRetire) Run() error { return c.set(knowledge.RuleRetired) }
