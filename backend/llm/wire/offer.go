package wire

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"

	"transom/backend/llm"
)

// Parameter is a part of a request that it can do without.
type Parameter struct {
	// Name is what Error.Parameter and Config.Omit call it.
	Name string
	// Marker is JSON that a body holds if the parameter was sent; by default Name as a key.
	Marker string
	// Words are what a refusal calls it, in lower case; by default Name.
	Words []string
	// OwnValue keeps a refused value an error: only a refusal of the parameter itself counts.
	OwnValue bool
}

// offer is what a request asked of the server. A refusal is blamed only on what was sent.
type offer struct {
	body     llm.Body
	optional []Parameter
}

// holds can't mistake text for a marker, since quotation marks are escaped there.
func (o offer) holds(marker string) bool {
	return slices.ContainsFunc(o.body, func(segment []byte) bool { return bytes.Contains(segment, []byte(marker)) })
}

func (o offer) refusedParameter(c complaint) string {
	if !c.blamesRequest() {
		return ""
	}
	for _, p := range o.optional {
		named := c.mentions(p.Words...) || p.Words == nil && c.mentions(p.Name)
		if named && (!p.OwnValue || c.saysUnsupported() && !c.isAboutValue()) && o.holds(cmp.Or(p.Marker, `"`+p.Name+`":`)) {
			return p.Name
		}
	}
	return ""
}

func (o offer) refusedTools(c complaint) bool {
	// A fault in one schema or one call is not a refusal of tools, nor is one that another API mends.
	if c.mentions("tools[", "tools.0", "schema", "/responses", "unknown model", "model_not_found") {
		return false
	}
	refused := c.mentions("--jinja", "enable-auto-tool-choice", "tool-call-parser", "support tool", "support function",
		"unsupported param: tools") ||
		c.blamesRequest() && c.saysUnsupported() && c.mentions("tools", "tool use", "tool calling", "tool_choice", "function calling")
	return refused && o.holds(`"tools":[`)
}

func (o offer) refusedImage(c complaint) bool {
	refused := c.mentions("mmproj", "multimodal", "multi-modal", "image input") ||
		c.blamesRequest() && c.mentions("image", "support vision", "vision model", "content must be a string")
	return refused && (o.holds(`"type":"image`) || o.holds(`"type":"input_image"`))
}

// blamesRequest includes the 500 with which llama.cpp and some gateways turn a request down.
func (c complaint) blamesRequest() bool {
	switch c.status {
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return !c.isPage
	case http.StatusOK, http.StatusInternalServerError:
		return c.mentions("invalid_", "unsupported", "not support", "image_")
	}
	return false
}

func (c complaint) saysUnsupported() bool {
	return c.mentions("unsupported", "not support", "n't support", "unknown", "unrecognized", "not permitted", "not allowed",
		"extra_forbidden", "unexpected", "not enabled", "not available", "deprecated")
}

func (c complaint) isAboutValue() bool {
	return c.mentions("too large", "at most", "at least", "less than", "greater than", "range", "exceed", "unsupported value", "unsupported_value")
}
