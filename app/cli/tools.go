package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"transom/backend/engine"
)

type toolsCommand struct {
	Words     []string  `arg:"" optional:"" help:"Only the tools whose name or group has all these words."`
	Dir       string    `help:"The project's folder; by default the current one."`
	JSON      bool      `help:"Print a JSON array."`
	Overrides overrides `embed:""`
}

func (c toolsCommand) Run() error { return c.Overrides.inProject(c.Dir, c.list) }

func (c toolsCommand) list(p project) error {
	interrupted, stop := interruptions()
	defer stop()
	absent := p.AwaitServers(interrupted)
	if interrupted.Err() != nil {
		return failure{code: exitInterrupted}
	}
	for _, why := range absent {
		fmt.Fprintln(os.Stderr, "transom:", oneLine(why))
	}
	list, err := p.Tools()
	if err != nil {
		return err
	}
	list.Tools = slices.DeleteFunc(list.Tools, func(t engine.ListedTool) bool {
		return slices.ContainsFunc(c.Words, func(word string) bool {
			return !strings.Contains(strings.ToLower(t.Name+" "+t.Group), strings.ToLower(word))
		})
	})
	if c.JSON {
		return printJSON(list.Tools)
	}
	return printTools(list)
}

func printTools(list engine.ToolList) error {
	if len(list.Tools) == 0 {
		fmt.Fprintln(os.Stderr, "No such tool is listed.")
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TOOL\tGROUP\tSENT\tTOKENS\tCALLS\tSUCCESS\tMEAN")
	for _, t := range list.Tools {
		sent, success, mean := "deferred", "-", "-"
		if t.Denied {
			sent = "denied"
		} else if t.Native {
			sent = "native"
		}
		if t.Calls > 0 {
			success, mean = fmt.Sprintf("%d%%", 100*t.Successes/t.Calls), fmt.Sprintf("%.0f ms", t.MeanMs)
		}
		if t.Calls > 0 && t.MeanMs < 1 {
			mean = "<1 ms"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\t%s\n", oneLine(t.Name), oneLine(cmp.Or(t.Group, "-")), sent, t.Tokens, t.Calls, success, mean)
	}
	fmt.Fprintf(table, "\nTools take about %d tokens of the prefix, of which all deferred ones take %d.\n", list.PrefixTokens, list.DeferredTokens)
	return table.Flush()
}
