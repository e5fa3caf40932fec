package gittool

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const (
	// maxNamed is how many files a sentence names.
	maxNamed   = 20
	maxSubject = 72
)

func result(summary string, lines ...string) tool.Result {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return tool.Result{Content: strings.Join(lines, "\n"), Display: event.Display{Summary: summary}}
}

func count(amount int, one, many string) string {
	if amount == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", amount, many)
}

// naming ends a sentence with the paths, and is empty if there are none.
func naming(start string, paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	var names []string
	for _, path := range paths[:min(len(paths), maxNamed)] {
		names = append(names, workspace.QuoteName(path))
	}
	if len(paths) > maxNamed {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-maxNamed))
	}
	return start + ": " + strings.Join(names, ", ")
}

func subjectOf(message string) string {
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return textfile.Shorten(strings.TrimSpace(subject), maxSubject)
}

// commandLine spells a command so that a POSIX shell would read the same words.
func commandLine(argv []string) string {
	words := slices.Clone(argv)
	for i, word := range words {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=:,@+") != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// withOutcome adds what the hooks printed, or that they were skipped.
func withOutcome(done tool.Result, outcome git.GitOutcome) tool.Result {
	more := result("", outcome.Note, outcome.Output).Content
	done.Content, done.Display.Output = result("", done.Content, more).Content, more
	return done
}
