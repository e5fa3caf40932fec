//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach leaves a program no terminal to prompt on. A cancel reaches its hooks too, and lets git remove its locks.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
