package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"transom/backend/config"
	"transom/backend/mcp/mcpconfig"
)

type mcpImport struct {
	Names  []string  `arg:"" optional:"" help:"The servers to import; by default all that are new."`
	From   string    `enum:"all,claude-desktop,claude-code,cursor,vscode" default:"all" placeholder:"APP" help:"Only those of claude-desktop, claude-code, cursor or vscode."`
	DryRun bool      `help:"Only show what there is."`
	JSON   bool      `help:"Print a JSON array."`
	Folder mcpFolder `embed:""`
}

// imported is the state of an offer that this command has taken.
const imported mcpconfig.OfferState = "imported"

func (c mcpImport) Run() error {
	return c.Folder.with(func(_ *config.Config, editor mcpconfig.Editor) (err error) {
		offers, faults := editor.Offers(c.From)
		for _, fault := range faults {
			warn(fault.Error())
		}
		for _, name := range c.Names {
			if !slices.ContainsFunc(offers, func(offer mcpconfig.McpOffer) bool { return offer.Name == name }) {
				return fmt.Errorf("No program has a server named %q. `transom mcp import --dry-run` lists them.", name)
			}
		}
		chosen := []mcpconfig.McpOffer{}
		for _, offer := range offers {
			if len(c.Names) > 0 && !slices.Contains(c.Names, offer.Name) {
				continue
			}
			if offer.State == mcpconfig.Fresh && !c.DryRun {
				if refusal := editor.Take(offer); refusal == nil {
					offer.State = imported
				} else {
					offer.Problem, err = refusal.Error(), failure{code: exitError}
				}
			}
			chosen = append(chosen, offer)
		}
		return cmp.Or(show(c.JSON, chosen, func(p *page) { p.offers(chosen, editor.Trusted) }), err)
	})
}

func (p *page) offers(offers []mcpconfig.McpOffer, trusted func() bool) {
	if len(offers) == 0 {
		p.line("No MCP server was found in the files of Claude Desktop, Claude Code, Cursor or VS Code.")
	}
	var notes []string
	states := strings.NewReplacer(string(mcpconfig.Present), "already there", string(mcpconfig.Clash), "name taken")
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	for _, offer := range offers {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", oneLine(offer.Name), states.Replace(string(offer.State)), offer.App, offer.Scope, oneLine(offer.Target))
		if offer.Problem != "" {
			notes = append(notes, oneLine(offer.Problem))
		}
	}
	_ = table.Flush() // a page takes all
	if slices.ContainsFunc(offers, func(offer mcpconfig.McpOffer) bool {
		return offer.State == imported && offer.Scope == string(mcpconfig.Project)
	}) && !trusted() {
		notes = append(notes, "The project's servers run once you trust this folder: see `transom trust --show`, then run `transom trust`.")
	}
	if len(notes) > 0 {
		p.line("\n%s", strings.Join(notes, "\n"))
	}
}
