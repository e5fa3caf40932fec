package gittool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/secret"
	"transom/backend/tool"
)

//go:embed git_pr.md
var pullRequestDescription string

type pullRequestArgs struct {
	Action string `json:"action" jsonschema:"create, view or list"`
	Title  string `json:"title,omitempty" jsonschema:"For create"`
	Body   string `json:"body,omitempty" jsonschema:"For create, in Markdown"`
	Base   string `json:"base,omitempty" jsonschema:"For create: the branch to merge into. Default: the repository's own"`
	Draft  bool   `json:"draft,omitempty" jsonschema:"For create"`
	Number int    `json:"number,omitempty" jsonschema:"For view. Default: that of the current branch"`
	State  string `json:"state,omitempty" jsonschema:"For list: open (default), closed, merged or all"`
}

// ghCall is a run of gh, with its words for before and after.
type ghCall struct {
	args          []string
	summary, done string
}

func (p project) pullRequest() tool.Tool {
	return tool.Define("git_pr", pullRequestDescription, func(ctx context.Context, session tool.Session, args pullRequestArgs) (tool.Action, error) {
		call, err := args.call()
		if err := cmp.Or(err, git.FindGH()); err != nil {
			return tool.Action{}, err
		}
		check := func(ctx context.Context, repository *git.Repository) error {
			if args.Action != "create" {
				return nil
			}
			return repository.CheckPullRequest(ctx, isTrusted(session))
		}
		repository, err := git.Open(ctx, p.Root())
		if err == nil {
			err = check(ctx, repository)
		}
		if err != nil {
			return tool.Action{}, err
		}
		intent := event.Intent{Effect: event.EffectNetwork, Summary: call.summary, Command: commandLine(append([]string{"gh"}, call.args...))}
		return p.action(session, intent, func(ctx context.Context, repository *git.Repository) (tool.Result, error) {
			if err := check(ctx, repository); err != nil {
				return tool.Result{}, err
			}
			output, err := repository.GH(ctx, call.args...)
			done := result(call.done, cmp.Or(strings.TrimSpace(output), "No pull requests."))
			done.Display.Output = tool.Fit(session.Limits(), done.Content)
			return done, err
		}), nil
	}).Deferred(group, "pull request github gh open merge review")
}

func (a pullRequestArgs) call() (ghCall, error) {
	switch a.Action {
	case "create":
		return a.creation()
	case "view":
		if a.Number < 0 {
			return ghCall{}, errors.New("the number is negative; give a pull request's number, or none for that of the current branch")
		}
		args, which := []string{"pr", "view"}, "this branch's pull request"
		if a.Number > 0 {
			args, which = append(args, strconv.Itoa(a.Number)), fmt.Sprintf("pull request #%d", a.Number)
		}
		return ghCall{args, "Read " + which, "Read " + which}, nil
	case "list":
		state := cmp.Or(a.State, "open")
		if !slices.Contains([]string{"open", "closed", "merged", "all"}, state) {
			return ghCall{}, fmt.Errorf("the state %q is unknown; give open, closed, merged or all", state)
		}
		return ghCall{[]string{"pr", "list", "--state", state}, "List " + state + " pull requests", "Listed " + state + " pull requests"}, nil
	}
	return ghCall{}, fmt.Errorf("the action %q is unknown; give create, view or list", a.Action)
}

func (a pullRequestArgs) creation() (ghCall, error) {
	// GitHub's own limit, which is also under what an argument may hold.
	const maxBody = 65_536
	switch {
	case strings.TrimSpace(a.Title) == "":
		return ghCall{}, errors.New("the title is empty; say what the pull request does")
	case len(a.Title)+len(a.Body) > maxBody:
		return ghCall{}, fmt.Errorf("the title and the body are over %d bytes; shorten them", maxBody)
	case strings.ContainsRune(a.Title+a.Body+a.Base, 0):
		return ghCall{}, errors.New("an argument holds a NUL character; remove it")
	}
	args := []string{"pr", "create", "--title=" + secret.Scrub(a.Title), "--body=" + secret.Scrub(a.Body)}
	if a.Base != "" {
		args = append(args, "--base="+a.Base)
	}
	if a.Draft {
		args = append(args, "--draft")
	}
	return ghCall{args, "Open a pull request: " + subjectOf(a.Title), "Opened a pull request: " + subjectOf(a.Title)}, nil
}
