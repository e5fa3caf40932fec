package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"

	"transom/backend/workspace"
)

// The versions of Landlock that first let a program do these things.
const (
	renameVersion   = 2 // move a file between folders, which builds need
	truncateVersion = 3
	scopesVersion   = 6
	socketsVersion  = 9
)

// A process can only confine itself, so Transom runs its own program as: confineFlag [option | rule]... -- command.
const (
	confineFlag = "--transom-confine"
	offline     = "offline"
	onlySockets = "only-sockets"
)

// This is in init so that every program that links the package can do it, tests included, and before it does anything else.
func init() {
	if len(os.Args) < 2 || os.Args[1] != confineFlag {
		return
	}
	fmt.Fprintln(os.Stderr, "transom sandbox:", confineAndRun(os.Args[2:]))
	os.Exit(125)
}

func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

func probeLandlock() (string, error) {
	version := landlockVersion()
	if version < renameVersion {
		return "", errors.New("The kernel's Landlock is missing, turned off or too old")
	}
	prefix, _ := landlockPrefix(nil, true)
	if err := try(prefix); err != nil {
		return "", fmt.Errorf("Landlock does not work here (%w)", err)
	}
	gaps := "Commands can still read your files and change their modes, use local servers, and change git's hooks and config and the project's Transom settings. " +
		"Transom's own data is open to them if it lies in a folder that they may write. "
	if version < truncateVersion {
		gaps += "On this kernel they can also empty any file of yours. "
	}
	if version < socketsVersion {
		gaps += "On this kernel they can leave the sandbox through the desktop's bus or a container engine. "
	}
	return gaps + "Bubblewrap protects more, where it works.", nil
}

func landlockPrefix(l layout, network bool) ([]string, error) {
	argv := []string{ownProgram(), confineFlag}
	if !network {
		argv = append(argv, offline)
	}
	for _, r := range l {
		argv = append(argv, string(rune('0'+r.access))+r.path)
	}
	return append(argv, "--"), nil
}

// confineAndRun returns only if it fails. It must stay on one thread, as code does during init.
func confineAndRun(args []string) error {
	end := slices.Index(args, "--")
	if end < 0 || end == len(args)-1 {
		return errors.New("no command was given")
	}
	options, argv := args[:end], args[end+1:]
	program, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	if err := confine(options); err != nil {
		return err
	}
	return syscall.Exec(program, argv, os.Environ())
}

func confine(options []string) error {
	var l layout
	for _, option := range options {
		switch {
		case option == onlySockets:
			return landlock.Config{Scoped: ll.ScopeAbstractUnixSocket}.RestrictScoped()
		case strings.Index(option, "/") == 1:
			l = append(l, rule{option[1:], access(option[0] - '0')})
		}
	}
	if err := restrict(l, landlockVersion()); err != nil {
		return err
	}
	if err := dropCapabilities(); err != nil {
		return err
	}
	if slices.Contains(options, offline) {
		return refuseNetwork()
	}
	return nil
}

// restrict asks for exactly what the kernel has. The library's best effort could be no protection at all.
func restrict(l layout, version int) error {
	const read = ll.AccessFSReadFile
	var writeFile landlock.AccessFSSet = read | ll.AccessFSWriteFile
	if version >= truncateVersion {
		writeFile |= ll.AccessFSTruncate
	}
	write := writeFile | ll.AccessFSRemoveDir | ll.AccessFSRemoveFile | ll.AccessFSRefer |
		ll.AccessFSMakeDir | ll.AccessFSMakeReg | ll.AccessFSMakeSock | ll.AccessFSMakeFifo | ll.AccessFSMakeSym
	config := landlock.Config{HandledAccessFS: write | ll.AccessFSMakeChar | ll.AccessFSMakeBlock}
	if version >= scopesVersion {
		config.Scoped = ll.ScopeAbstractUnixSocket | ll.ScopeSignal
	}

	devices := append(graphicsDevices(), "/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx", "/dev/pts")
	rules := []landlock.Rule{
		landlock.PathAccess(read, slices.Concat(allBut("/", l.paths(hidden)), l.paths(readOnly))...).IgnoreIfMissing(),
		landlock.PathAccess(write, l.paths(writable)...).IgnoreIfMissing(),
		landlock.PathAccess(writeFile, devices...).IgnoreIfMissing(),
	}
	if version >= socketsVersion {
		config.HandledAccessFS |= ll.AccessFSResolveUnix
		reachable := slices.Concat(allBut("/", l.paths(sealed)), l.paths(readOnly))
		rules = append(rules, landlock.PathAccess(ll.AccessFSResolveUnix, reachable...).IgnoreIfMissing())
	}
	return config.Restrict(rules...)
}

func (l layout) paths(a access) (paths []string) {
	for _, r := range l {
		if r.access == a {
			paths = append(paths, r.path)
		}
	}
	return paths
}

// allBut covers a path without the excluded ones, by naming what lies beside them: Landlock can grant but not deny.
func allBut(path string, excluded []string) (covered []string) {
	if slices.Contains(excluded, path) {
		return nil
	}
	if !slices.ContainsFunc(excluded, func(other string) bool { return workspace.Within(path, other) }) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		// A link's target is judged where it lies, and a dead mount can't be opened.
		if info, err := entry.Info(); err == nil && info.Mode()&os.ModeSymlink == 0 {
			covered = append(covered, allBut(filepath.Join(path, entry.Name()), excluded)...)
		}
	}
	return covered
}
