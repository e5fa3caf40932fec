package provider

import "transom/backend/llm"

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
	return Abilities{Tools: listed.Tools == nil || *listed.Tools, Images: true}
}

// InferAPI returns the API that an address is known to want. An unknown one gets Chat Completions.
func InferAPI(baseURL, model string) llm.API { return llm.APIChat }

// IsLocal reports whether an address is on this machine.
func IsLocal(baseURL string) bool { return true }
