package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"transom/backend/shell"
	"transom/backend/textfile"
)

const (
	writePatience = 30 * time.Minute
	// transcriptEnd is how much is kept of each end of what git and its hooks print.
	transcriptEnd = 32 << 10
)

var (
	errLocked  = errors.New("Another git command is using this repository: its index.lock exists. Try again when that has ended; if none is running, delete index.lock from the .git folder.")
	errEndless = errors.New("Git or one of its hooks was stopped after 30 minutes.")
)

// Writer changes a repository.
type Writer struct {
	*Repository
	// Trusted lets hooks, filters and signing run.
	Trusted bool
	// Wrap, unless nil, confines each command that writes.
	Wrap func(argv []string) ([]string, error)
	// Live, unless nil, hears what git and its hooks print.
	Live func(text string)

	// index, unless empty, stands in for the repository's index file.
	index string
}

// GitOutcome is what a commit or a switch has to say. Note names what was skipped for want of trust.
type GitOutcome struct {
	Commit string `json:"commit"`
	Output string `json:"output"`
	Note   string `json:"note"`
}

// git runs nothing but git, and so needs neither trust nor confinement.
func (w Writer) git(args ...string) process {
	p := w.Repository.git(args...)
	p.env = append(p.env, w.indexVariable()...)
	return p
}

func (w Writer) indexVariable() []string {
	if w.index == "" {
		return nil
	}
	return []string{"GIT_INDEX_FILE=" + w.index}
}

// write returns what was printed, which an error also holds.
func (w Writer) write(ctx context.Context, input string, args ...string) (output string, err error) {
	p := w.git(args...)
	if w.Trusted {
		// Without inert's options, which hooks would inherit.
		p.argv, p.env = append([]string{"git"}, args...), append(w.indexVariable(), ceiling(w.top))
		if w.config["core.worktree"] != "" {
			p.env = append(p.env, "GIT_WORK_TREE="+w.top)
		}
	}
	if w.Wrap != nil {
		if p.argv, err = w.Wrap(p.argv); err != nil {
			return "", err
		}
	}
	printed := &transcript{live: w.Live}
	p.input, p.transcript = input, printed
	ctx, cancel := context.WithTimeoutCause(ctx, writePatience, errEndless)
	defer cancel()
	_, err = p.run(ctx)
	output = printed.String()
	if failed, exited := errors.AsType[*failure](err); exited {
		err = explain(args[0], output, failed.ExitCode())
	}
	return output, err
}

func explain(command, output string, exitCode int) error {
	has := func(words string) bool { return strings.Contains(output, words) }
	switch {
	case has("index.lock': File exists"):
		return errLocked
	case has("Please tell me who you are"), has("empty ident name"):
		return errors.New("Git does not know who you are. Run `git config --global user.name \"Your Name\"` and `git config --global user.email you@example.com`, then commit again.")
	case output == "":
		return fmt.Errorf("git %s ended with exit code %d and no message, as it does when a hook fails silently.", command, exitCode)
	}
	return fmt.Errorf("git %s failed:\n%s", command, output)
}

// skipped words what an untrusted folder goes without.
func (w Writer) skipped(ctx context.Context, signs bool, hooks ...string) string {
	if w.Trusted {
		return ""
	}
	var missed []string
	// Under inert's settings, git would name their folder for hooks.
	dir, _ := run(ctx, w.top, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	for _, hook := range hooks {
		info, err := os.Stat(filepath.Join(strings.TrimSuffix(dir, "\n"), hook))
		if err == nil && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows") {
			missed = append(missed, "the "+hook+" hook")
		}
	}
	for key, event := range w.config {
		if strings.HasPrefix(key, "hook.") && strings.HasSuffix(key, ".event") && slices.Contains(hooks, event) {
			missed = append(missed, strings.TrimSuffix(key, ".event"))
		}
	}
	if signs {
		missed = append(missed, "signing")
	}
	if len(missed) == 0 {
		return ""
	}
	return "Skipped, since this folder is not trusted: " + strings.Join(missed, ", ") + "."
}

// filtered returns the first of the named files that has a filter, such as Git LFS, and the filter's name.
func (w Writer) filtered(ctx context.Context, names []string, options ...string) (name, filter string, err error) {
	filters := w.config.filters()
	if len(filters) == 0 || len(names) == 0 {
		return "", "", nil
	}
	p := w.git(slices.Concat([]string{"check-attr", "-z", "--stdin"}, options, []string{"filter"})...)
	p.input = terminated(names)
	output, err := patiently(ctx, p)
	for answer := range slices.Chunk(records(output), 3) {
		if len(answer) == 3 && slices.Contains(filters, answer[2]) {
			return answer[0], answer[2], nil
		}
	}
	return "", "", err
}

// refuseFiltered keeps a file from being stored or checked out without its filter.
func (w Writer) refuseFiltered(ctx context.Context, names []string, options ...string) error {
	if w.Trusted {
		return nil
	}
	name, filter, err := w.filtered(ctx, names, options...)
	if name != "" {
		return fmt.Errorf("%s needs git's %q filter, which runs only in a trusted folder; without it the content would be wrong. Trust this folder, or use git in a terminal.", w.fromProject(name), filter)
	}
	return err
}

// transcript keeps both ends of what is printed.
type transcript struct {
	live       func(string)
	head, tail []byte
	cut        bool
}

func (t *transcript) Write(data []byte) (int, error) {
	if t.live != nil {
		t.live(string(data))
	}
	first := min(len(data), transcriptEnd-len(t.head))
	t.head, t.tail = append(t.head, data[:first]...), append(t.tail, data[first:]...)
	if over := len(t.tail) - transcriptEnd; over > 0 {
		t.tail, t.cut = t.tail[over:], true
	}
	return len(data), nil
}

func (t *transcript) String() string {
	gap := ""
	if t.cut {
		gap = "\n[…]\n"
	}
	text := strings.ToValidUTF8(string(t.head)+gap+string(t.tail), "")
	return strings.TrimSpace(textfile.Normalize(shell.StripEscapes(text)))
}
