package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

const testKey = "sk-test-0123456789"

var readTool = event.ToolSpec{
	Name: "read", Description: "Reads <a> file.", Parameters: json.RawMessage(`{"type":"object","properties":{"path":{"type":"string"}}}`),
}

func read(path string) scripted.Call { return scripted.Use("read", map[string]any{"path": path}) }

// answered continues a conversation with a reply and what follows it, as the agent would.
func answered(request llm.Request, reply llm.Reply) llm.Request {
	stored := json.RawMessage(nil)
	if reply.Replay != nil {
		stored = must(json.Marshal(reply.Replay)) // the log escapes HTML
	}
	turn := []llm.Message{{Role: llm.RoleAssistant, Text: reply.Text, Replay: stored}}
	for i, call := range reply.Calls {
		call.ID = cmp.Or(call.ID, fmt.Sprint("call_", len(request.Messages)+i))
		turn[0].Calls = append(turn[0].Calls, call)
		turn = append(turn, llm.Message{Role: llm.RoleTool, CallID: call.ID, Text: "broken \xff text"})
	}
	if len(reply.Calls) == 0 {
		turn = append(turn, llm.Message{Role: llm.RoleUser, Text: "Go on."})
	}
	request.Messages = append(request.Messages, turn...)
	return request
}

func says(message string) string {
	return `{"error":{"message":` + string(must(json.Marshal(message))) + `}}`
}

func sse(chunks ...string) string { return "data: " + strings.Join(chunks, "\n\ndata: ") + "\n\n" }

func hello() llm.Request {
	return llm.Request{System: "Be brief.", Tools: []event.ToolSpec{readTool}, Messages: []llm.Message{{Role: llm.RoleUser, Text: "Hi"}}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, body)
	}
}

func ask(t *testing.T, provider llm.Provider, request llm.Request) (llm.Reply, error) {
	return provider.Stream(t.Context(), must(provider.Encode(request)), nil)
}

func bodyOf(provider llm.Provider, request llm.Request) string {
	return string(bytes.Join(must(provider.Encode(request)), nil))
}

func wantProblem(t *testing.T, err error, code event.ProblemCode, retryable bool, phrases ...string) llm.Error {
	t.Helper()
	failure, ok := errors.AsType[*llm.Error](err)
	if !ok || failure.Code != code || failure.Retryable != retryable {
		t.Fatalf("got %#v, want code %s, retryable %v", err, code, retryable)
	}
	wantText(t, failure.Error(), phrases...)
	if !strings.Contains(failure.Remedy, "llm.") || strings.Contains(failure.Error(), testKey) {
		t.Errorf("%q must name a setting and not the key", failure)
	}
	return *failure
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
