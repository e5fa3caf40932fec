package agent

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path/filepath"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/hook"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// review runs the hooks after a call, and adds to its result what they did to its files. Its error ends the run.
func (c *call) review(ctx context.Context, result *event.ToolResult) error {
	if result.Outcome == event.OutcomeCancelled || ctx.Err() != nil {
		return ctx.Err()
	}
	response := map[string]any{"success": true, "content": result.Content}
	if result.Display.ExitCode != nil {
		maps.Copy(response, map[string]any{"stdout": result.Content, "stderr": "", "interrupted": false, "exit_code": *result.Display.ExitCode})
	}
	occasion := c.occasion(hook.PostToolUse, map[string]any{"tool_response": response, "duration_ms": result.DurationMs})
	if result.Outcome == event.OutcomeFailed {
		occasion = c.occasion(hook.PostToolUseFailure, map[string]any{"error": result.Content, "is_interrupt": false, "duration_ms": result.DurationMs})
	}
	answerable := ""
	if effect := c.action.Intent.Effect; !c.readOnly() && effect != event.EffectNone && effect != event.EffectRead {
		answerable, c.agent.hooked.lastChange = c.ID, c.ID
	}
	run, err := c.agent.due(occasion)
	if run == nil {
		return err
	}
	written := c.readWritten(occasion.Call.Root, result.Display.AllDiffs())
	runs, err := c.agent.record(ctx, run, answerable)
	for _, file := range written {
		err = cmp.Or(err, c.tellChange(result, file))
	}
	return cmp.Or(err, runs.ending())
}

// writtenFile is a file as a call left it.
type writtenFile struct {
	workspace.Path
	text textfile.File
}

func (c *call) readWritten(root string, diffs []event.Diff) (files []writtenFile) {
	for _, change := range diffs {
		path := workspace.Path{Name: change.Path, Abs: filepath.FromSlash(change.Path)}
		if !filepath.IsAbs(path.Abs) {
			path.Abs = filepath.Join(root, path.Abs)
		}
		if text, err := path.ReadText(); err == nil {
			files = append(files, writtenFile{path, text})
		}
	}
	return files
}

// tellChange shows the model what a hook, such as a formatter, made of its edit, so that its next one fits.
func (c *call) tellChange(result *event.ToolResult, file writtenFile) error {
	now, err := file.ReadText()
	readable := err == nil
	if readable && bytes.Equal(now.Bytes(), file.text.Bytes()) {
		return nil
	}
	told := "\nA hook then changed " + workspace.QuoteName(file.Name)
	change := diff.Between(file.Name, file.text.Text, now.Text).Unified
	if !readable || len(result.Content)+len(change) > c.limits.ResultBytes*3/4 || !c.agent.Gate.MayRead(c.rules.Policy, file.Name) {
		result.Content += told + ". Read it before you edit it again."
		return nil
	}
	result.Content += told + ":\n" + change
	if seen, _ := c.agent.Log.SeenVersion(file.Name); seen != workspace.Version(file.text.Bytes()) {
		return nil
	}
	return c.agent.Log.Append(event.FileSeen{Path: file.Name, Version: workspace.Version(now.Bytes())})
}
