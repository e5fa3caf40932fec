package cli

import (
	"fmt"

	"transom/backend/config"
)

type trustCommand struct {
	Dir    string `arg:"" optional:"" help:"The project's folder; by default the current one."`
	Revoke bool   `xor:"action" help:"Take the trust back."`
	Show   bool   `xor:"action" help:"Only show what the folder would run or set, and whether it is trusted."`
}

func (c trustCommand) Run() error {
	return scopeFlags{Dir: c.Dir}.with(func(settings *config.Config, scope config.Scope) error {
		trust, err := settings.Trust(scope.Dir)
		if err != nil {
			return err
		}
		state := "is not trusted"
		switch {
		case c.Revoke:
			err = settings.SetTrust(scope.Dir, "", false)
			trust.Items = nil
		case !c.Show:
			state, err = "is now trusted", settings.SetTrust(scope.Dir, trust.Version, true)
		case trust.AgentsWait:
			state = "is trusted, but for its new or changed agents"
		case trust.Trusted:
			state = "is trusted"
		case trust.Lapsed:
			state = "has changed since you trusted it"
		}
		if err != nil {
			return err
		}
		fmt.Printf("%s %s.\n", plain(scope.Dir), state)
		for _, item := range trust.Items {
			printTrustItem(item)
		}
		return nil
	})
}

func printTrustItem(item config.TrustItem) {
	changed := ""
	if item.Changed {
		changed = ", changed"
	}
	fmt.Printf("\n%s (%s%s)\n", oneLine(item.Path), item.What, changed)
	for _, line := range item.Lines {
		fmt.Println("  " + oneLine(line))
	}
}
