package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// bwrapPath prefers the system's program, since a folder on the PATH may be one that commands can write.
var bwrapPath = sync.OnceValue(func() string { return systemProgram("bwrap") })

func systemProgram(name string) string {
	for _, candidate := range []string{"/usr/bin/" + name, "/usr/local/bin/" + name, name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

func probeBubblewrap() (string, error) {
	if bwrapPath() == "" {
		return "", errors.New("The program bwrap is not installed")
	}
	if err := try(append(bubblewrapBase(), "--")); err != nil {
		return "", fmt.Errorf("The program bwrap does not work here (%w)", err)
	}
	return "Commands can still read your files, use ssh-agent and local servers, and create hooks or settings files that the project does not have yet. " +
		"With the network on, they can also reach an X11 display.", nil
}

// bubblewrapBase shows the system read-only, without its devices or its other processes. The command stays in the
// caller's session, where the caller's signals reach it; that session should have no terminal.
func bubblewrapBase() []string {
	argv := []string{bwrapPath(), "--unshare-pid", "--unshare-ipc", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"}
	if os.Geteuid() == 0 {
		argv = append(argv, "--cap-drop", "ALL")
		for _, kept := range keptCapabilities {
			argv = append(argv, "--cap-add", kept.name)
		}
	}
	return argv
}

func bubblewrapPrefix(l layout, network bool) ([]string, error) {
	argv := bubblewrapBase()
	for _, device := range graphicsDevices() {
		argv = append(argv, "--dev-bind-try", device, device)
	}
	var last []string
	for _, r := range l {
		switch {
		case r.path == "/": // a project that is the whole system
			argv = append(argv, "--bind", "/", "/", "--dev", "/dev", "--proc", "/proc")
		case !exists(r.path): // a mount would create it
		case r.access <= pinned:
			argv = append(argv, "--bind-try", r.path, r.path)
		case r.access == readOnly:
			argv = append(argv, "--ro-bind-try", r.path, r.path)
		case !isFolder(r.path):
			argv = append(argv, "--ro-bind", os.DevNull, r.path)
		case r.access == sealed:
			argv = append(argv, "--tmpfs", r.path)
		default:
			argv = append(argv, "--tmpfs", r.path)
			last = append(last, "--remount-ro", r.path)
		}
	}
	argv = append(argv, last...)

	var before []string
	switch {
	case !network:
		if before = sharedLoopback().enter; before == nil {
			argv = append(argv, "--unshare-net")
		}
	case strings.Contains(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), "abstract=") && landlockVersion() >= scopesVersion:
		before = []string{ownProgram(), confineFlag, onlySockets, "--"} // such a bus has no file to cover
	}
	return slices.Concat(before, argv, []string{"--"}), nil
}

// ownProgram names the running program even after its file was replaced, as a command might replace it.
func ownProgram() string { return "/proc/" + strconv.Itoa(os.Getpid()) + "/exe" }

func graphicsDevices() []string {
	devices, _ := filepath.Glob("/dev/nvidia*")
	return slices.DeleteFunc(append(devices, "/dev/dri", "/dev/kfd", "/dev/dxg"), func(path string) bool { return !exists(path) })
}
