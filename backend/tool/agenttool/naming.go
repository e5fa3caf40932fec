package agenttool

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/roster"
	"transom/backend/tag"
	"transom/backend/textfile"
)

const (
	// Past describedBytes an agent is only named, and past namedBytes only counted.
	describedBytes, namedBytes = 2000, 3000
	descriptionBytes           = 200
	maxSubjects                = 100
)

// Naming returns the tool's spec with a line for each agent, as far as there is room.
func Naming(spawn event.ToolSpec, agents []roster.Agent) event.ToolSpec {
	var list strings.Builder
	for i, agent := range agents {
		if list.Len() > namedBytes {
			fmt.Fprintf(&list, "\nand %d more", len(agents)-i)
			break
		}
		if list.WriteString("\n" + agent.Name); list.Len() < describedBytes && agent.Description != "" {
			list.WriteString(": " + textfile.Shorten(agent.Description, descriptionBytes))
		}
	}
	spawn.Description += tag.Escape(list.String())
	return spawn
}

// Subjects returns what a prompt names that looks like a path, and its #tags.
func Subjects(prompt string) (paths, tags []string) {
	hashTag := regexp.MustCompile(`^#[\pL][\pL\pN_-]*$`)
	file := regexp.MustCompile(`^[^/]*[\pL\pN_]\.\pL[\pL\pN]{0,9}$`)
	for word := range strings.FieldsFuncSeq(prompt, func(r rune) bool { return r <= ' ' || strings.ContainsRune("`\"'“”‘’()[]<>,;，。", r) }) {
		if strings.Contains(word, "://") || len(paths)+len(tags) >= maxSubjects {
			continue
		}
		word = strings.TrimPrefix(strings.TrimRight(strings.ReplaceAll(word, `\`, "/"), ".:!?"), "@")
		// A drive's colon stays, and a line's number goes.
		if at := strings.IndexByte(word[min(2, len(word)):], ':'); at >= 0 {
			word = word[:at+2]
		}
		switch word = strings.TrimPrefix(word, "./"); {
		case hashTag.MatchString(word):
			if !slices.Contains(tags, word[1:]) {
				tags = append(tags, word[1:])
			}
		case (len(word) > 1 && strings.Contains(word, "/") || file.MatchString(word)) && !slices.Contains(paths, word):
			paths = append(paths, word)
		}
	}
	return paths, tags
}
