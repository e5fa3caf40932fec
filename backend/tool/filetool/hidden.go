package filetool

import (
	"fmt"

	"transom/backend/secret"
)

// checkPlaceholders keeps a model from writing what it was shown in place of a secret over the secret itself.
func checkPlaceholders(name string, planned change) error {
	if placeholder := secret.AddedPlaceholder(planned.before.Text, planned.after.Text); placeholder != "" {
		return fmt.Errorf("%s was left alone: %s only stands for a secret that is hidden from you, and writing it would lose the real one. Patch the text around it, or ask the user to put the secret in", name, placeholder)
	}
	return nil
}
