package instructions

import (
	"fmt"
	"strings"
)

const whereWeLook = `No instruction files are loaded. /init writes a TRANSOM.md for this project.

Transom looks in each folder from the repository's root down to the opened one, and in each folder where the agent works, for:
  TRANSOM.md, TRANSOM.local.md, .transom/TRANSOM.md, .transom/rules/*.md, AGENTS.md, CLAUDE.md, .claude/CLAUDE.md
For all projects, it looks in its home folder (TRANSOM_HOME) for:
  TRANSOM.md, AGENTS.md, rules/*.md`

// Report says in plain text what is loaded and from where.
func (l Loaded) Report() string {
	lines := []string{whereWeLook}
	if len(l.Files) > 0 {
		lines[0] = "Instruction files, the most general first:"
	}
	for _, file := range l.Files {
		line := fmt.Sprintf("- %s (%s, %s", file.Path, file.Scope, size(file.Text))
		if file.IncludedBy != "" {
			line += ", included by " + file.IncludedBy
		}
		if file.Cut {
			line += ", cut"
		}
		lines = append(lines, line+")")
	}
	if len(l.Notes) > 0 {
		lines = append(lines, "", "Notes:")
	}
	for _, note := range l.Notes {
		lines = append(lines, "- "+note)
	}
	return strings.Join(lines, "\n")
}
