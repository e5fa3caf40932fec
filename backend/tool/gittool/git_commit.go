package gittool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"transom/backend/git"
	"transom/backend/permission"
	"transom/backend/tool"
)

// maxSpelled is how many files a command line spells out in place of the folders that were named.
const maxSpelled = 200

//go:embed git_commit.md
var commitDescription string

type commitArgs struct {
	Message string   `json:"message" jsonschema:"A short subject, then a blank line and the reason if it needs one"`
	Paths   []string `json:"paths" jsonschema:"The files or folders to commit; no globs"`
}

// selection is the changed files that a call names, without those that are left out as guarded.
type selection struct{ files, guarded, unchanged []string }

func (p project) commit() tool.Tool {
	return tool.Define("git_commit", commitDescription, func(ctx context.Context, session tool.Session, args commitArgs) (tool.Action, error) {
		if len(args.Paths) == 0 {
			return tool.Action{}, errors.New("no paths were given; name the files to commit")
		}
		named, err := p.names(args.Paths)
		if err := cmp.Or(git.CheckMessage(args.Message), err); err != nil {
			return tool.Action{}, err
		}
		chosen, err := p.choose(ctx, session, named)
		if err != nil {
			return tool.Action{}, err
		}
		if len(chosen.files) <= maxSpelled {
			named = chosen.files
		}
		files, subject := count(len(chosen.files), "file", "files"), subjectOf(args.Message)
		argv := append([]string{"git", "commit", "-m", args.Message, "--"}, named...)
		return p.writing(session, fmt.Sprintf("Commit %s: %s", files, subject), argv, func(ctx context.Context, writer git.Writer) (tool.Result, error) {
			outcome, err := writer.CommitOnly(ctx, args.Message, chosen.files)
			done := result(fmt.Sprintf("Committed %s as %s: %s", files, outcome.Commit, subject),
				naming("Committed as "+outcome.Commit, chosen.files), chosen.leftOut())
			return withOutcome(done, outcome), err
		}), nil
	}).Deferred(group, "save record stage add check in")
}

func (p project) choose(ctx context.Context, session tool.Session, named []string) (chosen selection, err error) {
	repository, err := git.Open(ctx, p.Root())
	if err != nil {
		return chosen, err
	}
	state, err := repository.State(ctx)
	if err != nil {
		return chosen, err
	}
	used, mayRead := map[string]bool{}, p.mayRead(session)
	for _, name := range named {
		used[name] = false
	}
	for _, file := range changedFiles(state) {
		byName, covered := cover(used, strings.TrimSuffix(file, "/"))
		switch {
		case !covered:
		case !mayRead(file), !byName && (permission.Sensitive(file) || strings.HasSuffix(file, "/")):
			chosen.guarded = append(chosen.guarded, file)
		default:
			chosen.files = append(chosen.files, file)
		}
	}
	chosen.unchanged = slices.DeleteFunc(slices.Clone(named), func(name string) bool { return used[name] })
	if len(chosen.files) == 0 {
		return chosen, errors.New("There is nothing to commit.\n" + chosen.leftOut())
	}
	return chosen, nil
}

// changedFiles lists the project's changed files. A repository within it ends in "/".
func changedFiles(state git.GitState) (files []string) {
	for _, change := range slices.Concat(state.Conflicted, state.Staged, state.Unstaged) {
		files = append(files, change.Path, change.From)
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return file == "" || strings.HasPrefix(file, "../") })
}

// cover marks the names that stand for a file: its own, and those of its folders.
func cover(used map[string]bool, file string) (byName, covered bool) {
	_, byName = used[file]
	for name := file; ; name = path.Dir(name) {
		if _, named := used[name]; named {
			used[name], covered = true, true
		}
		if name == "." {
			return byName, covered
		}
	}
}

func (s selection) leftOut() string {
	return result("",
		naming("Left for the user to commit, since they are guarded or repositories of their own", s.guarded),
		naming("Unchanged, ignored or missing", s.unchanged)).Content
}
