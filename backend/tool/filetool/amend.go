package filetool

import (
	"fmt"

	"transom/backend/diff"
	"transom/backend/jupyter"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// amended returns the change with the user's text in place of the model's, and a report of what that applies.
func (c change) amended(name, text string) (_ change, err error) {
	if len(text) > workspace.MaxFileSize {
		return c, fmt.Errorf("it is %w", workspace.ErrTooLarge)
	}
	proposed := c.after.Text
	if len(c.before.Bytes()) == 0 {
		c.after = textfile.New(text)
	} else if c.after, err = c.before.WithText(text); err != nil {
		return c, err
	}
	if err := c.notebookFault(name); err != nil {
		return c, err
	}
	c.report = fmt.Sprintf("The user changed your edit of %s before allowing it. Keep to their version.\n", name)
	if applied := diff.Between(name, c.before.Text, c.after.Text).Unified; applied == "" {
		c.report += "Nothing of it was applied.\n"
	} else if c.version != "" {
		c.report += "What was applied:\n" + applied
	}
	c.report += "How the file (+) now differs from what you proposed (-):\n" + diff.Between(name, proposed, c.after.Text).Unified
	if jupyter.IsNotebook(name) {
		c.report = jupyter.WithoutImageData(c.report)
	}
	c.byUser = true
	return c, nil
}
