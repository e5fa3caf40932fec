package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/session"
)

// SlashCommand is a message that Transom carries out itself, or expands for the agent.
type SlashCommand struct {
	Name        string `json:"name"`
	Arguments   string `json:"arguments"`
	Description string `json:"description"`
	// Kind and Scope are set for a skill, a Markdown command or an MCP prompt, which becomes a message to the agent.
	Kind  event.SkillKind  `json:"kind,omitempty"`
	Scope event.SkillScope `json:"scope,omitempty"`

	// run returns the command's answer.
	run func(e *Engine, log *session.Log, arguments string) (string, error)
	// steer takes its place in a command about the session as a whole, which needs no lock on it.
	steer func(e *Engine, id, arguments string) error
}

const compactCommand = "compact"

// SlashCommands lists the built-in commands. A message that begins with any other word goes to the model, since it may be a path.
var SlashCommands []SlashCommand

// They are listed late, since what they do leads back to the list.
func init() {
	SlashCommands = slices.Concat(sessionCommands(), modeCommands(), knowledgeCommands(), contestCommands(), todoCommands())
}

func sessionCommands() []SlashCommand {
	return []SlashCommand{
		{Name: compactCommand, Arguments: "[focus]", Description: "Replace the history with a summary"},
		{Name: "model", Arguments: "[name]", Description: "Show or change this session's model", run: changeModel},
		{Name: "memory", Description: "Show the instructions that are loaded", run: showMemory},
		{Name: "init", Arguments: "[--survey]", Description: "Write a TRANSOM.md; with --survey, also map the codebase", steer: initProject},
		{Name: "pin", Arguments: "ID", Description: "Keep a block through every compaction", run: editing(event.EditPin)},
		{Name: "drop", Arguments: "ID", Description: "Turn a block into a stub", run: editing(event.EditDrop)},
		{Name: "release", Arguments: "ID", Description: "Take back a pin or a drop", run: editing(event.EditRelease)},
		{Name: "uncompact", Arguments: "ID", Description: "Undo a compaction", run: editing(event.EditUndo)},
		{Name: "summary", Arguments: "TEXT", Description: "Replace the archive's summary", run: func(_ *Engine, log *session.Log, text string) (string, error) {
			archive := log.Context().Standing().Archive
			if archive == nil || text == "" {
				return "", errors.New("This takes the new summary, in a session that has an archive. /compact makes one.")
			}
			return edited, editContext(log, event.ContextEdited{Edit: event.EditSummary, Target: archive.EventID, Text: text})
		}},
		{Name: "notebook", Arguments: "TEXT", Description: "Replace the agent's notebook", run: func(_ *Engine, log *session.Log, text string) (string, error) {
			if text == "" {
				return cmp.Or(log.State().Notebook, "The notebook is empty."), nil
			}
			return edited, editNotebook(log, text)
		}},
		{Name: "prompt", Arguments: "MODULE [TEXT]", Description: "Replace or reset a prompt module", run: replaceModule},
		{Name: "new", Description: "Start a new session", steer: startNew},
		{Name: "resume", Arguments: "[ID or words]", Description: "Go to another session", steer: resume},
		{Name: "rename", Arguments: "TITLE", Description: "Give this session a title", steer: rename},
		{Name: "fork", Arguments: "[STEP]", Description: "Go on in a copy, from here or after a step", steer: fork},
	}
}

const edited = "Done. It applies from the next request on."

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func parseCommand(text string) (command SlashCommand, arguments string, found bool) {
	word, arguments := firstWord(text)
	i := slices.IndexFunc(SlashCommands, func(c SlashCommand) bool { return strings.EqualFold(word, "/"+c.Name) })
	if i < 0 {
		return command, "", false
	}
	return SlashCommands[i], arguments, true
}

func (e *Engine) runCommand(log *session.Log, running bool, command SlashCommand, arguments string) error {
	if command.Name == compactCommand {
		request := event.CompactionRequested{Focus: arguments}
		switch {
		case running:
			return log.Append(request)
		case len(log.Context().Boundaries()) == 0 && log.State().EpochEnded == "":
			return errors.New("There is no history to compact yet. Send a message first.")
		}
		return log.Append(event.RunStarted{CompactOnly: true}, request)
	}
	output, err := command.run(e, log, arguments)
	if err != nil {
		return err
	}
	return log.Append(event.CommandRan{Command: strings.TrimSpace("/" + command.Name + " " + arguments), Output: output})
}

func editing(edit event.Edit) func(*Engine, *session.Log, string) (string, error) {
	return func(_ *Engine, log *session.Log, argument string) (string, error) {
		target, err := strconv.ParseInt(argument, 10, 64)
		if err != nil {
			return "", errors.New("This takes an id, which the inspector and `transom context` show.")
		}
		return edited, editContext(log, event.ContextEdited{Edit: edit, Target: target})
	}
}

func showMemory(e *Engine, log *session.Log, _ string) (string, error) {
	values, err := e.settings(log.ID())
	if err != nil {
		return "", err
	}
	state := log.State()
	window := e.newLimits(values).observed().Window
	if state.Epoch != nil {
		window = state.Epoch.Window
	}
	modules, notes := e.modules(log.ID(), state)
	lines := []string{strings.TrimSpace(e.instructions(log.ID(), state, window).Report()), "", "Prompt modules:"}
	for _, module := range modules {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %s (%s), %d bytes  %s", module.Name, module.Source, len(module.Text), module.Path), " "))
	}
	return strings.Join(append(lines, notes...), "\n"), nil
}

func replaceModule(e *Engine, log *session.Log, arguments string) (string, error) {
	name, text := firstWord(arguments)
	modules, _ := e.modules(log.ID(), log.State())
	names := make([]string, len(modules))
	for i, module := range modules {
		names[i] = module.Name
	}
	if !slices.Contains(names, strings.ToLower(name)) {
		return "", fmt.Errorf("There is no prompt module %q. The modules are %s.", name, strings.Join(names, ", "))
	}
	return edited, editContext(log, event.ContextEdited{Edit: event.EditModule, Name: name, Text: text})
}
