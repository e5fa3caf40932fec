package gittool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"

	"transom/backend/git"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed git_status.md
var statusDescription string

func (p project) status() tool.Tool {
	return tool.Define("git_status", statusDescription, func(_ context.Context, session tool.Session, _ struct{}) (tool.Action, error) {
		return p.reading(session, "Read git's status", func(ctx context.Context, repository *git.Repository) (tool.Result, error) {
			state, err := repository.State(ctx)
			return describeState(state), err
		}), nil
	}).Parallel().Deferred(group, "changed modified staged untracked conflict working tree ahead behind")
}

func describeState(state git.GitState) tool.Result {
	lines := []string{describeHead(state)}
	if state.Operation != "" {
		lines = append(lines, "A "+state.Operation+" is in progress.")
	}
	changed := map[string]bool{}
	list := func(title string, changes []git.GitChange) {
		if len(changes) > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d):", title, len(changes)))
		}
		for _, change := range changes {
			changed[change.Path] = true
			lines = append(lines, fmt.Sprintf("  %s %s", change.Kind, describePath(change.From, change.Path)))
		}
	}
	list("In conflict", state.Conflicted)
	list("Staged", state.Staged)
	list("Not staged", state.Unstaged)
	if len(changed) == 0 {
		return result("Read git's status: no changes", append(lines, "No changes.")...)
	}
	return result("Read git's status: "+count(len(changed), "changed file", "changed files"), lines...)
}

func describeHead(state git.GitState) string {
	switch {
	case state.Branch == "":
		return "HEAD is detached at " + state.Commit + "."
	case state.Upstream == "":
		return fmt.Sprintf("On %s (%s), with no upstream.", state.Branch, cmp.Or(state.Commit, "no commit yet"))
	}
	return fmt.Sprintf("On %s (%s), %d ahead of and %d behind %s.", state.Branch, cmp.Or(state.Commit, "no commit yet"), state.Ahead, state.Behind, state.Upstream)
}

func describePath(from, path string) string {
	if from == "" {
		return workspace.QuoteName(path)
	}
	return workspace.QuoteName(from) + " -> " + workspace.QuoteName(path)
}
