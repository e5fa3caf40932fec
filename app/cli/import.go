package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"transom/backend/transfer"
)

type importCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"JSON Lines exports, Claude Code transcripts or Codex rollouts."`
	From  string   `placeholder:"claude|codex" help:"Find the transcripts that this program has for the project, and import them all."`
	Dir   string   `default:"." help:"The project's folder."`
	JSON  bool     `help:"Print a JSON array with what came of each file."`
}

func (c importCommand) Run() error {
	source := transfer.TranscriptSource(strings.ToLower(c.From))
	switch {
	case (c.From == "") == (len(c.Files) == 0):
		return usage(errors.New("Name the files to import, or else give --from claude or --from codex."))
	case c.From != "" && source != transfer.Claude && source != transfer.Codex:
		return usage(fmt.Errorf("--from takes claude or codex, not %q.", c.From))
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	return inProject(db, c.Dir, func(p project) error {
		importer := p.Importer()
		if c.From == "" {
			return c.importAll(importer, c.Files)
		}
		found, err := importer.Find(os.Getenv, source)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			fmt.Fprintln(os.Stderr, oneLine(fmt.Sprintf("%s has no transcript that was made in %s. If the project has moved, name the files.", source.Folder(os.Getenv), importer.Dir)))
		}
		var files []string
		for _, transcript := range found {
			files = append(files, transcript.File)
		}
		return c.importAll(importer, files)
	})
}

// importAll goes on after a file that fails.
func (c importCommand) importAll(importer transfer.Importer, files []string) (err error) {
	outcomes := []transfer.ImportOutcome{}
	for _, file := range files {
		outcome := importer.File(file)
		outcomes = append(outcomes, outcome)
		switch {
		case c.JSON:
		case outcome.Problem != "":
			fmt.Fprintln(os.Stderr, "transom:", oneLine(outcome.Problem))
		case outcome.Already:
			fmt.Printf("%s  Already imported: %s\n", outcome.Session, oneLine(outcome.Title))
		default:
			fmt.Printf("%s  Imported from %s: %s\n", outcome.Session, outcome.Source.Name(), oneLine(outcome.Title))
			for _, note := range outcome.Notes {
				fmt.Fprintln(os.Stderr, " ", oneLine(note))
			}
		}
	}
	if c.JSON {
		err = printJSON(outcomes)
	}
	if slices.ContainsFunc(outcomes, func(outcome transfer.ImportOutcome) bool { return outcome.Problem != "" }) {
		return failure{code: exitError, err: err}
	}
	return err
}
