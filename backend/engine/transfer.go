package engine

import "transom/backend/transfer"

// Importer brings sessions into this project.
func (e *Engine) Importer() transfer.Importer {
	return transfer.Importer{Store: e.options.Store, Dir: e.options.Workspace.Root(), SpillDir: e.spillDir}
}
