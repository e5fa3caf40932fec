package ipc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Transom's two programs.
const (
	CommandProgram = "transom"
	DesktopProgram = "transom-desktop"
)

// FindProgram returns the path of one of Transom's programs.
func FindProgram(name string) (string, error) {
	if self, err := os.Executable(); err == nil {
		if program, err := exec.LookPath(filepath.Join(filepath.Dir(self), name)); err == nil {
			return program, nil
		}
	}
	program, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside this program nor on the PATH. `make install` installs both.", name)
	}
	return program, nil
}

// Detached returns a command for one of Transom's programs that outlives this process and its terminal.
func Detached(name string, args ...string) (*exec.Cmd, error) {
	program, err := FindProgram(name)
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, args...)
	command.SysProcAttr = detached()
	return command, nil
}
