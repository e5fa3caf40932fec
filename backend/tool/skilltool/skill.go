// Package skilltool lets the agent load a skill.
package skilltool

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/skill"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// Name is the tool's name.
const Name = "skill"

const maxFound, foundBytes = 10, 4000

//go:embed skill.md
var description string

// Source has the skills, and makes one active.
type Source interface {
	Catalog(session string) skill.Catalog
	Load(session string, chosen *skill.Skill, arguments string) (body string, err error)
}

type skillArgs struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments,omitempty" jsonschema:"Only if the skill takes any"`
}

// New returns the tool.
func New(source Source) tool.Tool {
	return tool.Define(Name, description, func(_ context.Context, session tool.Session, args skillArgs) (tool.Action, error) {
		catalog, name := source.Catalog(session.ID()), strings.TrimPrefix(strings.TrimSpace(args.Name), "/")
		switch chosen := catalog.Find(name); {
		case chosen == nil:
			return search(catalog, textfile.Shorten(name, 200))
		case chosen.Fault != nil:
			return tool.Action{}, fmt.Errorf("the skill is broken, so go on without it and tell the user: %w", chosen.Fault)
		case !chosen.ByAgent:
			return tool.Action{}, fmt.Errorf("only the user can start %s, by sending /%[1]s", chosen.Name)
		default:
			return tool.Action{Intent: event.Intent{Effect: event.EffectNone, Summary: "Load the skill " + chosen.Name}, Run: func(context.Context) (tool.Result, error) {
				body, err := source.Load(session.ID(), chosen, strings.TrimSpace(args.Arguments))
				return tool.Result{Content: body, Display: event.Display{Summary: "Loaded the skill " + chosen.Name}}, err
			}}, nil
		}
	})
}

func search(catalog skill.Catalog, words string) (tool.Action, error) {
	offered := catalog.ForAgent()
	found := skill.Search(offered, words)
	if len(found) == 0 {
		return tool.Action{}, fmt.Errorf("there is no skill named %q, and none has those words. The skills are:\n%s", words, skill.Index(offered, foundBytes))
	}
	content := fmt.Sprintf("No skill is named %q, so none was loaded. These have those words:\n%s", words, skill.Index(found[:min(len(found), maxFound)], foundBytes))
	return tool.Action{Intent: event.Intent{Effect: event.EffectNone, Summary: "Search the skills for " + words}, Run: func(context.Context) (tool.Result, error) {
		return tool.Result{Content: content, Display: event.Display{Summary: "Searched the skills for " + words}}, nil
	}}, nil
}
