// Package mcptest starts real MCP servers for tests: the reference servers, and one made with the Go SDK.
package mcptest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Entry is a server as a file lists it.
type Entry struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

// File returns the text of an mcp.json or a .mcp.json.
func File(servers map[string]Entry) string {
	text, _ := json.MarshalIndent(map[string]any{"mcpServers": servers}, "", "  ")
	return string(text)
}

// Configure writes the user's mcp.json in Transom's home.
func Configure(t testing.TB, home string, servers map[string]Entry) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(home, "mcp.json"), []byte(File(servers)), 0o600))
}

// Everything is the reference server with every feature, over stdio.
func Everything(t testing.TB) Entry {
	return Entry{Command: "node", Args: []string{script(t, "server-everything"), "stdio"}}
}

// Filesystem is the reference server for the files in some folders, over stdio.
func Filesystem(t testing.TB, folders ...string) Entry {
	return Entry{Command: "node", Args: append([]string{script(t, "server-filesystem")}, folders...)}
}

func script(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(here, "../../../../frontend/node_modules/@modelcontextprotocol", name, "dist/index.js")
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v. Run npm ci in frontend.", err)
	}
	return path
}

// Server is a server in this process, over streamable HTTP.
type Server struct {
	*sdk.Server
	Entry Entry
}

// NewServer starts a server with tools named tool_0 and up, each of which answers with its name and its arguments.
func NewServer(t testing.TB, tools int, options *sdk.ServerOptions) *Server {
	s := &Server{Server: sdk.NewServer(&sdk.Implementation{Name: "test", Version: "1"}, options)}
	for i := range tools {
		s.Add(&sdk.Tool{Name: fmt.Sprint("tool_", i), Description: fmt.Sprintf("Looks up record number %d in the archive, and returns its text.", i)}, nil)
	}
	s.Entry.URL = Serve(t, sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.Server }, nil))
	t.Cleanup(func() {
		for session := range s.Sessions() {
			_ = session.Close()
		}
	})
	return s
}

// Add adds a tool. With no schema it takes an optional text, and with no handler it answers as the others do.
func (s *Server) Add(tool *sdk.Tool, handler sdk.ToolHandler) {
	if tool.InputSchema == nil {
		tool.InputSchema = json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}}}`)
	}
	if handler == nil {
		handler = func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: tool.Name + " " + string(request.Params.Arguments)}}}, nil
		}
	}
	s.AddTool(tool, handler)
}

// Serve serves until the test ends, and returns the address.
func Serve(t testing.TB, handler http.Handler) string {
	web := httptest.NewServer(handler)
	t.Cleanup(func() {
		_ = web.Listener.Close()
		web.CloseClientConnections()
		web.Close()
	})
	return web.URL
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
