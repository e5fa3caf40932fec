// Package lsptool has the deferred tools that ask a language server.
package lsptool

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/lsp"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const group = "code navigation"

type project struct {
	workspace *workspace.Workspace
	gate      *permission.Gate
	servers   *lsp.Manager
}

// All returns the tools of the group "code navigation".
func All(w *workspace.Workspace, gate *permission.Gate, servers *lsp.Manager) []tool.Tool {
	p := project{w, gate, servers}
	return []tool.Tool{p.definition(), p.references(), p.outline()}
}

// reading declares a call about one file, which must be one that the model may read without asking.
func (p project) reading(session tool.Session, path string, summary func(name string) string, do func(context.Context, workspace.Path) (tool.Result, error)) (tool.Action, error) {
	if path == "" {
		return tool.Action{}, errors.New("the path is empty; give a file's path, relative to the project")
	}
	file, err := p.workspace.Resolve(path)
	if err != nil {
		return tool.Action{}, err
	}
	if !p.gate.MayRead(session.Policy(), path) {
		return tool.Action{}, fmt.Errorf("%s may not be read without the user's consent, so its language server is not asked", file.Name)
	}
	intent := event.Intent{Effect: event.EffectRead, Summary: summary(file.Name), Path: file.Name, Outside: file.Outside}
	return tool.Action{Intent: intent, Run: func(ctx context.Context) (tool.Result, error) {
		p.servers.Reconfigure()
		result, err := do(ctx, file)
		if err != nil {
			return result, fmt.Errorf("%w (search and file_read need no language server)", err)
		}
		if p.workspace.IsUnsaved(file) {
			result.Content += "\nLines in " + file.Name + " are those of the user's unsaved text, and may differ on disk."
		}
		return result, nil
	}}, nil
}
