package filetool

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed dir_list.md
var dirListDescription string

const maxListedEntries = 500

type dirListArgs struct {
	Path string `json:"path"`
}

func (f files) prepareDirList(_ context.Context, session tool.Session, args dirListArgs) (tool.Action, error) {
	folder, err := f.resolve(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return f.action(event.EffectRead, "List "+folder.label(), folder, func(ctx context.Context) (tool.Result, error) {
		return f.list(ctx, folder, budget(session))
	}), nil
}

func (f files) list(ctx context.Context, folder target, budget int) (tool.Result, error) {
	entries, err := f.workspace.List(folder.Abs)
	if err != nil {
		return tool.Result{}, f.withNearNames(ctx, folder, err)
	}
	access, all := f.gate.Below(folder.policy, "dir_list", folder.Path), len(entries)
	entries = slices.DeleteFunc(entries, func(entry workspace.Entry) bool {
		return access(f.workspace.PathOf(filepath.Join(folder.Abs, entry.Name))) == permission.Deny
	})
	var lines []string
	for _, entry := range entries[:min(len(entries), maxListedEntries)] {
		line := entry.Label()
		if entry.Symlink {
			line += " (link)"
		}
		if entry.Ignored {
			line += " (ignored)"
		}
		lines = append(lines, line)
	}
	shown := fitting(lines, budget)
	lines = lines[:shown]
	if all == 0 {
		lines = append(lines, "[The folder is empty.]")
	}
	if all > len(entries) {
		lines = append(lines, fmt.Sprintf("[Left out %s that you may not read.]", count(all-len(entries), "entry", "entries")))
	}
	if len(entries) > shown {
		lines = append(lines, fmt.Sprintf("[%d more entries. Use search with a glob to find one.]", len(entries)-shown))
	}
	summary := fmt.Sprintf("Listed %s: %s", folder.label(), count(len(entries), "entry", "entries"))
	return tool.Result{Content: strings.Join(lines, "\n"), Display: event.Display{Summary: summary, Path: folder.Name}}, nil
}
