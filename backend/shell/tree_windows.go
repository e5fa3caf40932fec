package shell

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const powerShellUTF8 = `[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); `

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// findInterpreter looks beside git, because the bash on the PATH is usually the launcher of WSL.
func findInterpreter() interpreter {
	installs := []string{filepath.Join(os.Getenv("ProgramFiles"), "Git")}
	if git, err := exec.LookPath("git"); err == nil {
		installs = append(installs, filepath.Join(git, "..", ".."), filepath.Join(git, "..", "..", ".."))
	}
	for _, install := range installs {
		if path, err := exec.LookPath(filepath.Join(install, "bin", "bash.exe")); err == nil && filepath.IsAbs(path) {
			return interpreter{"bash", path}
		}
	}
	if path, err := exec.LookPath("pwsh"); err == nil {
		return interpreter{"powershell", path}
	}
	return interpreter{"powershell", "powershell.exe"}
}

// tree is a job object. Windows ends its processes when its handle closes, also if Transom is killed.
type tree struct {
	job windows.Handle
}

func startTree(cmd *exec.Cmd, shell interpreter, command Command) (*tree, error) {
	if command.Sandbox != nil {
		return nil, errors.New("there is no sandbox on Windows")
	}
	line := command.Line
	if shell.name == "bash" {
		// Git Bash unquotes its arguments by rules of its own; a variable arrives unchanged.
		cmd.Args = append(cmd.Args, "-c", `eval "$TRANSOM_COMMAND"`)
		cmd.Env = append(cmd.Env, "TRANSOM_COMMAND="+line)
	} else {
		cmd.Args = append(cmd.Args, "-NoProfile", "-NonInteractive", "-Command", powerShellUTF8+line)
	}
	job, err := newJobObject()
	if err != nil {
		return nil, err
	}
	// Suspended, the shell cannot start a child before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	if err := resumeInJob(cmd.Process.Pid, job); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = windows.CloseHandle(job)
		return nil, err
	}
	return &tree{job}, nil
}

func newJobObject() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

func resumeInJob(pid int, job windows.Handle) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// terminate kills, since Windows has no way to ask a process without a console to end.
func (t *tree) terminate() { _ = windows.TerminateJobObject(t.job, 1) }

// kill ends the processes and releases the tree. It never reports survivors:
// the job also holds the console host, which outlives every shell by a moment.
func (t *tree) kill() bool {
	t.terminate()
	_ = windows.CloseHandle(t.job)
	return false
}

func exitCode(state *os.ProcessState) int { return state.ExitCode() }

// stopCopying has nothing to do: no process can leave the job, so the pipe closes when that ends.
func stopCopying(*os.File) {}

func copyOutput(sink io.Writer, pipe *os.File) { _, _ = io.Copy(sink, pipe) }
