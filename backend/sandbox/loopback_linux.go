package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
)

// loopback is a network of nothing but a loopback device. All commands without
// a network share it, so that one can reach the server that another started.
type loopback struct {
	// enter is the prefix that joins it, or nil if each command must make its own.
	enter []string
	// held keeps the namespaces alive for as long as Transom runs.
	held []*os.File
}

var sharedLoopback = sync.OnceValue(func() loopback {
	made, err := makeLoopback()
	if err != nil || try(slices.Concat(made.enter, bubblewrapBase(), []string{"--"})) != nil {
		for _, namespace := range made.held {
			namespace.Close()
		}
		return loopback{}
	}
	return made
})

func makeLoopback() (made loopback, err error) {
	maker := exec.Command(bwrapPath(), "--unshare-net", "--dev-bind", "/", "/", "/bin/sh", "-c", "echo $$; read -r _")
	maker.Dir, maker.Env = "/", []string{}
	input, err := maker.StdinPipe()
	if err != nil {
		return made, err
	}
	output, err := maker.StdoutPipe()
	if err != nil {
		return made, err
	}
	if err := maker.Start(); err != nil {
		return made, err
	}
	defer func() {
		input.Close()
		_ = maker.Wait()
	}()
	var pid int
	if _, err := fmt.Fscanln(output, &pid); err != nil {
		return made, err
	}

	kinds := []string{"net"}
	if os.Geteuid() != 0 {
		kinds = append(kinds, "user")
	}
	made.enter = []string{systemProgram("nsenter"), "--preserve-credentials"}
	for _, kind := range kinds {
		namespace, err := os.Open(fmt.Sprintf("/proc/%d/ns/%s", pid, kind))
		if err != nil {
			return made, err
		}
		made.held = append(made.held, namespace)
		made.enter = append(made.enter, fmt.Sprintf("--%s=/proc/%d/fd/%d", kind, os.Getpid(), namespace.Fd()))
	}
	return made, nil
}
