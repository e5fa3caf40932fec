package roster

import (
	"errors"
	"fmt"
	"strings"

	"transom/backend/skill"
)

const blank = `---
name: %q
# One short line. It is in every request, so that the agent knows when to start this one.
description: Say in a few words what it is for
# Without this line it has all tools.
tools: Read, Grep, Glob, Bash
# The most that it may do without asking: read-only, ask, edits or auto.
permissionMode: read-only
# inherit, a model's id, @PROFILE or ID@PROFILE.
model: inherit
---

You are … Say what this agent does, how it goes about it, and what it must leave alone.

Your last message is all that the agent who asked will see. Say what it should hold.
`

// Template returns the name and the text of a new agent's file. For a built-in agent's name, it is that agent.
func Template(name string) (file, text string, err error) {
	name = strings.ToLower(asName(strings.TrimSuffix(strings.TrimSpace(name), ".md")))
	if !skill.IsName(name) || strings.ContainsAny(name, ":.") {
		return "", "", errors.New("An agent's name has only letters, digits and dashes, as in test-writer.")
	}
	if text = builtInText(name); text == "" {
		text = fmt.Sprintf(blank, name)
	}
	return name + ".md", text, nil
}
