package filetool

import (
	"context"
	_ "embed"

	"transom/backend/event"
	"transom/backend/tool"
)

//go:embed dir_open.md
var dirOpenDescription string

type dirOpenArgs struct {
	Path  string `json:"path"`
	Close bool   `json:"close,omitempty" jsonschema:"Remove the folder from the view"`
}

func (f files) prepareDirOpen(_ context.Context, session tool.Session, args dirOpenArgs) (tool.Action, error) {
	folder, err := f.resolve(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	effect, verb := event.EffectRead, "Open "
	if args.Close {
		effect, verb = event.EffectNone, "Close "
	}
	return f.action(effect, verb+folder.label(), folder, func(ctx context.Context) (tool.Result, error) {
		return f.toggle(ctx, session, folder, !args.Close)
	}), nil
}

func (f files) toggle(ctx context.Context, session tool.Session, folder target, open bool) (tool.Result, error) {
	if folder.Name == "." {
		const summary = "The project's root is always in the directory view"
		return tool.Result{Content: summary + ".", Display: event.Display{Summary: summary, Path: folder.Name}}, nil
	}
	summary, detail := "Closed "+folder.label(), "."
	if open {
		if err := folder.CheckFolder(); err != nil {
			return tool.Result{}, f.withNearNames(ctx, folder, err)
		}
		summary, detail = "Opened "+folder.label(), ". Its entries are now in the directory view."
	}
	err := session.Record(event.DirectoryToggled{Path: folder.Name, Open: open})
	return tool.Result{Content: summary + detail, Display: event.Display{Summary: summary, Path: folder.Name}}, err
}
