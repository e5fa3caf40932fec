package mcp

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/mcptest"
)

// behind serves a server with one tool, to the requests that guard lets through.
func behind(t *testing.T, options *sdk.StreamableHTTPOptions, guard func(http.ResponseWriter, *http.Request) bool) mcptest.Entry {
	server := mcptest.NewServer(t, 1, nil)
	inner := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server.Server }, options)
	return mcptest.Entry{URL: mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if guard(w, request) {
			inner.ServeHTTP(w, request)
		}
	}))}
}

func TestPagedListFollowsItsChanges(t *testing.T) {
	t.Parallel()
	server := mcptest.NewServer(t, 25, &sdk.ServerOptions{PageSize: 4})
	r := start(t, server.Entry)
	before := r.Tools()
	equal(t, len(before), 25)
	equal(t, &r.Tools()[0], &before[0])

	server.RemoveTools("tool_0", "tool_1")
	server.Add(&sdk.Tool{Name: "files.drop", Title: "Drop", Meta: sdk.Meta{"anthropic/searchHint": "erase"}, Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true)}}, nil)
	r.until(func(s ServerHealth) bool { return len(s.Tools) == 24 })
	contains(t, r.tool("files_drop").Hint, "Drop", "erase", "files.drop")
	equal(t, r.call("files_drop", `{"id": 12345678901234567891}`).Content, `files.drop {"id":12345678901234567891}`)
	action, _ := r.tool("files_drop").Prepare(t.Context(), nil, "")
	equal(t, action.Intent.Destructive && !action.Intent.Harmless && action.Intent.Server == "s", true)
	equal(t, before[0].Spec.Name, "mcp__s__tool_0")
}

func TestStopAndTimeoutReachTheServer(t *testing.T) {
	t.Parallel()
	server, cancelled := mcptest.NewServer(t, 0, nil), make(chan struct{}, 2)
	server.Add(&sdk.Tool{Name: "wait"}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: request.Params.GetProgressToken(), Progress: 1, Total: 4, Message: "Digging"})
		select {
		case <-ctx.Done():
		case <-t.Context().Done():
		}
		cancelled <- struct{}{}
		return nil, ctx.Err()
	})
	ctx, stop := context.WithCancel(t.Context())
	r := start(t, server.Entry)
	_, err := r.try(ctx, "wait", "", func(text string) { equal(t, text, "25% Digging"); stop() })
	fails(t, err, "canceled")
	<-cancelled
	equal(t, r.Statuses()[0].State, Ready)

	r = start(t, server.Entry, func(s *mcpconfig.Server, _ *Options) { s.Timeout = 20 * time.Millisecond })
	_, err = r.try(t.Context(), "wait", "", func(string) {})
	fails(t, err, "was cancelled: it gave no answer within 0.02 seconds")
}

func TestHeadersStayWithTheirOrigin(t *testing.T) {
	t.Parallel()
	other := mcptest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another origin was reached") }))
	entry := behind(t, &sdk.StreamableHTTPOptions{JSONResponse: true}, func(w http.ResponseWriter, request *http.Request) bool {
		switch path := request.URL.Path; {
		case request.Header.Get("X-Key") != "open":
			w.WriteHeader(http.StatusForbidden)
		case path == "/near":
			http.Redirect(w, request, "/", http.StatusTemporaryRedirect)
		case path == "/far":
			http.Redirect(w, request, other, http.StatusTemporaryRedirect)
		case path == "/page":
			fmt.Fprint(w, "<html>Hello</html>")
		case path == "/sse":
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", other)
			w.(http.Flusher).Flush()
			<-request.Context().Done()
		default:
			return true
		}
		return false
	})
	at := func(path, transport string) *rig {
		return start(t, mcptest.Entry{Type: transport, URL: entry.URL + path, Headers: map[string]string{"X-Key": "open"}})
	}
	equal(t, at("/near", "").call("tool_0", "").Content, "tool_0 {}")
	contains(t, at("/far", "").noticed(), "it leads on to "+other)
	contains(t, at("/sse", "sse").noticed(), "it leads on to "+other)
	contains(t, at("/page", "").noticed(), "does not answer as an MCP server does", "text/html")
	contains(t, start(t, entry).noticed(), "HTTP 403 Forbidden. Check the key")
}

