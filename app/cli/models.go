package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"transom/backend/config"
	"transom/backend/llm/provider"
	"transom/backend/workspace"
)

type modelsCommand struct {
	Words     []string  `arg:"" optional:"" help:"Only the models whose id or name has all these words."`
	Dir       string    `help:"The project whose settings count; by default the current folder."`
	JSON      bool      `help:"Print a JSON array."`
	Overrides overrides `embed:""`
}

func (c modelsCommand) Run() error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := c.Overrides.config(db)
	if err != nil {
		return err
	}
	folder, err := workspace.Open(cmp.Or(c.Dir, "."))
	if err != nil {
		return err
	}
	values, err := settings.Resolve(config.Scope{Dir: folder.Root()})
	if err != nil {
		return err
	}
	if err := checkProjectFile(values); err != nil {
		return err
	}
	interrupted, stop := interruptions()
	defer stop()
	models, err := values.Models(interrupted)
	if err != nil {
		return err
	}
	models = slices.DeleteFunc(models, func(m provider.Model) bool {
		return slices.ContainsFunc(c.Words, func(word string) bool {
			return !strings.Contains(strings.ToLower(m.ID+" "+m.Name), strings.ToLower(word))
		})
	})
	if c.JSON {
		return printJSON(models)
	}
	return printModels(models, config.Model.In(values))
}

func printModels(models []provider.Model, current string) error {
	if len(models) == 0 {
		fmt.Fprintln(os.Stderr, "No such model is listed.")
		return nil
	}
	known := func(number float64) string {
		if number == 0 {
			return "-"
		}
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  MODEL\tWINDOW\t$/M IN\t$/M OUT\tABILITIES")
	for _, model := range models {
		mark := " "
		if model.ID == current {
			mark = "*"
		}
		var abilities []string
		for i, able := range []*bool{model.Tools, model.Images, model.Reasoning} {
			if able != nil && *able {
				abilities = append(abilities, []string{"tools", "images", "reasoning"}[i])
			}
		}
		fmt.Fprintf(table, "%s %s\t%s\t%s\t%s\t%s\n", mark, oneLine(model.ID), known(float64(model.ContextWindow)), known(model.InputPrice), known(model.OutputPrice), strings.Join(abilities, ", "))
	}
	return table.Flush()
}
