package mcp

import (
	"cmp"
	"context"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/tool"
)

func (s *server) listPrompts(ctx context.Context, c *connection) (prompts []Prompt) {
	listed, _ := collect(ctx, c, "prompts", c.session.ListPrompts,
		func(cursor string) *sdk.ListPromptsParams { return &sdk.ListPromptsParams{Cursor: cursor} },
		func(page *sdk.ListPromptsResult) ([]*sdk.Prompt, string) { return page.Prompts, page.NextCursor },
		func(p *sdk.Prompt) string { return p.Name })
	originals := make([]string, len(listed))
	for i, p := range listed {
		originals[i] = p.Name
	}
	for i, command := range namesFor(s.config.Name, originals) {
		p := listed[i]
		prompt := Prompt{Server: s.config.Name, Command: command, Name: p.Name, Description: oneLine(cmp.Or(p.Description, p.Title), maxCauseBytes)}
		for _, a := range p.Arguments {
			if a != nil {
				prompt.Arguments = append(prompt.Arguments, PromptArgument{Name: a.Name, Description: oneLine(a.Description, maxCauseBytes), Required: a.Required})
			}
		}
		prompts = append(prompts, prompt)
	}
	return prompts
}

// Prompts returns the prompts that are known now.
func (m *Manager) Prompts() []Prompt {
	return gather(m, func(s *server) []Prompt { return s.catalog.prompts })
}

// Prompt has the server fill in a prompt, and returns its messages as one.
func (m *Manager) Prompt(ctx context.Context, prompt Prompt, arguments map[string]string) (tool.Result, error) {
	for _, argument := range prompt.Arguments {
		if argument.Required && arguments[argument.Name] == "" {
			return tool.Result{}, fmt.Errorf("/%s needs the argument %q. Write it after the command.", prompt.Command, argument.Name)
		}
	}
	s, c, err := m.reach(ctx, prompt.Server)
	var filled *sdk.GetPromptResult
	if err == nil {
		filled, err = ask(ctx, c, min(s.timeout(), patience), c.session.GetPrompt, &sdk.GetPromptParams{Name: prompt.Name, Arguments: arguments})
	}
	if err != nil {
		return tool.Result{}, fmt.Errorf("/%s failed: %w.", prompt.Command, err)
	}
	var out rendering
	for _, message := range filled.Messages {
		if message == nil {
			continue
		}
		if message.Role == "assistant" {
			out.add("[The prompt gives this as the assistant's words:]")
		}
		out.addContent(message.Content)
	}
	if len(out.parts) == 0 {
		return tool.Result{}, fmt.Errorf("/%s is empty, so nothing was sent.", prompt.Command)
	}
	return out.result(), nil
}
