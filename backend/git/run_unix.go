//go:build unix

package git

import "os/exec"

func hideWindow(*exec.Cmd) {}
