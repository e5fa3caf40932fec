//go:build unix

package shell

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"transom/backend/sandbox"
)

const (
	// announce names the shell to the watchdog before it runs the command, so
	// there is no moment at which Transom's death would go unnoticed.
	announce = `echo $$ >&3; exec 3>&-; `
	evaluate = `transom_command=$1; shift; eval "$transom_command"`
	// returnToFolder keeps a command from running elsewhere if the sandbox hides its folder.
	returnToFolder = `cd -- "$1" || exit; shift; `
	// watchdog reads the command's session id, then waits for the pipe to close, as it does when Transom dies.
	watchdog = `read -r id || exit; read -r _; kill -s KILL -- "-$id"; pkill -KILL -s "$id"`
	// pipeCapacity is the most that a pipe can hold.
	pipeCapacity = 1 << 20
)

func findInterpreter() interpreter {
	if path, err := exec.LookPath("bash"); err == nil {
		return interpreter{"bash", path}
	}
	return interpreter{"sh", "/bin/sh"}
}

// tree is a command's session, which has no controlling terminal.
type tree struct {
	session  int
	confined bool
	watchdog *exec.Cmd
	lifeline *os.File
}

func startTree(cmd *exec.Cmd, shell interpreter, command Command) (*tree, error) {
	args, err := arguments(shell, command)
	if err != nil {
		return nil, err
	}
	t, err := startWatchdog()
	if err != nil {
		return nil, err
	}
	t.confined = command.Sandbox != nil
	cmd.Args = args
	cmd.ExtraFiles = []*os.File{t.lifeline}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		t.dismissWatchdog()
		return nil, err
	}
	t.session = cmd.Process.Pid
	return t, nil
}

func arguments(shell interpreter, command Command) ([]string, error) {
	if command.Sandbox == nil {
		return []string{shell.name, "-c", announce + evaluate, shell.name, command.Line}, nil
	}
	confined, err := command.Sandbox.Wrap([]string{shell.path, "-c", returnToFolder + evaluate, shell.name, command.Dir, command.Line})
	// Process ids differ inside, so a shell outside announces. Under the name sh it reads no start-up file.
	return append([]string{"sh", "-c", announce + `exec "$@"`, "sh"}, confined...), err
}

func startWatchdog() (*tree, error) {
	reader, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	cmd := exec.Command("/bin/sh", "-c", watchdog)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH")}
	cmd.Dir, cmd.Stdin = "/", reader
	// In a session of its own, it survives a signal to Transom's whole group.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		lifeline.Close()
		return nil, err
	}
	return &tree{watchdog: cmd, lifeline: lifeline}, nil
}

func (t *tree) dismissWatchdog() {
	_ = t.watchdog.Process.Kill()
	_ = t.watchdog.Wait()
	t.lifeline.Close()
}

// terminate asks the processes to end, so that git, for one, removes its lock files.
func (t *tree) terminate() { t.signal(unix.SIGTERM) }

// kill ends the processes, reports whether there were any, and releases the tree.
func (t *tree) kill() bool {
	defer t.dismissWatchdog()
	return t.signal(unix.SIGKILL)
}

// signal reaches every group of the session, since programs such as timeout move to a group of their own.
func (t *tree) signal(signal unix.Signal) (reached bool) {
	groups := map[int]bool{t.session: true}
	ofCommand := !t.confined // a sandbox has processes of its own
	for _, pid := range processIDs() {
		if session, err := unix.Getsid(pid); err != nil || session != t.session {
			continue
		}
		ofCommand = ofCommand || !sandbox.Idle(pid)
		if group, err := unix.Getpgid(pid); err == nil && group > 1 {
			groups[group] = true
		}
	}
	for group := range groups {
		reached = unix.Kill(-group, signal) == nil || reached
	}
	return reached && ofCommand
}

func exitCode(state *os.ProcessState) int {
	if state == nil {
		return -1
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// stopCopying makes copyOutput return even if a daemon that left the session holds the pipe.
func stopCopying(pipe *os.File) { _ = pipe.SetReadDeadline(time.Now()) }

// copyOutput copies until the pipe closes or, after stopCopying, until it is empty.
func copyOutput(sink io.Writer, pipe *os.File) {
	if _, err := io.Copy(sink, pipe); !errors.Is(err, os.ErrDeadlineExceeded) {
		return
	}
	raw, err := pipe.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(fd uintptr) {
		chunk := make([]byte, 32<<10)
		for range pipeCapacity / len(chunk) {
			n, _ := unix.Read(int(fd), chunk) // does not block
			if n <= 0 {
				return
			}
			_, _ = sink.Write(chunk[:n])
		}
	})
}
