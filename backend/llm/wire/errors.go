package wire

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

	serverRemedy = "Try again in a moment, or choose another model with llm.model."
	proxyRemedy  = "Check the proxy in llm.proxy or HTTPS_PROXY, or set llm.proxy to none."
	streamRemedy = "Try again. If it keeps happening, check the network and the server at llm.baseUrl."
)

// Fatal is a failure that another attempt would repeat.
func Fatal(code event.ProblemCode, cause, remedy string) *llm.Error {
	return &llm.Error{Problem: event.Problem{Code: code, Cause: cause, Remedy: remedy}}
}

func transient(code event.ProblemCode, cause, remedy string) *llm.Error {
	failure := Fatal(code, cause, remedy)
	failure.Retryable = true
	return failure
}

// GaveUp is the failure for a finish reason that stands for a fault of the provider.
func (e *Endpoint) GaveUp(reason string) *llm.Error {
	return transient(event.ProblemServer, e.Address.Host+" gave up on the reply: "+e.quote(reason), serverRemedy)
}

func tooLarge() *llm.Error {
	cause := fmt.Sprintf("The reply passed the limit of %d MB or %d tool calls.", maxReplyBytes>>20, maxReplyCalls)
	return Fatal(event.ProblemOutputLimit, cause, "Set llm.maxTokens to bound it, or choose another model with llm.model.")
}

func (e *Endpoint) stalled(after time.Duration) *llm.Error {
	return transient(event.ProblemStream, fmt.Sprintf("%s made no progress on the reply for %s.", e.Address.Host, after),
		"Try again, or raise llm.stallTimeoutMs if the model is slow.")
}

// NotAnAPI is the failure for an answer that no model server would give.
func (e *Endpoint) NotAnAPI(answer string) *llm.Error {
	return Fatal(event.ProblemUnreachable, withoutQuery(e.Address)+" answered with "+answer+", so it is not a model API.", addressRemedy(e.Address))
}

// readError explains why a body could not be read to its end.
func (e *Endpoint) readError(err error) error {
	switch {
	case err == nil || isA[*llm.Error](err):
		return err
	case isA[*http.MaxBytesError](err) || errors.Is(err, bufio.ErrTooLong):
		return tooLarge()
	case errors.Is(err, io.EOF):
		return transient(event.ProblemStream, "The reply from "+e.Address.Host+" ended before it was complete.", streamRemedy)
	}
	return transient(event.ProblemStream, "The reply from "+e.Address.Host+" broke off: "+e.quote(err.Error()), streamRemedy)
}

// connectionError explains why no response came.
func (e *Endpoint) connectionError(err error) *llm.Error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper repeats the URL, query and all
	}
	host, reason := e.Address.Host, e.quote(err.Error())
	operation, _ := errors.AsType[*net.OpError](err)
	tunnel, _ := errors.AsType[proxyRefusal](err)
	switch {
	case tunnel.code != 0:
		failure := Fatal(event.ProblemUnreachable, "The proxy refused to connect to "+host+": "+reason, proxyRemedy)
		failure.Retryable = tunnel.code >= http.StatusInternalServerError
		return failure
	case operation != nil && (operation.Op == "proxyconnect" || strings.HasPrefix(operation.Op, "socks")):
		return transient(event.ProblemUnreachable, "Could not reach "+host+" through the proxy: "+e.quote(operation.Err.Error()), proxyRemedy)
	case isA[*net.DNSError](err):
		return transient(event.ProblemUnreachable, "The host "+e.Address.Hostname()+" was not found.", "Check llm.baseUrl and the network connection.")
	case isA[*tls.CertificateVerificationError](err):
		return Fatal(event.ProblemUnreachable, "The certificate of "+host+" is not trusted: "+reason, "Check llm.baseUrl, or add the issuer to this system's trusted certificates.")
	case errors.Is(err, http.ErrSchemeMismatch) || isA[tls.RecordHeaderError](err):
		return Fatal(event.ProblemUnreachable, host+" does not speak HTTPS.", "Try http:// in llm.baseUrl.")
	case strings.Contains(reason, "malformed HTTP"):
		return e.NotAnAPI("something other than HTTP")
	case operation == nil || operation.Op != "dial":
		return transient(event.ProblemStream, "The connection to "+host+" broke: "+reason, streamRemedy)
	case IsThisMachine(e.Address):
		return transient(event.ProblemUnreachable, "Could not connect to "+host+": "+e.quote(operation.Err.Error()), "Start the model server, or correct llm.baseUrl.")
	}
	return transient(event.ProblemUnreachable, "Could not connect to "+host+": "+reason, "Check llm.baseUrl and the network connection.")
}

func isA[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

// quote makes a server's words one short, printable sentence without secrets.
func (e *Endpoint) quote(text string) string {
	text = e.secrets.hide(text)
	words := strings.FieldsFunc(ValidText(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	text = strings.Join(words, " ")
	if short := fmt.Sprintf("%.*s", maxQuoteRunes, text); short != text {
		return short + "…"
	}
	if strings.TrimRight(text, ".!?。") == text {
		text += "."
	}
	return text
}
