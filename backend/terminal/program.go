package terminal

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"transom/backend/secret"
)

// program is a shell's absolute path, and then its arguments.
type program []string

func (p program) name() string { return strings.TrimSuffix(filepath.Base(p[0]), ".exe") }

func findProgram(commandLine string) (program, error) {
	if commandLine == "" {
		return ownShell(), nil
	}
	// A path with spaces needs no quotes if it stands alone.
	if path, found := lookUp(commandLine); found {
		return program{path}, nil
	}
	words, err := splitWords(commandLine)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("The shell %q can't be read as a command line. Correct terminal.shell in Settings.", commandLine)
	}
	path, found := lookUp(words[0])
	if !found {
		return nil, fmt.Errorf("The shell %q was not found. Give its full path as terminal.shell in Settings, or leave that empty.", words[0])
	}
	return append(program{path}, words[1:]...), nil
}

func lookUp(name string) (path string, found bool) {
	path, err := exec.LookPath(name)
	return path, err == nil && filepath.IsAbs(path)
}

func ownShell() program {
	names, last := []string{os.Getenv("SHELL"), "bash"}, "/bin/sh"
	if runtime.GOOS == "windows" {
		names, last = []string{"pwsh", "powershell"}, os.Getenv("ComSpec")
	}
	for _, name := range names {
		if path, found := lookUp(name); found && runtime.GOOS == "darwin" {
			return program{path, "-l"} // no login has happened there before a terminal opens
		} else if found {
			return program{path}
		}
	}
	return program{last}
}

// outerTerminal are the variables that describe a terminal in which Transom itself was started.
var outerTerminal = []string{"TERM", "COLORTERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "COLUMNS", "LINES", "TMUX", "TMUX_PANE", "STY", "GPG_TTY", "VTE_VERSION", "PWD"}

func environment() []string {
	variables := slices.DeleteFunc(secret.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(outerTerminal, name)
	})
	// A launcher may set no locale, and a shell then mangles all but ASCII.
	if os.Getenv("LANG") == "" && runtime.GOOS == "darwin" {
		variables = append(variables, "LANG=en_US.UTF-8")
	} else if os.Getenv("LANG") == "" {
		variables = append(variables, "LANG=C.UTF-8")
	}
	return append(variables, "TERM=xterm-256color", "COLORTERM=truecolor", "TERM_PROGRAM=transom")
}
