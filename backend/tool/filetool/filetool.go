// Package filetool holds the tools with which the agent reads, changes, lists and searches files.
package filetool

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// noteRoom is the part of a result that is kept free for the notes at its end.
const noteRoom = 300

// All returns the file tools for a project. From the gate they learn what not to reveal without consent.
func All(w *workspace.Workspace, gate *permission.Gate) []tool.Tool {
	f := files{w, gate, &rereads{underway: map[rereadKey]reread{}}, &knownCells{}}
	return []tool.Tool{
		tool.Define("file_read", fileReadDescription, f.prepareReadByKind).Parallel(),
		tool.Define("file_write", fileWriteDescription, f.prepareWrite),
		tool.Define("file_patch", filePatchDescription, f.preparePatch),
		f.applyPatchTool(),
		tool.Define("dir_list", dirListDescription, f.prepareDirList).Parallel(),
		tool.Define("dir_open", dirOpenDescription, f.prepareDirOpen).Parallel(),
		tool.Define("search", searchDescription, f.prepareSearch).Parallel(),
		f.notebookEditTool(),
	}
}

type files struct {
	workspace *workspace.Workspace
	gate      *permission.Gate
	rereads   *rereads
	cells     *knownCells
}

// budget is the bytes that a result may take before its notes.
func budget(session tool.Session) int { return session.Limits().ResultBytes - noteRoom }

// target is a path as the model gave it, and where it led when the call was prepared.
type target struct {
	workspace.Path
	given  string
	policy permission.Policy
	gate   *permission.Gate
}

func (f files) resolve(session tool.Session, path string) (target, error) {
	resolved, err := f.workspace.Resolve(path)
	return target{Path: resolved, given: path, policy: session.Policy(), gate: f.gate}, err
}

func (f files) resolveFile(session tool.Session, path string) (target, error) {
	if path == "" {
		return target{}, errors.New("the path is empty; give a file's path, relative to the project")
	}
	if strings.HasSuffix(path, "/") {
		return target{}, fmt.Errorf("%s ends in a slash, so it names a folder; give a file's path, or use dir_list", path)
	}
	return f.resolve(session, path)
}

// action runs only if the path still leads where the gate was told.
func (f files) action(effect event.Effect, summary string, t target, run func(context.Context) (tool.Result, error)) tool.Action {
	return tool.Action{
		Intent: f.intent(effect, summary, t),
		Run: func(ctx context.Context) (tool.Result, error) {
			if err := f.checkStill(ctx, t); err != nil {
				return tool.Result{}, err
			}
			return run(ctx)
		},
	}
}

func (f files) intent(effect event.Effect, summary string, t target) event.Intent {
	return event.Intent{Effect: effect, Summary: summary, Path: t.Name, Outside: t.Outside, Link: f.gate.Link(t.given, t.Path)}
}

func (f files) checkStill(ctx context.Context, targets ...target) error {
	for _, t := range targets {
		if now, err := f.workspace.Resolve(t.given); err != nil || now != t.Path {
			return fmt.Errorf("%s leads somewhere else than when the call was made. Nothing was done; call again", t.given)
		}
	}
	return ctx.Err()
}

// isGuarded reports whether the model may learn of the content only with the user's consent.
func (t target) isGuarded() bool { return !t.gate.MayRead(t.policy, t.given) }

// label names the target in a summary.
func (t target) label() string {
	if t.Name == "." {
		return "the project"
	}
	return workspace.QuoteName(t.Name)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
