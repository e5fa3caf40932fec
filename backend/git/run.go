package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const emptyVariable = "TRANSOM_GIT_EMPTY"

// redirecting are the variables that would point git at another repository, or `git config` at another file.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE", "GIT_CONFIG",
}

// inspect runs a git command that only reads, and none of the programs that the repository's config names.
func inspect(ctx context.Context, top string, args ...string) (string, error) {
	options := []string{"--work-tree=" + top, "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}
	keys, err := run(ctx, top, "config", "--list", "--name-only", "-z")
	if err != nil {
		return "", err
	}
	// Git has no switch for all filters. The user's own go too, since Git LFS runs programs that a repository names.
	for key := range strings.SplitSeq(keys, "\x00") {
		if strings.HasPrefix(key, "filter.") {
			// Unlike -c, this takes a key with "=" in it.
			options = append(options, "--config-env="+key+"="+emptyVariable)
		}
	}
	return run(ctx, top, append(options, args...)...)
}

func run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(redirecting, name)
	}),
		"GIT_OPTIONAL_LOCKS=0", emptyVariable+"=",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", // a partial clone would fetch through a program of its choice
	)
	hideWindow(cmd)
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		reason, _, _ := bytes.Cut(bytes.TrimSpace(exit.Stderr), []byte("\n"))
		return "", fmt.Errorf("git failed (%w): %.300s", err, bytes.ToValidUTF8(reason, nil))
	}
	return string(output), err
}
