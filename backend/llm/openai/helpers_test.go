package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

const testKey = "sk-test-0123456789"

var readTool = event.ToolSpec{Name: "read", Description: "Reads <a> file.", Parameters: json.RawMessage(`{"type": "object"}`)}

func hello() llm.Request {
	return llm.Request{System: "Be brief.", Tools: []event.ToolSpec{readTool}, Messages: []llm.Message{{Role: llm.RoleUser, Text: "Hi"}}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func script(t *testing.T, replies ...scripted.Reply) (*scripted.Server, llm.Provider) {
	server := must(scripted.Start(replies...))
	t.Cleanup(server.Close)
	return server, must(New(llm.Config{BaseURL: server.URL, APIKey: testKey, Model: "m"}))
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// impersonate connects a client to the handler, whatever host its address names.
func impersonate(t *testing.T, config llm.Config, handler http.HandlerFunc) llm.Provider {
	address := strings.TrimPrefix(serve(t, handler), "http://")
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	transport := &http.Transport{DialContext: dial, DialTLSContext: dial}
	t.Cleanup(transport.CloseIdleConnections)
	config.Transport = transport
	return must(New(config))
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, body)
	}
}

// receive gives the outcome of a request that is answered with body.
func receive(t *testing.T, body string) (llm.Reply, error) {
	return ask(t, must(New(llm.Config{BaseURL: serve(t, answer(body)), Model: "m"})), hello())
}

func ask(t *testing.T, provider llm.Provider, request llm.Request) (llm.Reply, error) {
	return provider.Stream(t.Context(), must(provider.Encode(request)), nil)
}

func bodyOf(provider llm.Provider, request llm.Request) string {
	return string(bytes.Join(must(provider.Encode(request)), nil))
}

func sse(chunks ...string) string { return "data: " + strings.Join(chunks, "\n\ndata: ") + "\n\n" }

func delta(fields string) string { return `{"choices":[{"delta":{` + fields + `}}]}` }

func finish(reason string) string {
	return `{"choices":[{"delta":{},"finish_reason":"` + reason + `"}]}`
}

func wantProblem(t *testing.T, err error, code event.ProblemCode, retryable bool, phrases ...string) {
	t.Helper()
	failure, ok := errors.AsType[*llm.Error](err)
	if !ok || failure.Code != code || failure.Retryable != retryable {
		t.Fatalf("got %#v, want code %s, retryable %v", err, code, retryable)
	}
	wantText(t, failure.Error(), phrases...)
	if !strings.Contains(failure.Remedy, "llm.") || strings.Contains(failure.Error(), testKey) {
		t.Errorf("%q must name a setting and not the key", failure)
	}
}

// wantText checks that text holds each phrase, and none that begins with "!".
func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if bare, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, bare) == absent {
			t.Errorf("want %s in %s", phrase, text)
		}
	}
}
