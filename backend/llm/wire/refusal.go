package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
)

// refusal explains a response, or a chunk under HTTP 200, that reports an error.
func (e *Endpoint) refusal(status int, header http.Header, body []byte, sent offer) *llm.Error {
	if target, err := e.Address.Parse(header.Get("Location")); err == nil && status/100 == 3 {
		base := withoutRoute(withoutQuery(target))
		return Fatal(event.ProblemUnreachable, e.Address.Host+" redirects to "+e.quote(base),
			"Transom sends nothing to an address that you did not choose: if you trust that one, set llm.baseUrl to it.")
	}
	c := readComplaint(status, body)
	failure := e.classify(c, sent)
	if failure.Code == event.ProblemOverflow {
		failure.Window = c.window()
	}
	if failure.Retryable {
		failure.RetryAfter = max(llm.RetryAfter(header, time.Now()), c.retryAfter)
	}
	if failure.RetryAfter > llm.MaxRetryAfter {
		failure.Retryable = false
		failure.Remedy = "It asks you to come back in " + inWords(failure.RetryAfter) + ": wait, or choose another model with llm.model."
	}
	return failure
}

// classify rules out quota and rate limits first, since their texts also speak of tokens and keys.
func (e *Endpoint) classify(c complaint, sent offer) *llm.Error {
	cause := func(what string) string {
		if c.status != http.StatusOK {
			what += fmt.Sprintf(" (HTTP %d)", c.status)
		}
		return e.Address.Host + " " + what + ": " + e.quote(cmp.Or(c.message, http.StatusText(c.status), "no reason given"))
	}
	switch parameter := sent.refusedParameter(c); {
	case c.status == http.StatusProxyAuthRequired:
		return Fatal(event.ProblemUnreachable, "The proxy needs a user name and password that it knows (HTTP 407).", proxyRemedy)
	case c.isQuota():
		remedy := "Add credit or wait for the quota to renew, or use another llm.apiKey or llm.model."
		if c.mentions("max_tokens") {
			remedy = "Add credit, or lower llm.maxTokens."
		}
		return Fatal(event.ProblemQuota, cause("says that the credit or quota is spent"), remedy)
	case c.isRateLimit():
		return transient(event.ProblemRateLimit, cause("is limiting requests"), serverRemedy)
	case c.isOverflow():
		return Fatal(event.ProblemOverflow, cause("says that the conversation is too long for the model"),
			"Start a new session, lower llm.maxTokens, or set llm.model to a model with a larger window.")
	case sent.refusedImage(c):
		return Fatal(event.ProblemImage, cause("refused an image"), "Send a smaller image, or set llm.model to a model that sees images.")
	case c.isAboutReasoning():
		return Fatal(event.ProblemReasoning, cause("refused the model's earlier reasoning"), "Start a new session, or choose another model with llm.model.")
	case parameter != "":
		failure := Fatal(event.ProblemRequest, cause("refused the parameter "+parameter), requestRemedy(c))
		failure.Parameter = parameter
		return failure
	case sent.refusedTools(c):
		return Fatal(event.ProblemTools, cause("takes no native tool calls"), "Set llm.toolFormat to xml, or llm.model to a model that can call tools.")
	case c.isAboutKey() && e.Key == "":
		return Fatal(event.ProblemAuth, cause("needs an API key"), "Set llm.apiKey.")
	case c.isAboutKey():
		return Fatal(event.ProblemAuth, cause("refused the API key"), "Check that llm.apiKey holds a current key for this provider.")
	case c.isWrongRoute():
		return Fatal(event.ProblemUnreachable, cause("has no model API at "+cmp.Or(e.Address.Path, "/")), addressRemedy(e.Address))
	case c.isServerFault():
		return transient(event.ProblemServer, cause("failed"), serverRemedy)
	case c.isPage:
		return Fatal(event.ProblemUnreachable, cause("answered with a web page"), addressRemedy(e.Address))
	}
	return Fatal(event.ProblemRequest, cause("refused the request"), requestRemedy(c))
}

func requestRemedy(c complaint) string {
	switch {
	case c.mentions("max_tokens", "max_completion_tokens", "max_output_tokens"):
		return "Lower or clear llm.maxTokens."
	case c.mentions("temperature"):
		return "Clear llm.temperature."
	case c.mentions("/responses", "responses api"):
		return "Set llm.api to responses."
	case c.mentions("effort"):
		return "Clear llm.reasoningEffort."
	case c.mentions("https server", "https port"):
		return "Use https:// in llm.baseUrl."
	}
	return "Check that llm.model names a model that the server at llm.baseUrl offers."
}

func inWords(wait time.Duration) string {
	const day = 24 * time.Hour
	unit, name := time.Minute, "minutes"
	if wait >= 2*day {
		unit, name = day, "days"
	} else if wait >= 2*time.Hour {
		unit, name = time.Hour, "hours"
	}
	return fmt.Sprintf("about %d %s", wait.Round(unit)/unit, name)
}
