package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"transom/backend/engine"
)

type contextCommand struct {
	Session string `arg:"" help:"The session's id, or its beginning."`
	Step    *int   `placeholder:"N" help:"The step, counted from 1; by default the latest."`
	Raw     bool   `xor:"form" help:"Print the request body as it was sent."`
	JSON    bool   `xor:"form" help:"Print the zones and their blocks as JSON."`
}

func (c contextCommand) Run() error {
	step := 0
	if c.Step != nil {
		if step = *c.Step; step < 1 {
			return usage(errors.New("Steps count from 1. Leave --step out for the latest."))
		}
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
	if c.Raw {
		body, err := engine.RawRequest(db, session.ID, step)
		if err == nil {
			_, err = os.Stdout.Write(body)
		}
		return err
	}
	inspection, err := engine.Inspect(db, session.ID, step)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(inspection)
	}
	_, err = os.Stdout.WriteString(plain(outline(inspection)))
	return err
}

// outline indents each block's text, so that none of it can pass for a heading.
func outline(inspection *engine.Inspection) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Step %d of %d · %s · %d bytes · tail form: %s\n", inspection.Step, inspection.Steps, inspection.Model, inspection.Bytes, inspection.TailForm)
	if inspection.Usage != nil {
		fmt.Fprintf(&out, "Reported: %s\n", describeUsage(*inspection.Usage))
	}
	for _, zone := range inspection.Zones {
		fmt.Fprintf(&out, "\n%s · %d bytes · ~%d tokens\n", strings.ToUpper(string(zone.Name[:1]))+string(zone.Name[1:]), zone.Bytes, zone.Tokens)
		for _, block := range zone.Blocks {
			fmt.Fprintf(&out, "\n  %s · ~%d tokens\n", oneLine(block.Label), block.Tokens)
			for line := range strings.Lines(block.Text) {
				fmt.Fprintf(&out, "  │ %s\n", strings.TrimSuffix(line, "\n"))
			}
		}
	}
	return out.String()
}
