package cli

import (
	"cmp"
	"slices"

	"transom/app/ipc"
	"transom/backend/config"
	"transom/backend/doctor"
	"transom/backend/engine"
	"transom/backend/store"
	"transom/backend/workspace"
)

type doctorCommand struct {
	Dir       string    `help:"The project whose settings count; by default the current folder."`
	JSON      bool      `help:"Print a JSON array."`
	Overrides overrides `embed:""`
}

func (c doctorCommand) Run() error {
	folder, err := workspace.Open(cmp.Or(c.Dir, "."))
	if err != nil {
		return err
	}
	interrupted, stop := interruptions()
	defer stop()
	findDesktop := func() (string, error) { return ipc.FindProgram(ipc.DesktopProgram) }
	findings := doctor.Examine(interrupted, doctor.Options{
		Dir: folder.Root(), Config: c.Overrides.options(), FindDesktop: findDesktop, UserHome: config.UserHome(),
		Hooks: func(db *store.Store, settings *config.Config) (doctor.Listing, error) {
			return listHooks(db, settings, folder)
		},
	})
	if interrupted.Err() != nil {
		return failure{code: exitInterrupted}
	}
	err = show(c.JSON, findings, func(p *page) {
		for _, finding := range findings {
			if p.line("%-5s %-16s %s", finding.Status, finding.Check, oneLine(finding.Detail)); finding.Remedy != "" {
				p.line("%22s → %s", "", oneLine(finding.Remedy))
			}
		}
	})
	if err == nil && slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Status == doctor.Fail }) {
		return failure{code: exitError}
	}
	return err
}

func listHooks(db *store.Store, settings *config.Config, folder *workspace.Workspace) (doctor.Listing, error) {
	project := engine.New(engine.Options{Store: db, Config: settings, Workspace: folder, Listener: deaf{}, UserHome: config.UserHome()})
	defer project.Close()
	list, err := project.Hooks()
	listing := doctor.Listing{Count: len(list.Hooks), Faults: list.Faults, OffBy: list.OffBy}
	for _, hook := range list.Hooks {
		if hook.Withheld {
			listing.Withheld++
		}
	}
	return listing, err
}
