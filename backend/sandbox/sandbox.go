// Package sandbox has the operating system limit what a command may write and reach.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// The names of the mechanisms.
const (
	Bubblewrap = "bubblewrap"
	Landlock   = "Landlock"
	Seatbelt   = "Seatbelt"
)

const probeTimeout = 20 * time.Second

// Policy is what a command may do. All paths are absolute and real.
type Policy struct {
	// Project and Writable may be written, beside temporary folders and tool caches.
	Project  string
	Writable []string
	// Home is Transom's own data, of which only Spills and the skills may be read.
	Home, Spills string
	Network      bool
	// Mechanism is the name of the one to use, or empty for the best that works.
	Mechanism string
}

// SandboxSupport says what this system offers. Name is empty if there is no sandbox, and Note then says why and how to get one.
// Otherwise Note says what the sandbox does not protect.
type SandboxSupport struct {
	Name string `json:"name"`
	Note string `json:"note"`
}

// mechanism is one way to confine a command.
type mechanism struct {
	name string
	// probe tries the mechanism once, and returns what it does not protect.
	probe func() (gaps string, err error)
	// prefix returns the words to put before a command's own.
	prefix func(l layout, network bool) ([]string, error)
	// refusals are the system's words for a write that the mechanism stops.
	refusals []string
}

// Support finds out once.
func Support() SandboxSupport {
	m, err := choose("")
	if err != nil {
		return SandboxSupport{Note: err.Error()}
	}
	gaps, _ := m.probe()
	return SandboxSupport{Name: m.name, Note: gaps}
}

// Check says why a mechanism does not work here, if it doesn't.
func Check(name string) error {
	_, err := choose(name)
	return err
}

func choose(name string) (mechanism, error) {
	var reasons []string
	for _, m := range mechanisms {
		if name != "" && name != m.name {
			continue
		}
		_, err := m.probe()
		if err == nil {
			return m, nil
		}
		reasons = append(reasons, err.Error()+".")
	}
	if name != "" && len(reasons) == 0 {
		return mechanism{}, fmt.Errorf("This system has no %s.", name)
	}
	return mechanism{}, errors.New(strings.Join(append(reasons, remedy), " "))
}

// Wrap returns the program and arguments that run argv under the policy. A nil policy leaves argv as it is.
// It creates the missing caches of installed tools, since a command could not.
func (p *Policy) Wrap(argv []string) ([]string, error) {
	if p == nil {
		return argv, nil
	}
	m, err := choose(p.Mechanism)
	if err != nil {
		return nil, fmt.Errorf("there is no sandbox. %w", err)
	}
	if p.Project == p.Home {
		return nil, errors.New("the project is Transom's own data folder, which the sandbox hides. Open another folder, or set TRANSOM_HOME to one")
	}
	prefix, err := m.prefix(p.layout(), p.Network)
	if err != nil {
		return nil, err
	}
	return append(prefix, argv...), nil
}

// Idle reports whether a process has gone, or is bubblewrap's own with nothing left to look after. That one ends a moment after its command.
func Idle(pid int) bool {
	if runtime.GOOS != "linux" {
		return false
	}
	dir := fmt.Sprintf("/proc/%d/task/%d/", pid, pid)
	name, err := os.ReadFile(dir + "comm")
	children, _ := os.ReadFile(dir + "children")
	return err != nil || string(name) == "bwrap\n" && len(children) == 0
}

// try runs an empty command behind a prefix.
func try(prefix []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, prefix[0])
	cmd.Args = append(append(cmd.Args, prefix[1:]...), "/bin/sh", "-c", ":")
	cmd.Dir, cmd.Env, cmd.WaitDelay = "/", []string{}, time.Second
	output, err := cmd.CombinedOutput()
	if reason, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n")); err != nil && len(reason) > 0 {
		return fmt.Errorf("%.200s", reason)
	}
	return err
}
