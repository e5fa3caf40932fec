//go:build unix

package terminal

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	words "mvdan.cc/sh/v3/shell"

	"transom/backend/shell"
)

// console is a shell that leads a session on a pseudo-terminal. If Transom dies, the system hangs it up.
type console struct {
	cmd           *exec.Cmd
	input, output *os.File
}

func splitWords(commandLine string) ([]string, error) { return words.Fields(commandLine, os.Getenv) }

func startConsole(p program, dir string, environment []string, size Size) (*console, error) {
	cmd := exec.Command(p[0], p[1:]...)
	cmd.Dir, cmd.Env = dir, environment
	blocking, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(size.Columns), Rows: uint16(size.Rows)})
	if err != nil {
		return nil, err
	}
	defer blocking.Close()
	// Only a file that doesn't block can be closed under a read or a write.
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	_ = unix.SetNonblock(fd, true) // fails only for a bad descriptor
	master := os.NewFile(uintptr(fd), "pty")
	return &console{cmd: cmd, input: master, output: master}, nil
}

// control does nothing once the terminal is closed.
func (c *console) control(use func(fd int)) {
	if raw, err := c.output.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}

func (c *console) resize(size Size) {
	c.control(func(fd int) {
		_ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(size.Columns), Row: uint16(size.Rows)})
	})
}

func (c *console) wait() int {
	_ = c.cmd.Wait() // ProcessState tells how it ended
	return shell.ExitCode(c.cmd.ProcessState)
}

func (c *console) hangUp() { shell.SignalSession(c.cmd.Process.Pid, unix.SIGHUP) }
func (c *console) kill()   { shell.SignalSession(c.cmd.Process.Pid, unix.SIGKILL) }
func (c *console) close()  { c.output.Close() }

// folders returns the current folders of the program in the foreground and of the shell.
func (c *console) folders() (folders []string) {
	var pids []int
	c.control(func(fd int) {
		if group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP); err == nil && group > 0 && group != c.cmd.Process.Pid {
			pids = append(pids, group)
		}
		pids = append(pids, c.cmd.Process.Pid)
	})
	for _, pid := range pids {
		if folder := folderOf(pid); folder != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

func folderOf(pid int) string {
	if runtime.GOOS != "darwin" {
		folder, _ := os.Readlink(fmt.Sprintf("/proc/%d/cwd", pid))
		return folder
	}
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	fields, _ := exec.CommandContext(ctx, "/usr/sbin/lsof", "-a", "-d", "cwd", "-Fn", "-p", strconv.Itoa(pid)).Output()
	_, folder, _ := strings.Cut(string(fields), "\nn")
	return strings.TrimSuffix(folder, "\n")
}
