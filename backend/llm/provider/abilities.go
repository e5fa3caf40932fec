package provider

import (
	"cmp"
	"regexp"
	"strings"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// Abilities are what a model takes. What is not known counts as possible, since a refusal will tell.
type Abilities struct {
	Tools, Images bool
	// ApplyPatch is set for the models that were trained on that format.
	ApplyPatch bool
	// Omit and MaxOutput are as in llm.Config.
	Omit      []string
	MaxOutput int
}

// AbilitiesOf judges by the model's entry in its provider's list, which may be empty, and else by its name.
func AbilitiesOf(config llm.Config, listed Model) Abilities {
	name := nameOf(config.Model)
	possible := func(known ...*bool) bool { return *cmp.Or(cmp.Or(known...), new(true)) }
	abilities := Abilities{
		Tools: possible(listed.Tools), Images: possible(listed.Images, seesByName(config.Model)),
		ApplyPatch: name.is("gpt-4-1 codex") || name.oSeries() || name.gptFrom("5.0"),
		MaxOutput:  cmp.Or(listed.MaxOutput, name.maxOutput()),
	}
	// From 5.1 on, GPT takes a temperature while it does not reason.
	fixedTemperature := name.openAIReasoner() && (config.Effort != "none" || !name.gptFrom("5.1"))
	if listed.Temperature == nil && fixedTemperature || !possible(listed.Temperature) {
		abilities.Omit = append(abilities.Omit, "temperature")
	}
	if !possible(listed.Reasoning, reasonsByName(config.Model)) || name.is("o-1-mini o-1-preview") {
		abilities.Omit = append(abilities.Omit, "effort")
	}
	return abilities
}

func seesByName(model string) *bool {
	switch name := nameOf(model); {
	case name.is("vl vision"):
		return new(true)
	case name.is("gpt-3-5 gpt-35 gpt-oss o-1-mini o-1-preview o-3-mini codex-spark codestral qwen-2-5-coder qwen-3-coder deepseek-chat deepseek-reasoner deepseek-coder deepseek-r-1 deepseek-v-3"):
		return new(false)
	case name.is("claude gemini gpt-4-o gpt-4-1") || name.oSeries() || name.gptFrom("5.0"):
		return new(true)
	}
	return nil
}

func reasonsByName(model string) *bool {
	switch name := nameOf(model); {
	case name.is("claude-3-5 claude-3-haiku claude-3-opus gpt-3-5 gpt-35 gpt-4 chatgpt-4-o gpt-5-chat"):
		return new(false)
	case name.openAIReasoner() || name.is("claude gpt-oss deepseek-reasoner deepseek-r-1 qwq thinking"):
		return new(true)
	}
	return nil
}

// The o-series has its name first, or after a gateway's; "gpt-4-o-2024" does not count.
var oSeries = regexp.MustCompile(`^(-ft|-azure|-openai)?-o-[1-9]-`)

func (n name) oSeries() bool { return oSeries.MatchString(string(n)) }

func (n name) openAIReasoner() bool {
	return n.oSeries() || n.is("codex") || n.gptFrom("5.0") && !n.is("chat")
}

var gptVersion = regexp.MustCompile(`-gpt-(\d)-(?:(\d)-)?`)

func (n name) gptFrom(least string) bool {
	version := gptVersion.FindStringSubmatch(string(n))
	return version != nil && version[1]+"."+cmp.Or(version[2], "0") >= least
}

// maxOutput knows the models whose limit is low enough to be met.
func (n name) maxOutput() int {
	switch {
	case n.is("claude-3-5"):
		return 8_192
	case n.is("claude-3-haiku claude-3-opus claude-3-sonnet gpt-4-turbo gpt-3-5 gpt-35"):
		return 4_096
	case n.is("gpt-4-o gpt-5-chat"):
		return 16_384
	case n.is("opus-4-0 opus-4-1 opus-4-20250514"):
		return 32_000
	case n.is("gpt-4-1"):
		return 32_768
	case n.is("claude-3-7 sonnet-4-0 sonnet-4-20250514 sonnet-4-5 haiku-4-5 opus-4-5"):
		return 64_000
	case n.gptFrom("5.0") && !n.is("chat"):
		return 128_000
	}
	return 0
}

// InferAPI returns the API that an address is known to want. An unknown one gets Chat Completions.
func InferAPI(baseURL, model string) llm.API {
	switch preset, _ := PresetFor(baseURL); {
	case preset.ID == "anthropic":
		return llm.APIAnthropic
	case preset.ID == "openai" && !strings.Contains(model, "-search-"): // those have only Chat Completions
		return llm.APIResponses
	}
	return llm.APIChat
}

// IsLocal reports whether an address is on this machine.
func IsLocal(baseURL string) bool {
	address, err := wire.ParseAddress(baseURL)
	return err == nil && wire.IsThisMachine(address)
}
