package filetool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/search"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed search.md
var searchDescription string

const (
	defaultSearchLimit = 100
	maxSearchLimit     = 1000
	maxSearchContext   = 20
)

type searchArgs struct {
	Pattern    string `json:"pattern,omitempty" jsonschema:"RE2 regex, matched within a line"`
	Glob       string `json:"glob,omitempty" jsonschema:"Such as *.go, src/**/*.{ts,tsx} or !*_test.go"`
	Path       string `json:"path,omitempty" jsonschema:"Folder or file"`
	Context    int    `json:"context,omitempty" jsonschema:"Lines around each match"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
	FilesOnly  bool   `json:"files_only,omitempty"`
	Limit      int    `json:"limit,omitempty" jsonschema:"Most results; default 100"`
}

func (f files) prepareSearch(_ context.Context, session tool.Session, args searchArgs) (tool.Action, error) {
	if args.Context < 0 || args.Limit < 0 {
		return tool.Action{}, errors.New("context and limit cannot be negative")
	}
	query, err := search.New(search.Query{
		Pattern: args.Pattern, Glob: args.Glob, IgnoreCase: args.IgnoreCase, FilesOnly: args.FilesOnly,
		Context: min(args.Context, maxSearchContext), Limit: min(cmp.Or(args.Limit, defaultSearchLimit), maxSearchLimit),
	})
	if err != nil {
		return tool.Action{}, err
	}
	start, err := f.resolve(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	query.Access = f.gate.Below(start.policy, "search", start.Path)
	subject := args.subject(start)
	return f.action(event.EffectRead, "Search for "+subject, start, func(ctx context.Context) (tool.Result, error) {
		found, err := query.Run(ctx, f.workspace, start.Path)
		if err != nil {
			return tool.Result{}, f.withNearNames(ctx, start, err)
		}
		display := event.Display{Summary: fmt.Sprintf("Searched for %s: %s", subject, tally(found))}
		if len(found.Files) > 0 {
			display.Path, display.Line = found.Files[0].Name, firstMatch(found.Files[0])
		}
		return tool.Result{Content: formatFound(found, args.Context > 0, budget(session)), Display: display}, nil
	}), nil
}

// subject words what is looked for, and where.
func (a searchArgs) subject(start target) string {
	quote := func(text string) string {
		if short := textfile.Cut(text, 80); short != text {
			text = short + "…"
		}
		return "“" + text + "”"
	}
	subject := "files"
	if a.Pattern != "" {
		subject = quote(a.Pattern)
	} else if a.Glob != "" {
		subject = "files named " + quote(a.Glob)
	}
	if start.Name != "." {
		subject += " in " + start.label()
	}
	return subject
}

func tally(found search.Result) string {
	if len(found.Files) == 0 {
		return "no matches"
	}
	words := count(len(found.Files), "file", "files")
	if len(found.Files[0].Lines) > 0 {
		matches := 0
		for _, file := range found.Files {
			matches += file.Matches
		}
		words = count(matches, "match", "matches") + " in " + words
	}
	if found.More {
		return "stopped at " + words
	}
	return words
}

func firstMatch(file search.File) int {
	for _, line := range file.Lines {
		if line.Match {
			return line.Number
		}
	}
	return 0
}

// formatFound follows ripgrep's grouped layout, which models know and which names each file once.
func formatFound(found search.Result, withContext bool, budget int) string {
	var out strings.Builder
	for _, file := range found.Files {
		if len(file.Lines) > 0 && out.Len() > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(workspace.QuoteName(file.Name) + "\n")
		for i, line := range file.Lines {
			if withContext && i > 0 && line.Number > file.Lines[i-1].Number+1 {
				out.WriteString("--\n")
			}
			mark := '-'
			if line.Match {
				mark = ':'
			}
			fmt.Fprintf(&out, "%d%c%s\n", line.Number, mark, line.Text)
		}
	}
	text := cmp.Or(out.String(), "No matches. Ignored files are searched only when path names them or their folder.\n")
	if len(text) > budget {
		text = text[:strings.LastIndexByte(text[:budget], '\n')+1] + "[The output was cut. Narrow the search, or use less context.]\n"
	} else if found.More {
		text += fmt.Sprintf("[There are more. Narrow the search, or raise limit (at most %d).]\n", maxSearchLimit)
	}
	text += skipped(found.Sensitive, "file", "files", "that may hold secrets") +
		skipped(found.Denied, "file", "files", "that you may not read") +
		skipped(found.TooLarge, "file", "files", "over 10 MB") +
		skipped(found.Unreadable, "file or folder", "files or folders", "that could not be read")
	return strings.TrimSuffix(text, "\n")
}

func skipped(n int, one, many, reason string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("[Skipped %s %s.]\n", count(n, one, many), reason)
}
