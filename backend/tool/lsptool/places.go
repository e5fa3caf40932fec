package lsptool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"transom/backend/event"
	"transom/backend/lsp"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const (
	maxListed = 200
	// maxSlip is how many lines a model may be off by.
	maxSlip      = 3
	maxNameBytes = 200
)

var (
	//go:embed code_definition.md
	definitionDescription string
	//go:embed code_references.md
	referencesDescription string
)

// placeArgs take a name and no column, since models can't count characters.
type placeArgs struct {
	Path string `json:"path"`
	Line int    `json:"line" jsonschema:"From 1"`
	Name string `json:"name" jsonschema:"As written on that line. In a.b, b is meant"`
}

type finder func(context.Context, workspace.Path, lsp.CodePosition) ([]lsp.CodePlace, error)

func (p project) definition() tool.Tool {
	return tool.Define("code_definition", definitionDescription, p.finding("the definition of", p.servers.Definition)).
		Parallel().Deferred(group, "lsp symbol declaration go to type function")
}

func (p project) references() tool.Tool {
	return tool.Define("code_references", referencesDescription, p.finding("references to", p.servers.References)).
		Parallel().Deferred(group, "lsp symbol usages callers uses")
}

func (p project) finding(what string, find finder) func(context.Context, tool.Session, placeArgs) (tool.Action, error) {
	return func(_ context.Context, session tool.Session, args placeArgs) (tool.Action, error) {
		name := strings.TrimSuffix(strings.TrimSpace(args.Name), "()")
		if name == "" || len(name) > maxNameBytes || args.Line < 1 {
			return tool.Action{}, errors.New("give a line, counted from 1, and one name that is written on it")
		}
		summary := func(string) string { return "Find " + what + " " + name }
		return p.reading(session, args.Path, summary, func(ctx context.Context, file workspace.Path) (tool.Result, error) {
			text, err := p.servers.Text(ctx, file)
			if err != nil {
				return tool.Result{}, err
			}
			at, found := locate(text, args.Line, name)
			if !found {
				return tool.Result{}, fmt.Errorf("%q is not on or near line %d of %s", name, args.Line, file.Name)
			}
			places, err := find(ctx, file, at)
			return tool.Result{Content: p.list(session, places), Display: event.Display{Summary: "Looked up " + what + " " + name}}, err
		})
	}
}

var lastWord = regexp.MustCompile(`[\pL\pN_$]+$`)

// locate finds a whole name on the nearest line that has it.
func locate(text string, line int, name string) (lsp.CodePosition, bool) {
	whole := regexp.MustCompile(`(?:^|[^\pL\pN_$])(` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `)(?:$|[^\pL\pN_$])`)
	lines := strings.Split(text, "\n")
	for slip := range maxSlip + 1 {
		for _, near := range []int{line + slip, line - slip} {
			if near < 1 || near > len(lines) {
				continue
			}
			if match := whole.FindStringSubmatchIndex(lines[near-1]); match != nil {
				start := match[2]
				if word := lastWord.FindString(name); word != "" {
					start = match[3] - len(word)
				}
				return lsp.CodePosition{Line: near, Column: lsp.Units(lines[near-1][:start]) + 1}, true
			}
		}
	}
	return lsp.CodePosition{}, false
}

func (p project) list(session tool.Session, places []lsp.CodePlace) string {
	var lines []string
	readable, withheld := map[string]bool{}, 0
	for _, place := range places {
		if _, known := readable[place.Path]; !known {
			readable[place.Path] = p.gate.MayRead(session.Policy(), place.Path)
		}
		line := fmt.Sprintf("%s:%d: %s", workspace.QuoteName(place.Path), place.Range.Start.Line, textfile.Shorten(place.Before+place.Match+place.After, 240))
		if !readable[place.Path] {
			withheld++
		} else if len(lines) == 0 || lines[len(lines)-1] != line {
			lines = append(lines, line)
		}
	}
	if more := len(lines) - maxListed; more > 0 {
		lines = append(lines[:maxListed], fmt.Sprintf("… and %d more.", more))
	}
	if withheld > 0 {
		lines = append(lines, fmt.Sprintf("Left out: %d in files that are outside the project or may not be read.", withheld))
	}
	if len(lines) == 0 {
		return "The language server found none."
	}
	return strings.Join(lines, "\n")
}
