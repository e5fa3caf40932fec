package lsptool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed code_outline.md
var outlineDescription string

type outlineArgs struct {
	Path string `json:"path"`
}

func (p project) outline() tool.Tool {
	return tool.Define("code_outline", outlineDescription, func(_ context.Context, session tool.Session, args outlineArgs) (tool.Action, error) {
		summary := func(name string) string { return "Read the outline of " + name }
		return p.reading(session, args.Path, summary, func(ctx context.Context, file workspace.Path) (tool.Result, error) {
			items, err := p.servers.Outline(ctx, file)
			var lines []string
			for _, item := range items {
				what := strings.Join(strings.Fields(item.Kind+" "+item.Name+" "+textfile.Shorten(item.Detail, 160)), " ")
				lines = append(lines, fmt.Sprintf("%s%d-%d %s", strings.Repeat("  ", item.Depth), item.Start.Line, item.LastLine, what))
			}
			content := cmp.Or(strings.Join(lines, "\n"), "The language server found no declarations.")
			return tool.Result{Content: content, Display: event.Display{Summary: summary(file.Name), Path: file.Name}}, err
		})
	}).Parallel().Deferred(group, "lsp symbols structure functions types classes")
}
