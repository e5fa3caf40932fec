package openai

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"transom/backend/event"
	"transom/backend/llm"
)

const (
	maxQuoteRunes = 300
	// A shorter key is a placeholder, and hiding it would garble ordinary words.
	minSecretLength = 4

	serverRemedy = "Try again in a moment, or choose another model with llm.model."
	streamRemedy = "Try again. If it keeps happening, check the network and the server at llm.baseUrl."
)

func fatal(code event.ProblemCode, cause, remedy string) *llm.Error {
	return &llm.Error{Problem: event.Problem{Code: code, Cause: cause, Remedy: remedy}}
}

func transient(code event.ProblemCode, cause, remedy string) *llm.Error {
	failure := fatal(code, cause, remedy)
	failure.Retryable = true
	return failure
}

func tooLarge() *llm.Error {
	cause := fmt.Sprintf("The reply passed the limit of %d MB or %d tool calls.", maxReplyBytes>>20, maxReplyCalls)
	return fatal(event.ProblemOutputLimit, cause, "Set llm.maxTokens to bound it, or choose another model with llm.model.")
}

func (e *endpoint) stalled(after time.Duration) *llm.Error {
	return transient(event.ProblemStream, fmt.Sprintf("%s made no progress on the reply for %s.", e.address.Host, after),
		"Try again, or raise llm.stallTimeoutMs if the model is slow.")
}

func (e *endpoint) notAnAPI(answer string) *llm.Error {
	return fatal(event.ProblemUnreachable, withoutQuery(e.address)+" answered with "+answer+", so it is not a model API.", addressRemedy(e.address))
}

// readError explains why a body could not be read to its end.
func (e *endpoint) readError(err error) error {
	switch {
	case err == nil || isA[*llm.Error](err):
		return err
	case isA[*http.MaxBytesError](err) || errors.Is(err, bufio.ErrTooLong):
		return tooLarge()
	case errors.Is(err, io.EOF):
		return transient(event.ProblemStream, "The reply from "+e.address.Host+" ended before it was complete.", streamRemedy)
	}
	return transient(event.ProblemStream, "The reply from "+e.address.Host+" broke off: "+e.quote(err.Error()), streamRemedy)
}

// connectionError explains why no response came.
func (e *endpoint) connectionError(err error) *llm.Error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper repeats the URL, query and all
	}
	host, reason := e.address.Host, e.quote(err.Error())
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case isA[*net.DNSError](err):
		return transient(event.ProblemUnreachable, "The host "+e.address.Hostname()+" was not found.", "Check llm.baseUrl and the network connection.")
	case isA[*tls.CertificateVerificationError](err):
		return fatal(event.ProblemUnreachable, "The certificate of "+host+" is not trusted: "+reason, "Check llm.baseUrl, or add the issuer to this system's trusted certificates.")
	case errors.Is(err, http.ErrSchemeMismatch) || isA[tls.RecordHeaderError](err):
		return fatal(event.ProblemUnreachable, host+" does not speak HTTPS.", "Try http:// in llm.baseUrl.")
	case strings.Contains(reason, "malformed HTTP"):
		return e.notAnAPI("something other than HTTP")
	case operation == nil || operation.Op != "dial" && operation.Op != "proxyconnect":
		return transient(event.ProblemStream, "The connection to "+host+" broke: "+reason, streamRemedy)
	case isThisMachine(e.address):
		return transient(event.ProblemUnreachable, "Could not connect to "+host+": "+e.quote(operation.Err.Error()), "Start the model server, or correct llm.baseUrl.")
	}
	return transient(event.ProblemUnreachable, "Could not connect to "+host+": "+reason, "Check llm.baseUrl and the network connection.")
}

func isA[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

// quote makes a server's words one short, printable sentence without the key.
func (e *endpoint) quote(text string) string {
	if len(e.key) >= minSecretLength {
		text = strings.NewReplacer(e.key, "[key]", url.QueryEscape(e.key), "[key]").Replace(text)
	}
	words := strings.FieldsFunc(validText(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	text = strings.Join(words, " ")
	if short := fmt.Sprintf("%.*s", maxQuoteRunes, text); short != text {
		return short + "…"
	}
	if strings.TrimRight(text, ".!?。") == text {
		text += "."
	}
	return text
}
