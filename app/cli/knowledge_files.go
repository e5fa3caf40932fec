package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"transom/backend/knowledge"
)

type knowledgeDocs struct {
	knowledgeFlags
	Out string `placeholder:"FOLDER" help:"Where the pages go, from the project's folder; by default docs/project."`
}

func (c knowledgeDocs) Run() error {
	return c.with(func(k *knowledge.Store) error {
		docs, err := k.GenerateDocs(cmp.Or(c.Out, knowledge.DocsFolder))
		if err != nil {
			return err
		}
		err = show(c.JSON, docs, func(p *page) {
			for _, name := range docs.Written {
				p.line("Wrote %s", pathCell(name))
			}
			p.knowledgeFaults(docs.Skipped)
		})
		if err == nil && len(docs.Skipped) > 0 {
			return failure{code: exitError}
		}
		return err
	})
}

type knowledgeAudit struct {
	knowledgeFlags
	Limit int `default:"50" help:"How many changes to list; 0 for all."`
}

func (c knowledgeAudit) Run() error {
	if c.Limit < 0 {
		return usage(errors.New("--limit must be 0 or more."))
	}
	return c.with(func(k *knowledge.Store) error {
		if err := k.Notice(); err != nil {
			return err
		}
		changes, faults := k.Audit(c.Limit)
		for _, fault := range faults {
			fmt.Fprintln(os.Stderr, "transom:", knowledge.Printable(fault.Error()))
		}
		return show(c.JSON, changes, func(p *page) {
			for _, change := range changes {
				what := fmt.Sprintf("%s %s %s %s", change.By, change.Session, change.Action, change.File)
				if len(change.Changes) > 0 {
					what += " (" + strings.Join(change.Changes, "; ") + ")"
				}
				p.line("%s  %s", change.At.Local().Format(time.DateTime), knowledge.Printable(what))
			}
			if len(changes) == 0 {
				p.line("No change to this project's knowledge is recorded.")
			}
		})
	})
}

type knowledgeRebuild struct{ knowledgeFlags }

func (c knowledgeRebuild) Run() error {
	return c.with(func(k *knowledge.Store) error {
		if !k.Exists() {
			return errors.New("This project has no knowledge yet, so there is nothing to list.")
		}
		aside, err := k.Rebuild()
		if err != nil {
			return err
		}
		return show(c.JSON, map[string]string{"setAside": aside}, func(p *page) {
			if p.line("The registry is up to date."); aside != "" {
				p.line("The invalid one is kept as %s.", aside)
			}
		})
	})
}
