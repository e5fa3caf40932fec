package gittool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"transom/backend/git"
	"transom/backend/tool"
)

//go:embed git_diff.md
var diffDescription string

type diffArgs struct {
	Paths  []string `json:"paths,omitempty" jsonschema:"Only these files or folders; no globs"`
	Staged bool     `json:"staged,omitempty" jsonschema:"Show what is staged"`
	Ref    string   `json:"ref,omitempty" jsonschema:"Compare with this branch or commit, or give a range such as main...HEAD"`
	Commit string   `json:"commit,omitempty" jsonschema:"Show what this one commit changed"`
	Stat   bool     `json:"stat,omitempty" jsonschema:"Only count the lines of each file"`
}

func (p project) diff() tool.Tool {
	return tool.Define("git_diff", diffDescription, func(_ context.Context, session tool.Session, args diffArgs) (tool.Action, error) {
		if args.Commit != "" && (args.Ref != "" || args.Staged) {
			return tool.Action{}, errors.New("commit can't be combined with ref or staged; give one of them")
		}
		paths, err := p.names(args.Paths)
		if err != nil {
			return tool.Action{}, err
		}
		summary := "Read " + args.subject()
		return p.reading(session, summary, func(ctx context.Context, repository *git.Repository) (tool.Result, error) {
			patches, cut, err := repository.Patches(ctx, git.PatchQuery{Staged: args.Staged, Ref: args.Ref, Commit: args.Commit, Paths: paths})
			if len(patches) == 0 {
				return result(summary+": none", "No differences in "+args.subject()+". Untracked files are not compared."), err
			}
			readable, withheld := git.Readable(patches, p.mayRead(session))
			lines := []string{naming("Changed too, but left out since they may not be read", withheld)}
			if cut && !args.Stat {
				lines = append(lines, "The diff is over 16 MB and was cut. Give paths, or set stat.")
			}
			for _, patch := range readable {
				if args.Stat {
					patch.Text = fmt.Sprintf("+%d -%d %s", patch.Added, patch.Removed, describePath(patch.From, patch.Path))
				}
				lines = append(lines, strings.TrimSuffix(patch.Text, "\n"))
			}
			return result(summary+": "+count(len(patches), "file", "files"), lines...), nil
		}), nil
	}).Parallel().Deferred(group, "changes compare patch show commit staged review")
}

func (a diffArgs) subject() string {
	switch {
	case a.Commit != "":
		return "the changes of commit " + subjectOf(a.Commit)
	case strings.Contains(a.Ref, ".."):
		return "the changes of " + subjectOf(a.Ref)
	case a.Ref != "":
		return "the changes since " + subjectOf(a.Ref)
	case a.Staged:
		return "the staged changes"
	}
	return "the unstaged changes"
}
