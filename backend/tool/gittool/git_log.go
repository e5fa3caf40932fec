package gittool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"transom/backend/git"
	"transom/backend/tool"
)

const (
	defaultLimit = 20
	maxLimit     = 500
)

//go:embed git_log.md
var logDescription string

type logArgs struct {
	Ref    string   `json:"ref,omitempty" jsonschema:"A branch, a commit, or a range such as main..HEAD. Default HEAD"`
	Paths  []string `json:"paths,omitempty" jsonschema:"Only commits that touch these files or folders; no globs"`
	Limit  int      `json:"limit,omitempty" jsonschema:"Default 20, at most 500"`
	Bodies bool     `json:"bodies,omitempty" jsonschema:"Also show the rest of each message"`
}

func (p project) log() tool.Tool {
	return tool.Define("git_log", logDescription, func(_ context.Context, session tool.Session, args logArgs) (tool.Action, error) {
		if args.Limit < 0 {
			return tool.Action{}, errors.New("the limit is negative; give the number of commits to list")
		}
		paths, err := p.names(args.Paths)
		if err != nil {
			return tool.Action{}, err
		}
		limit := min(cmp.Or(args.Limit, defaultLimit), maxLimit)
		return p.reading(session, "Read git's log", func(ctx context.Context, repository *git.Repository) (tool.Result, error) {
			entries, err := repository.Log(ctx, args.Ref, paths, limit+1)
			if len(entries) == 0 {
				return result("Read git's log: no commits", "No commits."), err
			}
			var lines []string
			for _, entry := range entries[:min(len(entries), limit)] {
				lines = append(lines, fmt.Sprintf("%s %s %s: %s", entry.ID, entry.Date, entry.Author, entry.Subject))
				if args.Bodies && entry.Body != "" {
					lines = append(lines, "    "+strings.ReplaceAll(entry.Body, "\n", "\n    "))
				}
			}
			if len(entries) > limit {
				lines = append(lines, "Older commits follow, from "+entries[limit].ID+".")
			}
			return result("Read git's log: "+count(min(len(entries), limit), "commit", "commits"), lines...), nil
		}), nil
	}).Parallel().Deferred(group, "history commits author recent who when")
}
