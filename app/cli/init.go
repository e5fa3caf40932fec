package cli

import (
	"fmt"

	"transom/backend/scaffold"
	"transom/backend/workspace"
)

type initCommand struct {
	Dir string `default:"." help:"The project's folder."`
}

func (c initCommand) Run() error {
	folder, err := workspace.Open(c.Dir)
	if err != nil {
		return err
	}
	report, err := scaffold.Init(folder.Root())
	if err == nil {
		_, err = fmt.Println(plain(report))
	}
	return err
}
