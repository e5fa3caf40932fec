//go:build unix

package shell

import (
	"os"

	"golang.org/x/sys/unix"
)

// SignalSession sends a signal to every process of the session that leader began.
func SignalSession(leader int, signal unix.Signal) { (&tree{session: leader}).signal(signal) }

// ExitCode is a process's code as a shell gives it: for a signal, 128 plus its number.
func ExitCode(state *os.ProcessState) int { return exitCode(state) }
