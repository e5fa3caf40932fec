package transfer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

var (
	readingTools = []string{"Read", "Grep", "Glob", "LS", "view_image"}
	writingTools = []string{"Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch"}
)

// intentOf puts another agent's call in words.
func (t *transcript) intentOf(c *call) event.Intent {
	arguments := gjson.Parse(c.arguments)
	intent := event.Intent{Effect: event.EffectNone, Tool: c.name, Command: commandOf(arguments)}
	subject := patchedFiles(arguments.Get("input").Str)
	for _, key := range []string{"file_path", "notebook_path", "pattern", "path", "url", "query", "description"} {
		subject = cmp.Or(subject, t.relative(arguments.Get(key).Str))
	}
	intent.Summary = titleOf(cmp.Or(c.name, "Call") + " " + subject)
	switch {
	case intent.Command != "":
		intent.Effect, intent.Summary = event.EffectRun, titleOf("Run "+strings.TrimSpace(intent.Command))
	case slices.Contains(writingTools, c.name):
		intent.Effect = event.EffectWrite
	case slices.Contains(readingTools, c.name):
		intent.Effect = event.EffectRead
	}
	return intent
}

// commandOf takes a command line, or the words of one, which often only hand a script to a shell.
func commandOf(arguments gjson.Result) string {
	var words []string
	for _, word := range slices.Concat(arguments.Get("command").Array(), arguments.Get("cmd").Array()) {
		words = append(words, word.String())
	}
	if len(words) == 3 && strings.HasSuffix(words[0], "sh") && (words[1] == "-lc" || words[1] == "-c") {
		return words[2]
	}
	return strings.Join(words, " ")
}

func patchedFiles(patch string) string {
	var names []string
	for line := range strings.Lines(patch) {
		if _, name, found := strings.Cut(line, " File: "); found && strings.HasPrefix(line, "*** ") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return strings.Join(names, ", ")
}

// relative shortens a path in the folder that the other agent worked in, on whichever system.
func (t *transcript) relative(name string) string {
	if rest, found := strings.CutPrefix(name, t.dir); found && t.dir != "" && strings.IndexAny(rest, `/\`) == 0 {
		return strings.ReplaceAll(rest[1:], rest[:1], "/")
	}
	return name
}

func resultOf(c *call, id string, intent event.Intent, took time.Duration) event.ToolResult {
	if c.outcome == "" {
		return noResult(id, intent.Summary)
	}
	display := event.Display{Summary: intent.Summary, Diff: c.diff}
	if intent.Effect == event.EffectRun {
		display.Output, display.ExitCode = c.result, c.exitCode
	}
	return event.ToolResult{CallID: id, Outcome: c.outcome, Content: c.result, Display: display, DurationMs: took.Milliseconds()}
}
