// Package shelltool holds the tools that run commands: shell and shell_job.
package shelltool

import (
	"transom/backend/shell"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// All returns the tools, which run commands with r and find folders in w.
func All(w *workspace.Workspace, r *shell.Runner) []tool.Tool {
	return []tool.Tool{newShell(w, r), newShellJob(r)}
}
