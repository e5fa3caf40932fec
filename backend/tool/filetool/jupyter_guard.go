package filetool

import (
	"fmt"
	"strings"

	"transom/backend/jupyter"
)

const cellAdvice = "A Jupyter notebook is JSON on disk: change its cells with notebook_edit, which search_tools finds"

// checkNotebook keeps a write or a patch from breaking a Jupyter notebook.
func checkNotebook(name string, planned change) error {
	if err := planned.notebookFault(name); err != nil {
		return fmt.Errorf("%s was left alone, since %w. %s", name, err, cellAdvice)
	}
	return nil
}

// notebookFault is nil for a notebook that was broken before, so that it can be mended in steps.
func (c change) notebookFault(name string) error {
	if !jupyter.IsNotebook(name) || c.after.Text == "" {
		return nil
	}
	_, broken := jupyter.Parse(c.after.Text)
	if broken == nil {
		return nil
	}
	if _, err := jupyter.Parse(c.before.Text); err != nil && strings.TrimSpace(c.before.Text) != "" {
		return nil
	}
	return fmt.Errorf("the notebook would no longer open: %w", broken)
}
