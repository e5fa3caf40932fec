package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
)

type redactCommand struct {
	Session string `arg:"" help:"The session's id, or its beginning. The secret is read from the standard input."`
	// Stray is caught here, or the parser's error would quote it.
	Stray        []string `arg:"" optional:"" hidden:""`
	DryRun       bool     `help:"Only say where the text is."`
	DeleteCopies bool     `help:"Also delete the checkpoints' copies of files that hold it. A rewind then can't restore those versions."`
	JSON         bool     `help:"Print the same as JSON."`
}

func (c redactCommand) Run() error {
	if len(c.Stray) > 0 {
		return usage(errors.New("Give the secret on the standard input, since arguments are kept in the shell's history: run `transom redact SESSION` and paste it."))
	}
	return withSession(c.Session, c.redact)
}

func (c redactCommand) redact(db *store.Store, session store.SessionInfo) error {
	text, err := readSecret()
	if err != nil {
		return err
	}
	if _, err := secret.NewMatcher(text); err != nil {
		return usage(err)
	}
	var redaction engine.Redaction
	if c.DryRun {
		redaction, err = engine.PlanRedaction(db, session.ID, text)
	} else {
		redaction, err = engine.Redact(db, session.ID, engine.RedactRequest{Text: text, DeleteCopies: c.DeleteCopies}, func(event.Event) {})
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(redaction)
	}
	_, err = fmt.Print(plain(c.describe(redaction)))
	return err
}

func (c redactCommand) describe(redaction engine.Redaction) string {
	var text strings.Builder
	verb, places := "Redacted", "places"
	if c.DryRun {
		verb = "Found"
	}
	if redaction.Count == 1 {
		places = "place"
	}
	fmt.Fprintf(&text, "%s the text in %d %s.\n", verb, redaction.Count, places)
	if len(redaction.Sessions) > 1 {
		fmt.Fprintf(&text, "These sessions share it: %s.\n", strings.Join(redaction.Sessions, ", "))
	}
	if files := oneLine(strings.Join(redaction.Checkpointed, ", ")); files != "" && c.DeleteCopies && !c.DryRun {
		fmt.Fprintf(&text, "Deleted the checkpoints' copies of %s that held it.\n", files)
	} else if files != "" {
		fmt.Fprintf(&text, "It is in the checkpoints' copies of %s, which a rewind needs. --delete-copies deletes them.\n", files)
	}
	if files := oneLine(strings.Join(redaction.Files, ", ")); files != "" {
		fmt.Fprintf(&text, "It is still in %s: Transom changes no file of yours.\n", files)
	}
	for _, other := range redaction.Elsewhere {
		fmt.Fprintf(&text, "Session %s holds it too; redact it there with `transom redact %[1]s`.\n", other.ID)
	}
	if redaction.Count > 0 {
		text.WriteString("If it was sent to the model, the provider has seen it, so replace the secret with a new one.\n")
	}
	return text.String()
}

// readSecret takes all of a pipe, or from a terminal one line or paste that is not shown.
func readSecret() (string, error) {
	if !isTerminal(os.Stdin) {
		return argumentOrStdin("-")
	}
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(int(os.Stdin.Fd()), state) }()
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "")
	// Without this, the lines of a paste after the first would go to the shell, and into its history.
	terminal.SetBracketedPasteMode(true)
	defer terminal.SetBracketedPasteMode(false)
	var lines []string
	for prompt := "Secret to redact (not shown): "; ; prompt = "Enter ends it: " {
		line, err := terminal.ReadPassword(prompt)
		switch lines = append(lines, line); {
		case err == nil:
			return strings.Join(lines, "\n"), nil
		case !errors.Is(err, term.ErrPasteIndicator):
			return "", failure{code: exitInterrupted}
		}
	}
}
