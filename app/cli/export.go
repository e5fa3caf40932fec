package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"transom/backend/transfer"
)

type exportCommand struct {
	Session string `arg:"" help:"The session's id, or its beginning."`
	Format  string `placeholder:"FORMAT" help:"markdown, html, or jsonl to import again. By default as the file's name ends, or else markdown."`
	Output  string `short:"o" placeholder:"FILE" help:"Write this file, and not the standard output."`
}

// Run needs no project, so it works when the session's folder is gone.
func (c exportCommand) Run() error {
	format := transfer.FormatNamed(cmp.Or(c.Format, filepath.Ext(c.Output), string(transfer.Markdown)))
	if format == "" {
		return usage(fmt.Errorf("%q names no format. Give --format markdown, html or jsonl.", cmp.Or(c.Format, c.Output)))
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	session, err := db.FindSession(c.Session)
	if err != nil {
		return err
	}
	settings, err := overrides{}.config(db)
	if err != nil {
		return err
	}
	transfer.LearnKey(context.Background(), settings, session)
	var leftOut []string
	if c.Output == "" || c.Output == "-" {
		leftOut, err = transfer.Export(db, session, format, os.Stdout)
	} else {
		leftOut, err = transfer.ExportFile(db, session, format, c.Output)
	}
	for _, sentence := range leftOut {
		fmt.Fprintln(os.Stderr, oneLine(sentence))
	}
	return err
}
