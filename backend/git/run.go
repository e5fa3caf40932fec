package git

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"transom/backend/secret"
	"transom/backend/textfile"
)

const (
	maxOutput    = 64 << 20
	maxComplaint = 1000
)

// redirecting are the variables that would point git at another repository or config, or change what a path means.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE", "GIT_CONFIG",
	"GIT_CONFIG_PARAMETERS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_DIFF_OPTS",
	"GPG_TTY", // would lead a passphrase prompt to the terminal that started Transom
}

var unattended = []string{
	"GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_EDITOR=:", "GIT_PAGER=cat",
	"LANGUAGE=en", // some of git's complaints are recognised by their words
}

// errTooMuch comes with as much of the output as was allowed.
var errTooMuch = errors.New("git printed more than can be held")

// process is one run of a program.
type process struct {
	dir   string
	argv  []string
	env   []string
	input string
	// limit is the most output that is kept, or 0 for maxOutput.
	limit int
	// transcript, unless nil, takes both output streams.
	transcript io.Writer
}

// failure is a run that ended with an exit code.
type failure struct {
	*exec.ExitError
	complaint string
}

func (f *failure) Unwrap() error { return f.ExitError }

func (f *failure) Error() string {
	switch {
	case strings.Contains(f.complaint, "index.lock': File exists"):
		return errLocked.Error()
	case strings.HasPrefix(f.complaint, "unknown option: --config-env"):
		return "This git is too old. Install 2.31 or newer."
	case f.complaint == "":
		return "git failed: " + f.ExitError.Error()
	}
	return "git failed: " + textfile.Cut(strings.TrimPrefix(strings.TrimPrefix(f.complaint, "fatal: "), "error: "), maxComplaint)
}

// saidNo reports whether git answered a question with exit code 1.
func saidNo(err error) bool {
	exit, failed := errors.AsType[*exec.ExitError](err)
	return failed && exit.ExitCode() == 1
}

func (p process) run(ctx context.Context) (string, error) {
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	cmd.Dir, cmd.WaitDelay = p.dir, time.Second
	cmd.Env = slices.Concat(slices.DeleteFunc(secret.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(redirecting, name)
	}), unattended, p.env)
	if p.input != "" {
		cmd.Stdin = strings.NewReader(p.input)
	}
	output, complaint := &capped{limit: maxOutput}, &capped{limit: maxOutput}
	if p.limit > 0 {
		output.limit = p.limit
	}
	cmd.Stdout, cmd.Stderr = output, complaint
	if p.transcript != nil {
		cmd.Stdout, cmd.Stderr = p.transcript, p.transcript
	}
	detach(cmd)
	err := cmd.Run()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case output.full:
		return output.kept.String(), errTooMuch
	case failed:
		return "", &failure{exit, strings.TrimSpace(strings.ToValidUTF8(complaint.kept.String(), ""))}
	case errors.Is(err, exec.ErrWaitDelay): // a hook has left a child behind
		err = nil
	}
	return output.kept.String(), err
}

// capped refuses what is over its limit, which ends the program that writes to it.
type capped struct {
	kept  bytes.Buffer
	limit int
	full  bool
}

func (c *capped) Write(data []byte) (int, error) {
	room := c.limit - c.kept.Len()
	c.kept.Write(data[:min(len(data), room)])
	if c.full = len(data) > room; c.full {
		return room, errTooMuch
	}
	return len(data), nil
}

// run is for commands that neither read the index nor look at files, such as `git config`.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	return process{dir: dir, argv: append([]string{"git"}, args...), env: offline}.run(ctx)
}

// inspect runs a git command that only reads, and none of the programs that the repository's config names.
func inspect(ctx context.Context, top string, args ...string) (string, error) {
	config, err := readConfig(ctx, top)
	if err != nil {
		return "", err
	}
	return inertGit(top, config, args...).run(ctx)
}

func inertGit(top string, config settings, args ...string) process {
	// A git before 2.31 would ignore inert's variables, and fails on this option instead.
	argv := append([]string{"git", "--config-env=transom.count=GIT_CONFIG_COUNT", "--work-tree=" + top, "--literal-pathspecs"}, args...)
	return process{dir: top, argv: argv, env: append(config.inert(), ceiling(top))}
}

// ceiling keeps git from passing over a damaged repository to one above it.
func ceiling(top string) string { return "GIT_CEILING_DIRECTORIES=" + filepath.Dir(top) }

// records splits the output of a command that was given -z.
func records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}

func terminated(items []string) string { return strings.Join(items, "\x00") + "\x00" }
