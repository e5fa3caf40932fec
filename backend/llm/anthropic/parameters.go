package anthropic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// generation is a Claude model's version, with 406 for 4.6, or 0 for another maker's model.
type generation int

// The first generation that …
const (
	thinks         generation = 307
	adapts         generation = 406 // takes adaptive thinking and an effort
	onlyAdapts     generation = 407 // refuses a budget and a temperature, and hides its thinking unless asked
	thinksUnbidden generation = 500
)

func generationOf(model string) generation {
	_, name, isClaude := strings.Cut(strings.ToLower(model), "claude")
	if !isClaude {
		return 0
	}
	var numbers []int
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if number, err := strconv.Atoi(word); err == nil && number < 100 {
			numbers = append(numbers, number)
		} else if err == nil || len(numbers) > 0 { // a date, or a gateway's own version, follows
			break
		}
	}
	if len(numbers) == 0 {
		return thinksUnbidden
	}
	return generation(100*numbers[0] + append(numbers, 0)[1])
}

const (
	leastBudget = 1024
	// The names in llm.Config.Omit, apart from those that every API has.
	omitDisabled = "thinking.disabled"
	omitXHigh    = "effort.xhigh"
	omitDisplay  = "thinking.display"
	omitThinking = "thinking"
	omitTTL      = "cache_control.ttl"
	omitMarks    = "cache_control"
)

var thinkingWords = []string{"thinking.type", "adaptive", "support thinking", "'thinking'", "thinking: ", "budget_tokens"}

var optional = []wire.Parameter{
	{Name: "temperature", OwnValue: true},
	{Name: omitDisabled, Marker: `"thinking":{"type":"disabled"`, Words: []string{"thinking"}},
	{Name: omitXHigh, Marker: `"effort":"xhigh"`, Words: []string{"xhigh"}},
	{Name: omitDisplay, Marker: `"display":"summarized"`, Words: []string{"display"}},
	{Name: "effort", Marker: `"output_config":{`, Words: []string{"effort", "output_config"}},
	{Name: "effort", Marker: `"thinking":{"type":"enabled"`, Words: thinkingWords},
	{Name: omitThinking, Marker: `"thinking":{`, Words: thinkingWords},
	{Name: omitTTL, Marker: `"ttl":"1h"`, Words: []string{"ttl"}},
	{Name: omitMarks, OwnValue: true},
}

var budgets = map[string]int{"minimal": leastBudget, "low": 4_000, "medium": 10_000, "high": 16_000, "xhigh": 24_000}

// parameters end the body, since they can change between the requests of an epoch.
type parameters struct {
	MaxTokens   int               `json:"max_tokens"`
	Temperature *float64          `json:"temperature,omitempty"`
	Thinking    thinking          `json:"thinking,omitzero"`
	Output      map[string]string `json:"output_config,omitempty"`
}

type thinking struct {
	Type    string `json:"type"`
	Budget  int    `json:"budget_tokens,omitempty"`
	Display string `json:"display,omitempty"`
}

func (c *client) parameters(messages []llm.Message) parameters {
	p := parameters{MaxTokens: cmp.Or(c.Config.MaxTokens, c.defaultMaxTokens())}
	switch effort := c.Config.Effort; {
	case c.generation > 0 && c.generation < thinks:
	case effort == "none" && !c.Omits(omitDisabled):
		p.Thinking.Type = "disabled"
	case c.generation >= adapts:
		p.Thinking, p.Output = c.adaptive()
	default:
		if budget := min(budgets[effort], p.MaxTokens*3/4); budget >= leastBudget && !c.turnLacksThinking(messages) {
			p.Thinking = thinking{Type: "enabled", Budget: budget}
		}
	}
	if c.Omits(omitThinking) {
		p.Thinking = thinking{}
	}
	if c.generation < onlyAdapts && (p.Thinking.Type == "" || p.Thinking.Type == "disabled") && c.Config.Temperature != nil {
		p.Temperature = new(min(*c.Config.Temperature, 1)) // other APIs go up to 2
	}
	return p
}

func (c *client) defaultMaxTokens() int {
	const usual, roomy, cautious, oldest = 32_000, 64_000, 8_192, 4_096
	switch known := c.Config.MaxOutput; {
	case known > 0 && c.Config.Effort == "xhigh":
		return min(roomy, known)
	case known > 0:
		return min(usual, known)
	case c.generation >= thinks:
		return usual
	case c.generation == 300:
		return oldest
	}
	return cautious
}

func (c *client) adaptive() (t thinking, output map[string]string) {
	effort := c.Config.Effort
	switch {
	case effort == "" && c.generation < thinksUnbidden:
		return t, nil
	case effort == "none" || effort == "minimal":
		effort = "low"
	case effort == "xhigh" && (c.generation < onlyAdapts || c.Omits(omitXHigh)):
		effort = "high"
	}
	if t.Type = "adaptive"; c.generation >= onlyAdapts && !c.Omits(omitDisplay) {
		t.Display = "summarized"
	}
	if effort != "" {
		output = map[string]string{"effort": effort}
	}
	return t, output
}

// turnLacksThinking reports whether the calls since the user's last message began without thinking, as after an
// epoch's end or a change of model. Claude refuses a budget then, so thinking waits for the user's next message.
func (c *client) turnLacksThinking(messages []llm.Message) bool {
	for i := len(messages) - 1; i >= 0 && messages[i].Role != llm.RoleUser; i-- {
		if messages[i].Role == llm.RoleAssistant && (i == 0 || messages[i-1].Role == llm.RoleUser) {
			return !slices.ContainsFunc(c.replayed(messages[i]), kept.isThought)
		}
	}
	return false
}
