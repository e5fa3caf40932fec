package responses

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
)

const openAIURL = "https://api.openai.com/v1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hello() llm.Request {
	return llm.Request{
		System:   "Be brief.",
		Tools:    []event.ToolSpec{{Name: "read", Description: "Reads <a> file.", Parameters: json.RawMessage(`{"type":"object"}`)}},
		Messages: []llm.Message{{Role: llm.RoleUser, Text: "Hi"}},
	}
}

func after(reply llm.Reply) llm.Request {
	request := hello()
	request.Messages = append(request.Messages, llm.Message{Role: llm.RoleAssistant, Text: reply.Text, Calls: reply.Calls, Replay: reply.Replay})
	for _, call := range reply.Calls {
		request.Messages = append(request.Messages, llm.Message{Role: llm.RoleTool, CallID: call.ID, Text: "result"})
	}
	return request
}

func bodyOf(config llm.Config, request llm.Request) string {
	return string(bytes.Join(must(must(New(config)).Encode(request)), nil))
}

func ask(t *testing.T, config llm.Config, request llm.Request) (llm.Reply, error) {
	provider := must(New(config))
	return provider.Stream(t.Context(), must(provider.Encode(request)), nil)
}

// receive gives the outcome of a request that is answered with these events.
func receive(t *testing.T, events ...string) (llm.Reply, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "data: "+strings.Join(events, "\n\ndata: ")+"\n\n")
	}))
	defer server.Close()
	return ask(t, llm.Config{BaseURL: server.URL, Model: "m"}, hello())
}

func on(kind, fields string) string { return `{"type":"response.` + kind + `",` + fields + `}` }

func completed(items ...string) string {
	return on("completed", `"response":{"output":[`+strings.Join(items, ",")+`]}`)
}