func TestServerThatComesLateOrForgetsTheSessionIsReconnected(t *testing.T) {
	t.Parallel()
	var attempts atomic.Int32
	var forgets atomic.Bool
	r := start(t, behind(t, nil, func(w http.ResponseWriter, request *http.Request) bool {
		switch {
		case attempts.Add(1) <= 3:
			w.WriteHeader(http.StatusServiceUnavailable)
		case request.Header.Get("Mcp-Session-Id") == "":
			forgets.Store(false)
			return true
		case forgets.Load():
			http.Error(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"No valid session"}}`, http.StatusBadRequest)
		default:
			return true
		}
		return false
	}), eager)
	r.untilState(Ready)
	equal(t, r.noticed(), "The MCP server s did not start: it answered HTTP 503 Service Unavailable.")

	forgets.Store(true)
	_, err := r.try(t.Context(), "tool_0", "", nil)
	fails(t, err, "was lost during the call", "No valid session")
	equal(t, r.call("tool_0", "").Content, "tool_0 {}")
	contains(t, r.noticed(), "The MCP server s was lost", "The MCP server s is back.")
}

func TestServerWithNoHandshakeIsSpokenToInTheNewerProtocol(t *testing.T) {
	t.Parallel()
	r := start(t, behind(t, &sdk.StreamableHTTPOptions{Stateless: true}, func(w http.ResponseWriter, request *http.Request) bool {
		body, _ := io.ReadAll(request.Body)
		if request.Body = io.NopCloser(bytes.NewReader(body)); strings.Contains(string(body), `"initialize"`) {
			w.WriteHeader(http.StatusBadRequest)
			return false
		}
		return true
	}))
	equal(t, r.call("tool_0", `{"text":"a"}`).Content, `tool_0 {"text":"a"}`)
}

func TestOnlyChangedEntriesRestart(t *testing.T) {
	t.Parallel()
	r := start(t, mcptest.NewServer(t, 1, nil).Entry)
	s, before, _ := r.reach(t.Context(), "s")
	moved, twin := s.config, s.config
	moved.Line, twin.Name = 9, "S"
	r.Configure([]mcpconfig.Server{moved, twin})
	_, after, _ := r.reach(t.Context(), "s")
	equal(t, after, before)
	equal(t, r.Statuses()[0].Line, 9)
	contains(t, r.Statuses()[1].Error, "would be named like those of s")

	stale := r.tool("tool_0")
	moved.Untrusted = true
	r.Configure([]mcpconfig.Server{moved})
	<-before.life.Done()
	equal(t, len(r.Tools()), 0)
	action, _ := stale.Prepare(t.Context(), &watching{}, "")
	_, err := action.Run(t.Context())
	fails(t, err, "the call was not sent", "trusts the folder")
}

func TestStreamThatAProxyHoldsBackIsDoneWithout(t *testing.T) {
	t.Parallel()
	r := start(t, behind(t, nil, func(_ http.ResponseWriter, request *http.Request) bool {
		if request.Method == http.MethodGet {
			<-request.Context().Done()
		}
		return request.Method != http.MethodGet
	}), func(_ *mcpconfig.Server, options *Options) { options.streamWait = time.Millisecond })
	equal(t, r.call("tool_0", "").Content, "tool_0 {}")
	contains(t, r.logText(), "event stream did not open")
}

func TestRestartAndCloseInterruptAHandshake(t *testing.T) {
	t.Parallel()
	var stalls atomic.Bool
	opening := make(chan struct{})
	r := start(t, behind(t, nil, func(_ http.ResponseWriter, request *http.Request) bool {
		stalled := request.Method == http.MethodGet && stalls.Load()
		if stalled {
			opening <- struct{}{}
			<-request.Context().Done()
		}
		return !stalled
	}), func(_ *mcpconfig.Server, options *Options) { options.streamWait = time.Hour })
	stalls.Store(true)
	for range 2 {
		equal(t, r.Restart("s"), nil)
		<-opening
		equal(t, r.Statuses()[0].State, Starting)
	}
	r.Close()
}
