package cli

import (
	"cmp"
	"slices"

	"transom/app/ipc"
	"transom/backend/doctor"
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
	findings := doctor.Examine(interrupted, doctor.Options{Dir: folder.Root(), Config: c.Overrides.options(), FindDesktop: findDesktop})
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
