package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"transom/app/ipc"
	"transom/backend/workspace"
)

type openCommand struct {
	Dir     string  `arg:"" optional:"" help:"The project's folder; by default the last one opened, or that of the session."`
	Earlier earlier `embed:""`
}

func (c openCommand) Run() error {
	var args []string
	if c.Dir != "" {
		folder, err := workspace.Open(c.Dir)
		if err != nil {
			return usage(fmt.Errorf("%w\nIf you meant a command, see `transom --help`.", err))
		}
		args = append(args, folder.Root())
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("There is no display for the window. Use `transom run`, or `transom serve` with a browser.")
	}
	program, err := ipc.FindProgram(ipc.DesktopProgram)
	if err != nil {
		return err
	}
	if c.Earlier != (earlier{}) {
		if args, err = c.sessionArguments(); err != nil {
			return err
		}
	}
	if runtime.GOOS == "windows" {
		return exec.Command(program, args...).Start()
	}
	return syscall.Exec(program, append([]string{program}, args...), os.Environ())
}

func (c openCommand) sessionArguments() ([]string, error) {
	db, err := openStore()
	if err != nil {
		return nil, err
	}
	defer db.Close()
	dir, id, err := c.Earlier.forWindow(db, c.Dir)
	return []string{dir, id}, err
}
