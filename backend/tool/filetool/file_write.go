package filetool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"

	"transom/backend/patch"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed file_write.md
var fileWriteDescription string

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

func (f files) prepareWrite(_ context.Context, session tool.Session, args writeArgs) (tool.Action, error) {
	if len(args.Content) > workspace.MaxFileSize {
		return tool.Action{}, fmt.Errorf("the content is %w", workspace.ErrTooLarge)
	}
	if isStub(args.Content) {
		return tool.Action{}, fmt.Errorf("%s was not written: %w", args.Path, errStub)
	}
	file, err := f.resolveFile(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return f.propose(session, file, func() (change, error) { return f.planWrite(session, file, args.Content) })
}

func (f files) planWrite(session tool.Session, file target, content string) (change, error) {
	size := count(countLines(content), "line", "lines")
	planned, err := f.begin(session, file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return change{after: textfile.New(content), report: fmt.Sprintf("Created %s (%s).", file.Name, size)}, nil
	case err != nil:
		return change{}, err
	case planned.stale:
		return change{}, f.rereads.refusal(session, file, planned)
	case len(planned.before.Bytes()) == 0:
		planned.after = textfile.New(content)
	default:
		if planned.after, err = planned.before.WithText(restoreContent(planned.before.Text, content)); err != nil {
			return change{}, fmt.Errorf("%s was left alone: %w", file.Name, err)
		}
	}
	if line, found := patch.Placeholder(planned.before.Text, planned.after.Text); found {
		return change{}, fmt.Errorf("%s was left alone: the content has %q in place of existing code, which would be lost. Give the complete file, or patch it", file.Name, line)
	}
	planned.report = fmt.Sprintf("Wrote %s (%s).", file.Name, size)
	return planned, nil
}
