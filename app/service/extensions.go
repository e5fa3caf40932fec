package service

import (
	"cmp"
	"strings"
	"sync/atomic"

	"transom/backend/engine"
	"transom/backend/located"
	"transom/backend/mcp"
	"transom/backend/mention"
)

// Extensions is the MCP servers, tools, skills and hooks.
type Extensions struct {
	app    *App
	signIn atomic.Pointer[signIn]
}

// ServerSummary is a server without its tools, which may be thousands.
type ServerSummary struct {
	mcp.ServerHealth
	ToolCount int `json:"toolCount"`
}

// ServerSummaries is the servers, and what is wrong in their files.
type ServerSummaries struct {
	Servers []ServerSummary `json:"servers"`
	Faults  []located.Fault `json:"faults"`
}

// ReportedTool is a tool with what its server says of it. Original is the name without the server's.
type ReportedTool struct {
	engine.ListedTool
	Original    string `json:"original"`
	ReadOnly    bool   `json:"readOnly"`
	Destructive bool   `json:"destructive"`
}

// ToolReport is all tools, and what they take of a new epoch's prefix.
type ToolReport struct {
	Tools        []ReportedTool `json:"tools"`
	PrefixTokens int            `json:"prefixTokens"`
}

// ServerOffer is a resource or a prompt. Typed names it in a message, and Blanks are a prompt's arguments.
type ServerOffer struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Typed       string `json:"typed"`
	Blanks      string `json:"blanks"`
}

// ServerOffers is what a server has besides tools.
type ServerOffers struct {
	Resources []ServerOffer `json:"resources"`
	Prompts   []ServerOffer `json:"prompts"`
}

// Servers starts those that should run, and waits for none.
func (s *Extensions) Servers() (ServerSummaries, error) {
	return withProject(s.app, func(p *openProject) (ServerSummaries, error) {
		list := p.engine.Servers()
		all := ServerSummaries{Servers: []ServerSummary{}, Faults: append([]located.Fault{}, list.Faults...)}
		for _, status := range list.Servers {
			count := len(status.Tools)
			status.Tools = status.Tools[:0]
			all.Servers = append(all.Servers, ServerSummary{status, count})
		}
		return all, nil
	})
}

// Tools lists Transom's own tools, and those of the servers that are up.
func (s *Extensions) Tools() (ToolReport, error) {
	return withProject(s.app, func(p *openProject) (ToolReport, error) {
		described := map[string]mcp.ServerTool{}
		for _, server := range p.engine.Servers().Servers {
			for _, tool := range server.Tools {
				described[tool.Name] = tool
			}
		}
		list, err := p.engine.Tools()
		report := ToolReport{Tools: []ReportedTool{}, PrefixTokens: list.PrefixTokens}
		for _, tool := range list.Tools {
			said, bare := described[tool.Name], strings.TrimPrefix(tool.Name, mcp.RuleFor(tool.Server)+"__")
			report.Tools = append(report.Tools, ReportedTool{tool, cmp.Or(said.Original, bare), said.ReadOnly, said.Destructive})
		}
		return report, err
	})
}

// Offers lists a server's resources and prompts.
func (s *Extensions) Offers(server string) (ServerOffers, error) {
	return withProject(s.app, func(p *openProject) (ServerOffers, error) {
		offers := ServerOffers{Resources: []ServerOffer{}, Prompts: []ServerOffer{}}
		resources, prompts := p.engine.ServerOffers(server)
		for _, r := range resources {
			offers.Resources = append(offers.Resources, ServerOffer{Name: r.Name, Description: r.Description, Typed: mention.ResourcePiece(server, r.URI)})
		}
		for _, prompt := range prompts {
			offers.Prompts = append(offers.Prompts, ServerOffer{prompt.Name, prompt.Description, "/" + prompt.Command, blanksOf(prompt)})
		}
		return offers, nil
	})
}

func blanksOf(prompt mcp.Prompt) string {
	var blanks []string
	for _, argument := range prompt.Arguments {
		if argument.Required {
			blanks = append(blanks, "<"+argument.Name+">")
		} else {
			blanks = append(blanks, "["+argument.Name+"]")
		}
	}
	return strings.Join(blanks, " ")
}

// Log returns the last lines of a server's log.
func (s *Extensions) Log(server string) ([]mcp.ServerLogLine, error) {
	return withProject(s.app, func(p *openProject) ([]mcp.ServerLogLine, error) {
		return append([]mcp.ServerLogLine{}, p.engine.ServerLog(server)...), nil
	})
}

// Skills lists the skills and Markdown commands.
func (s *Extensions) Skills() (engine.SkillList, error) {
	return withProject(s.app, func(p *openProject) (engine.SkillList, error) { return p.engine.Skills(), nil })
}

// Hooks lists the hooks of the settings files.
func (s *Extensions) Hooks() (engine.HookList, error) {
	return withProject(s.app, func(p *openProject) (engine.HookList, error) { return p.engine.Hooks() })
}
