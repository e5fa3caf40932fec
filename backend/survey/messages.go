package survey

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/knowledge"
)

var (
	//go:embed explore.md
	exploreText string
	//go:embed connect.md
	connectText string
)

// GoOn is the message for an explorer that was stopped.
const GoOn = "Go on with the survey from where you stopped."

// Title names an area in the timeline.
func (a Area) Title() string {
	folders := make([]string, len(a.Paths))
	for i, path := range a.Paths {
		folders[i] = cmp.Or(strings.TrimSuffix(path, "*"), "./")
	}
	return strings.Join(folders, ", ")
}

// Message is an explorer's order. Focus is the user's, and may be empty.
func (a Area) Message(focus string, known []knowledge.Component) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nYour area has %d files; a * stands for the files directly in a folder:\n", exploreText, a.Files)
	for _, path := range a.Paths {
		fmt.Fprintf(&text, "- %q\n", path)
	}
	if focus != "" {
		text.WriteString("\nThe user adds: " + focus + "\n")
	}
	return text.String() + listed(known)
}

// Connect is the order for the architect who joins the explorers' maps.
func Connect(components []knowledge.Component, reports []string) string {
	return connectText + listed(components) + "\nThe explorers report:\n\n" + strings.Join(reports, "\n\n")
}

func listed(components []knowledge.Component) string {
	if len(components) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\nThe components on record:\n")
	for _, c := range components {
		fmt.Fprintf(&text, "- %s (%s): paths %q, depends on %q\n", c.ID, c.Name, c.Paths, c.DependsOn)
	}
	return text.String()
}
