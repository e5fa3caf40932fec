package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/picture"
	"transom/backend/skill"
)

// expandPrompt asks an MCP server for the prompt that a message names. It is called with no lock held.
func (e *Engine) expandPrompt(id string, message *event.UserMessage) error {
	word, arguments := firstWord(message.Text)
	ctx, done := e.chores.waitFor(id, sendingPatience)
	defer done()
	chosen, err := e.findPrompt(ctx, word[1:])
	if err != nil {
		return err
	}
	values, err := promptValues(chosen, arguments)
	if err != nil {
		return err
	}
	result, err := e.servers.prompt(ctx, chosen, values)
	if err != nil {
		return fmt.Errorf("/%s failed: %s.", chosen.Command, strings.TrimSuffix(err.Error(), "."))
	}
	for _, shown := range result.Pictures[:min(len(result.Pictures), maxImages-len(message.Images))] {
		fitted, err := picture.ForModel(shown.Data)
		if err != nil {
			result.Content += fmt.Sprintf("\n[An image was left out: %v.]", err)
			continue
		}
		image := event.Image{MediaType: fitted.MediaType, Name: shown.Name, Width: fitted.Width, Height: fitted.Height}
		if image.Blob, err = e.storeImage(fitted); err != nil {
			return err
		}
		message.Images = append(message.Images, image)
	}
	text := strings.TrimSpace(result.Content)
	if len(chosen.Arguments) == 0 && arguments != "" {
		text += "\n\nARGUMENTS: " + arguments
	}
	message.Expansion = &event.Expansion{Text: cmp.Or(text, message.Text), Skill: event.SkillLoaded{Name: chosen.Command, Kind: event.SkillPrompt, Scope: event.SkillOfServer}}
	return checkMessage(message.Told())
}

func (e *Engine) findPrompt(ctx context.Context, name string) (mcp.Prompt, error) {
	e.StartServers()
	server := e.servers.owner(name)
	if server == "" {
		return mcp.Prompt{}, fmt.Errorf("/%s belongs to no MCP server. `transom mcp list` shows the servers.", name)
	}
	e.servers.await(ctx, server)
	var others []string
	for _, p := range e.servers.prompts() {
		if strings.EqualFold(p.Command, name) {
			return p, nil
		}
		if p.Server == server {
			others = append(others, "/"+p.Command)
		}
	}
	if why := e.servers.absent(server); len(why) > 0 && len(others) == 0 {
		return mcp.Prompt{}, fmt.Errorf("/%s can't be used now. %s", name, why[0])
	}
	if len(others) == 0 {
		return mcp.Prompt{}, fmt.Errorf("The MCP server %s has no prompts.", server)
	}
	return mcp.Prompt{}, fmt.Errorf("There is no prompt /%s. These exist: %s.", name, strings.Join(others[:min(len(others), 20)], ", "))
}

// promptValues takes name=value, and gives the other words to the other arguments in order. The last gets all that remain.
func promptValues(p mcp.Prompt, arguments string) (map[string]string, error) {
	values := map[string]string{}
	var loose []string
	for _, word := range skill.Split(arguments) {
		if name, value, named := strings.Cut(word, "="); named && slices.ContainsFunc(p.Arguments, func(a mcp.PromptArgument) bool { return a.Name == name }) {
			values[name] = value
		} else {
			loose = append(loose, word)
		}
	}
	open := slices.DeleteFunc(slices.Clone(p.Arguments), func(a mcp.PromptArgument) bool { _, given := values[a.Name]; return given })
	for i, argument := range open {
		switch {
		case i < len(loose) && i == len(open)-1:
			values[argument.Name] = strings.Join(loose[i:], " ")
		case i < len(loose):
			values[argument.Name] = loose[i]
		case argument.Required:
			return nil, fmt.Errorf("The argument %s is missing. Write /%s %s.", argument.Name, p.Command, promptUsage(p))
		}
	}
	if len(open) == 0 && len(p.Arguments) > 0 && len(loose) > 0 {
		return nil, fmt.Errorf("There are too many arguments. Write /%s %s, with quotes around a value that has spaces.", p.Command, promptUsage(p))
	}
	return values, nil
}

func promptUsage(p mcp.Prompt) string {
	words := make([]string, len(p.Arguments))
	for i, argument := range p.Arguments {
		if words[i] = "[" + argument.Name + "]"; argument.Required {
			words[i] = "<" + argument.Name + ">"
		}
	}
	return strings.Join(words, " ")
}
