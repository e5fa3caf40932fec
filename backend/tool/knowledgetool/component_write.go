package knowledgetool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/permission"
	"transom/backend/tool"
)

const componentName = "component_write"

//go:embed component_write.md
var componentDescription string

type componentArgs struct {
	Name           string   `json:"name"`
	Responsibility string   `json:"responsibility,omitempty" jsonschema:"What it is for, in a sentence or two"`
	Paths          []string `json:"paths,omitempty" jsonschema:"Its folders, files or globs"`
	DependsOn      []string `json:"dependsOn,omitempty" jsonschema:"Names or ids of the components that it uses, which need not be recorded yet"`
	Tags           []string `json:"tags,omitempty" jsonschema:"Its domains, such as ui or database"`
}

func givenOr(given, old []string) []string {
	if given == nil {
		return old
	}
	return given
}

// merged returns the component as it is, which has no name if it is new, and as the call would leave it.
func (args componentArgs) merged(all []knowledge.Component) (old, next knowledge.Component) {
	id := knowledge.ComponentID(all, args.Name)
	old.Revision = knowledge.NoFile
	if at := slices.IndexFunc(all, func(c knowledge.Component) bool { return c.ID == id }); at >= 0 {
		old = all[at]
	}
	next = knowledge.Component{
		Stamp: old.Stamp, ID: id, Name: cmp.Or(old.Name, args.Name), Responsibility: cmp.Or(args.Responsibility, old.Responsibility),
		Paths: givenOr(args.Paths, old.Paths), Tags: givenOr(args.Tags, old.Tags),
	}
	for _, name := range givenOr(args.DependsOn, old.DependsOn) {
		if used := knowledge.ComponentID(all, name); strings.TrimSpace(name) != "" && used != id && !slices.Contains(next.DependsOn, used) {
			next.DependsOn = append(next.DependsOn, used)
		}
	}
	return old, next
}

func (p Project) prepareComponent(_ context.Context, session tool.Session, args componentArgs) (tool.Action, error) {
	store := p.Store()
	all, _ := store.Components()
	old, next := args.merged(all)
	if err := knowledge.Validate(&next); err != nil {
		return tool.Action{}, err
	}
	if next.Responsibility == "" && old.Name == "" {
		return tool.Action{}, errors.New("a new component needs a responsibility")
	}
	if err := p.CheckLanguage(session.ID(), map[string]string{"responsibility": args.Responsibility}); err != nil {
		return tool.Action{}, err
	}
	file, before := knowledge.ComponentFile(next.ID), ""
	if old.Name != "" {
		before = knowledge.Preview(old)
	}
	after := knowledge.Preview(next)
	users := old.Name != "" && before != after && store.UserWrote(old)
	if policy := session.Policy(); users && (policy.Planning || policy.Mode == permission.ReadOnly) {
		return tool.Action{}, errors.New("the user wrote this component, so it stays as it is. Say in your reply what you would change")
	}
	if !users {
		next.Revision = "" // explorers that write one component at once don't fail each other
	}
	return tool.Action{
		Intent: intent(users || p.Guarded(session, componentName, file), "Record the component "+next.Name, diff.Between(file, before, after)),
		Run: func(context.Context) (tool.Result, error) {
			saved, err := store.SaveComponent(knowledge.Agent(session.ID()), next)
			if err != nil {
				return tool.Result{}, err
			}
			return tool.Result{
				Content: "Recorded as " + saved.ID + "." + unrecorded(saved, all),
				Display: event.Display{Summary: "Recorded the component " + saved.Name, Path: file},
			}, nil
		},
	}, nil
}

func unrecorded(component knowledge.Component, all []knowledge.Component) string {
	if unknown := component.Unknown(all); len(unknown) > 0 {
		return " Not recorded yet: " + strings.Join(unknown, ", ") + "."
	}
	return ""
}
