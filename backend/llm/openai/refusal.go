package openai

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
)

// refusal explains a response, or a chunk under HTTP 200, that reports an error.
func (e *endpoint) refusal(status int, header http.Header, body []byte) *llm.Error {
	if target, err := e.address.Parse(header.Get("Location")); err == nil && status/100 == 3 {
		base := strings.TrimSuffix(strings.TrimSuffix(withoutQuery(target), "/chat/completions"), "/models")
		return fatal(event.ProblemUnreachable, e.address.Host+" redirects to "+e.quote(base),
			"Transom sends nothing to an address that you did not choose: if you trust that one, set llm.baseUrl to it.")
	}
	c := readComplaint(status, body)
	failure := e.classify(c)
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
func (e *endpoint) classify(c complaint) *llm.Error {
	cause := func(what string) string {
		if c.status != http.StatusOK {
			what += fmt.Sprintf(" (HTTP %d)", c.status)
		}
		return e.address.Host + " " + what + ": " + e.quote(cmp.Or(c.message, http.StatusText(c.status), "no reason given"))
	}
	switch {
	case c.isQuota():
		remedy := "Add credit or wait for the quota to renew, or use another llm.apiKey or llm.model."
		if c.mentions("max_tokens") {
			remedy = "Add credit, or lower llm.maxTokens."
		}
		return fatal(event.ProblemQuota, cause("says that the credit or quota is spent"), remedy)
	case c.isRateLimit():
		return transient(event.ProblemRateLimit, cause("is limiting requests"), serverRemedy)
	case c.isOverflow():
		return fatal(event.ProblemOverflow, cause("says that the conversation is too long for the model"),
			"Start a new session, lower llm.maxTokens, or set llm.model to a model with a larger window.")
	case c.isAboutReasoning():
		return fatal(event.ProblemReasoning, cause("refused the model's earlier reasoning"), "Start a new session, or choose another model with llm.model.")
	case c.isAboutKey() && e.key == "":
		return fatal(event.ProblemAuth, cause("needs an API key"), "Set llm.apiKey.")
	case c.isAboutKey():
		return fatal(event.ProblemAuth, cause("refused the API key"), "Check that llm.apiKey holds a current key for this provider.")
	case c.isWrongRoute():
		return fatal(event.ProblemUnreachable, cause("has no model API at "+cmp.Or(e.address.Path, "/")), addressRemedy(e.address))
	case c.isServerFault():
		return transient(event.ProblemServer, cause("failed"), serverRemedy)
	case c.isPage:
		return fatal(event.ProblemUnreachable, cause("answered with a web page"), addressRemedy(e.address))
	}
	return fatal(event.ProblemRequest, cause("refused the request"), requestRemedy(c))
}

func requestRemedy(c complaint) string {
	switch {
	case c.mentions("max_tokens", "max_completion_tokens", "max_output_tokens"):
		return "Lower or clear llm.maxTokens."
	case c.mentions("temperature"):
		return "Clear llm.temperature."
	case c.mentions("support tool", "tool choice", "--jinja", "reasoning_effort", "/responses"):
		return "Set llm.model to a model that can call tools through Chat Completions."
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
