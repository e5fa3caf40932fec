package demo

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm/scripted"
)

// progress is how far the script has come since the user last spoke.
type progress struct {
	// asked is set if the user's message starts the script: it is their first, or the suggested request.
	asked bool
	// rounds holds the results of each reply's calls.
	rounds [][]string
}

func readProgress(messages []scripted.Message) (p progress) {
	first := true
	for _, message := range messages {
		text, _, _ := strings.Cut(message.Text, "<transom-context>")
		switch last := len(p.rounds) - 1; {
		case message.Role == "user":
			p, first = progress{asked: first || strings.Contains(text, prompt)}, false
		case len(message.Calls) > 0:
			p.rounds = append(p.rounds, nil)
		case message.Role == "tool" && last >= 0:
			p.rounds[last] = append(p.rounds[last], strings.TrimSpace(text))
		}
	}
	return p
}

func denied(result string) bool { return strings.HasPrefix(result, "Denied:") }

func failed(result string) bool {
	return slices.ContainsFunc([]string{"Error:", "Cancelled:", "Interrupted:"}, func(prefix string) bool {
		return strings.HasPrefix(result, prefix)
	})
}

// tally is what a run of test.sh printed.
type tally struct {
	passed, failed int
	failures       string
}

func readTally(result string) (t tally, found bool) {
	for line := range strings.Lines(result) {
		if strings.HasPrefix(line, "FAIL") {
			t.failures += line
		} else if _, err := fmt.Sscanf(line, "%d passed, %d failed", &t.passed, &t.failed); err == nil {
			return t, true
		}
	}
	return tally{}, false
}

// quote shows the start of a result as a code block, which no text can break out of.
func quote(result string) string {
	const maxLength = 600
	excerpt := strings.TrimSpace(fmt.Sprintf("%.*s", maxLength, result))
	fence := "```"
	for strings.Contains(excerpt, fence) {
		fence += "`"
	}
	return "\n\n" + fence + "\n" + excerpt + "\n" + fence + "\n\n"
}
