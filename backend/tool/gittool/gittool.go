// Package gittool has the deferred tools for git and pull requests.
package gittool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const group = "git"

type project struct {
	*workspace.Workspace
	gate *permission.Gate
}

// All returns the tools of the group "git".
func All(w *workspace.Workspace, gate *permission.Gate) []tool.Tool {
	p := project{w, gate}
	return []tool.Tool{p.status(), p.diff(), p.log(), p.branch(), p.commit(), p.pullRequest()}
}

// work is what a call does once it is allowed.
type work func(context.Context, *git.Repository) (tool.Result, error)

// action opens the repository only when the call runs, since its config may change while the user decides.
func (p project) action(session tool.Session, intent event.Intent, do work) tool.Action {
	intent.Path = "."
	return tool.Action{Intent: intent, Run: func(ctx context.Context) (tool.Result, error) {
		repository, err := git.Open(ctx, p.Root())
		if err != nil {
			return tool.Result{}, err
		}
		result, err := do(ctx, repository)
		if err != nil && len(err.Error()) > session.Limits().ResultBytes {
			err = errors.New(tool.Fit(session.Limits(), err.Error()))
		}
		result.Content = tool.Fit(session.Limits(), result.Content)
		return result, err
	}}
}

func (p project) reading(session tool.Session, summary string, do work) tool.Action {
	return p.action(session, event.Intent{Effect: event.EffectRead, Summary: summary}, do)
}

// writing runs in the sandbox, since a hook may be a file that the agent wrote.
func (p project) writing(session tool.Session, summary string, argv []string, do func(context.Context, git.Writer) (tool.Result, error)) tool.Action {
	confined := session.Sandbox()
	intent := event.Intent{Effect: event.EffectRun, Summary: summary, Command: commandLine(argv), Sandboxed: confined != nil}
	return p.action(session, intent, func(ctx context.Context, repository *git.Repository) (tool.Result, error) {
		return do(ctx, git.Writer{Repository: repository, Trusted: isTrusted(session), Wrap: confined.Wrap, Live: session.Output})
	})
}

func isTrusted(session tool.Session) bool {
	trusted := session.Policy().Trusted
	return trusted != nil && trusted()
}

func (p project) mayRead(session tool.Session) func(path string) bool {
	policy := session.Policy()
	return func(path string) bool { return p.gate.MayRead(policy, path) }
}

// names gives paths from the project's root. A link at a path's end is not followed, since git tracks the link.
func (p project) names(paths []string) ([]string, error) {
	var names []string
	for _, path := range paths {
		if path == "" {
			return nil, fmt.Errorf("a path is empty; give a file or a folder, or %q for the whole project", ".")
		}
		dir, name := filepath.Split(path)
		found, err := p.Resolve(path)
		if parent, parentErr := p.Resolve(dir + "."); parentErr == nil && isLink(filepath.Join(parent.Abs, name)) {
			found, err = p.PathOf(filepath.Join(parent.Abs, name)), nil
		}
		if err != nil {
			return nil, err
		}
		if found.Outside {
			return nil, fmt.Errorf("%s is outside the project; name files in it", path)
		}
		names = append(names, found.Name)
	}
	return names, nil
}

func isLink(abs string) bool {
	_, err := os.Readlink(abs)
	return err == nil
}
