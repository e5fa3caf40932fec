package wire

import (
	"net/netip"
	"net/url"
	"strings"
	"unicode"

	"transom/backend/event"
)

// The hosts that need more than the plain protocol.
const (
	OpenRouterHost = "openrouter.ai"
	OpenAIHost     = "api.openai.com"
	GeminiHost     = "generativelanguage.googleapis.com"
	DeepSeekHost   = "api.deepseek.com"
	MistralHost    = "mistral.ai"
)

// ParseAddress reads a base URL as people paste it: padded or quoted, without
// a scheme, with a final slash or with the route itself. It fails with an *llm.Error.
func ParseAddress(text string) (*url.URL, error) {
	const remedy = "Set llm.baseUrl to an address such as https://openrouter.ai/api/v1."
	text = TrimPasted(text)
	if text == "" {
		return nil, Fatal(event.ProblemSetup, "No model address is set.", remedy)
	}
	hasScheme := strings.Contains(text, "://")
	if !hasScheme {
		text = "https://" + text
	}
	// The text is not quoted in errors, since it may be a key in the wrong field.
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, Fatal(event.ProblemSetup, "The model address is not an http:// or https:// URL.", remedy)
	}
	if address.User != nil {
		return nil, Fatal(event.ProblemSetup, "The model address holds a user name or password.", "Remove it from llm.baseUrl, and put the key in llm.apiKey.")
	}
	address.Host = strings.ToLower(address.Host)
	if ip, _ := netip.ParseAddr(address.Hostname()); !hasScheme && (IsThisMachine(address) || ip.IsPrivate()) {
		address.Scheme = "http"
	}
	address.Path, address.RawPath, address.Fragment = withoutRoute(address.Path), "", ""
	return address, nil
}

func withoutRoute(path string) string {
	path = strings.TrimRight(path, "/")
	for _, route := range []string{"/chat/completions", "/responses", "/messages", "/models"} {
		path = strings.TrimSuffix(path, route)
	}
	return strings.TrimRight(path, "/")
}

// IsThisMachine reports whether requests to the address stay off the network.
func IsThisMachine(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// parseKey cleans a pasted key, and refuses one that can't be sent, or not safely.
func parseKey(text string, address *url.URL) (string, error) {
	key := TrimPasted(strings.TrimPrefix(TrimPasted(text), "Bearer "))
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", Fatal(event.ProblemSetup, "The API key holds a line break or another character that no key has.", "Copy the key again into llm.apiKey.")
	}
	if key != "" && address.Scheme == "http" && !IsThisMachine(address) {
		return "", Fatal(event.ProblemSetup, "The API key would cross the network unencrypted to "+address.Host+".",
			"Use https:// in llm.baseUrl, reach the server through a tunnel on localhost, or clear llm.apiKey if it needs no key.")
	}
	return key, nil
}

// TrimPasted drops the spaces, quotation marks and invisible characters around a pasted value.
func TrimPasted(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark)
	})
}

// withoutQuery is the address as errors show it: a query may hold a secret.
func withoutQuery(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}

// addressRemedy is the way out when no model API answers at an address.
func addressRemedy(address *url.URL) string {
	guess := withoutQuery(address) + "/v1"
	switch address.Hostname() {
	case OpenRouterHost:
		guess = "https://" + OpenRouterHost + "/api/v1"
	case GeminiHost:
		guess = "https://" + GeminiHost + "/v1beta/openai"
	default:
		if strings.Contains(address.Path, "/v1") {
			guess = withoutQuery(address)
		}
	}
	if guess == withoutQuery(address) {
		return "Check that llm.baseUrl is the address of a model API of the kind that llm.api names."
	}
	return "Try " + guess + " as llm.baseUrl."
}
