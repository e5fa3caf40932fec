package filetool

import (
	"fmt"
	"strings"

	"transom/backend/jupyter"
)

const cellAdvice = "A Jupyter notebook is JSON on disk: change its cells with notebook_edit, which search_tools finds"

// checkNotebook keeps a write or a patch from breaking a Jupyter notebook. A broken one may be mended in steps.
func checkNotebook(name string, planned change) error {
	if !jupyter.IsNotebook(name) || planned.after.Text == "" {
		return nil
	}
	_, broken := jupyter.Parse(planned.after.Text)
	if broken == nil {
		return nil
	}
	if _, err := jupyter.Parse(planned.before.Text); err != nil && strings.TrimSpace(planned.before.Text) != "" {
		return nil
	}
	return fmt.Errorf("%s was left alone, since Jupyter could not open the result: %w. %s", name, broken, cellAdvice)
}
