package instructions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxFrontMatterLines = 20

// takeFrontMatter moves the version and the priority out of the module's text, and says what it could not use.
func (m *rankedModule) takeFrontMatter() (problems []string) {
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	lines := strings.Split(m.Text, "\n")
	if !isRule(lines[0]) {
		return nil
	}
	lines = lines[1:]
	end := slices.IndexFunc(lines[:min(len(lines), maxFrontMatterLines)], isRule)
	if end < 0 {
		return []string{"the closing --- is missing, so it counts as text"}
	}
	m.Text = strings.TrimSpace(strings.Join(lines[end+1:], "\n"))
	for _, line := range lines[:end] {
		line, _, _ = strings.Cut(" "+line, " #")
		key, value, _ := strings.Cut(line, ":")
		value = strings.Trim(value, " \t\"'")
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "":
		case "version":
			m.Version = value
		case "priority":
			if priority, err := strconv.Atoi(value); err == nil {
				m.priority = priority
			} else {
				problems = append(problems, fmt.Sprintf("the priority %.40q was ignored: give a whole number", value))
			}
		default:
			problems = append(problems, fmt.Sprintf("%.40q was ignored: only version and priority are known", strings.TrimSpace(line)))
		}
	}
	return problems
}
