package gittool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"transom/backend/git"
	"transom/backend/tool"
)

//go:embed git_branch.md
var branchDescription string

type branchArgs struct {
	Action string `json:"action" jsonschema:"list, create or switch"`
	Name   string `json:"name,omitempty" jsonschema:"The branch to create or switch to"`
	From   string `json:"from,omitempty" jsonschema:"Where a new branch starts. Default HEAD"`
}

func (p project) branch() tool.Tool {
	return tool.Define("git_branch", branchDescription, func(ctx context.Context, session tool.Session, args branchArgs) (tool.Action, error) {
		switch {
		case args.Action == "list":
			return p.reading(session, "List the branches", listBranches), nil
		case args.Action != "create" && args.Action != "switch":
			return tool.Action{}, fmt.Errorf("the action %q is unknown; give list, create or switch", args.Action)
		case args.Name == "":
			return tool.Action{}, errors.New("the name is missing; give the branch to " + args.Action)
		}
		repository, err := git.Open(ctx, p.Root())
		if err != nil {
			return tool.Action{}, err
		}
		move, err := args.plan(ctx, repository)
		if err != nil {
			return tool.Action{}, err
		}
		if session.Sandbox() != nil {
			move = move.WithoutUpstream()
		}
		summary, done := "Switch to the branch ", "Switched to the branch "
		if args.Action == "create" {
			summary, done = "Create the branch ", "Created and switched to the branch "
		}
		return p.writing(session, summary+move.Branch, append([]string{"git", "switch"}, move.Args...), func(ctx context.Context, writer git.Writer) (tool.Result, error) {
			outcome, err := writer.Switch(ctx, move)
			return withOutcome(result(done+move.Branch, done+move.Branch+"."), outcome), err
		}), nil
	}).Deferred(group, "branches checkout switch create new")
}

func (a branchArgs) plan(ctx context.Context, repository *git.Repository) (git.Move, error) {
	if a.Action == "create" {
		return repository.PlanBranch(ctx, a.Name, a.From)
	}
	return repository.PlanSwitch(ctx, a.Name)
}

func listBranches(ctx context.Context, repository *git.Repository) (tool.Result, error) {
	branches, err := repository.Branches(ctx)
	if len(branches) == 0 {
		return result("Listed the branches: none", "No branch has a commit yet."), err
	}
	var lines []string
	for _, branch := range branches {
		mark := ""
		if branch.Current {
			mark = " (current)"
		} else if branch.Remote {
			mark = " (remote)"
		}
		lines = append(lines, fmt.Sprintf("%s%s %s %s", branch.Name, mark, branch.Time.Format(time.DateOnly), subjectOf(branch.Subject)))
	}
	return result("Listed "+count(len(branches), "branch", "branches"), lines...), nil
}
