package wire

import (
	"cmp"
	"encoding/json"
	"html"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// complaint is an error body in any provider's shape.
type complaint struct {
	status  int
	message string
	// clues is the lower-case message with its codes. It leaves out the rest
	// of the body, where some servers echo the request.
	clues      string
	isPage     bool
	retryAfter time.Duration
}

// errorIn finds the error that a body or a chunk holds, if any.
func errorIn(body gjson.Result) gjson.Result {
	for _, path := range []string{"error", "0.error", "choices.0.error", "response.error"} {
		if found := body.Get(path); found.Str != "" || found.IsObject() && len(found.Map()) > 0 {
			return found
		}
	}
	if body.Get("object").Str == "error" || body.Get("type").Str == "error" {
		return body
	}
	return gjson.Result{}
}

func readComplaint(status int, body []byte) complaint {
	text := strings.TrimSpace(string(body))
	c := complaint{status: status, message: text, isPage: strings.HasPrefix(text, "<")}
	var codes string
	switch {
	case c.isPage:
		c.message = pageTitle(text)
	case json.Valid(body):
		found := errorObject(text)
		c.message = cmp.Or(messageOf(found), text)
		// OpenRouter wraps what its upstream said.
		if upstream := found.Get("metadata.raw").String(); upstream != "" {
			c.message += ": " + cmp.Or(messageOf(errorObject(upstream)), upstream)
		}
		codes = found.Get("[type,code,param,status,details,{n_ctx},detail.#.loc,detail.#.type,message.detail.#.loc]").Raw
		c.retryAfter, _ = time.ParseDuration(found.Get("details.#(retryDelay).retryDelay").Str)
		if code := int(found.Get("code").Int()); status == http.StatusOK && code >= 400 && code < 600 {
			c.status = code
		}
	}
	c.clues = strings.ToLower(c.message + " " + codes)
	return c
}

func errorObject(text string) gjson.Result {
	body := gjson.Parse(text)
	if found := errorIn(body); found.IsObject() {
		return found
	}
	return body
}

func messageOf(found gjson.Result) string {
	for _, path := range []string{"message", "error", "detail", "detail.0.msg", "message.detail.0.msg"} {
		if message := found.Get(path).Str; message != "" {
			return message
		}
	}
	return ""
}

func pageTitle(page string) string {
	for _, tag := range []string{"<title>", "<TITLE>"} {
		if _, rest, found := strings.Cut(page, tag); found {
			title, _, _ := strings.Cut(rest, "<")
			return html.UnescapeString(title)
		}
	}
	return ""
}

func (c complaint) mentions(phrases ...string) bool { return ContainsAny(c.clues, phrases...) }

func (c complaint) isQuota() bool {
	return c.status == http.StatusPaymentRequired || c.mentions("insufficient_quota", "enforced_spend_limit_reached",
		"budget_exceeded", "credit balance", "api usage limits", "key limit exceeded", "perday", "per-day")
}

func (c complaint) isRateLimit() bool {
	return c.status == http.StatusTooManyRequests || c.mentions("rate limit", "rate_limit")
}

func (c complaint) isAboutReasoning() bool {
	return c.mentions("bound to a different conversation") || c.status < http.StatusInternalServerError &&
		(c.mentions("signature") && c.mentions("thinking", "thought") || c.mentions("encrypted") && c.mentions("verif", "decrypt") ||
			c.mentions("reasoning_content", "reasoning_details", "invalid_encrypted_content", "'rs_"))
}

func (c complaint) isAboutKey() bool {
	return c.status == http.StatusUnauthorized ||
		c.status == http.StatusForbidden && !c.isPage && !c.mentions("moderation", "flagged", "region", "country") ||
		c.status < http.StatusInternalServerError && c.mentions("api key", "api_key", "authentication_error", "authorization header")
}

// isWrongRoute tells a missing route from a missing model, which is also a 404.
func (c complaint) isWrongRoute() bool {
	switch c.status {
	case http.StatusNotFound:
		return c.isPage || !c.mentions("model", "no endpoints") || c.mentions("/models")
	case http.StatusMethodNotAllowed, http.StatusNotImplemented:
		return true
	}
	return c.mentions("unexpected endpoint") // LM Studio, under HTTP 200
}

// isServerFault includes an error in mid-stream, unless it blames the request.
func (c complaint) isServerFault() bool {
	return c.status >= http.StatusInternalServerError || c.status == http.StatusRequestTimeout ||
		c.status == http.StatusOK && !c.mentions("invalid_request", "invalid_prompt", "_policy", "data_residency")
}
