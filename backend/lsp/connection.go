package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"
)

const (
	requestPatience  = time.Minute
	farewellPatience = 300 * time.Millisecond
)

const capabilities = `{
	"general": {"positionEncodings": ["utf-16"]},
	"window": {"workDoneProgress": true},
	"workspace": {"workspaceFolders": true, "symbol": {}, "workspaceEdit": {"documentChanges": true}, "didChangeWatchedFiles": {"dynamicRegistration": true}},
	"textDocument": {
		"synchronization": {"didSave": true},
		"publishDiagnostics": {"versionSupport": true},
		"completion": {"contextSupport": true, "completionItem": {"snippetSupport": true, "documentationFormat": ["markdown", "plaintext"]}},
		"hover": {"contentFormat": ["markdown", "plaintext"]},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"definition": {"linkSupport": true}, "references": {}, "rename": {}, "formatting": {}
	}
}`

// connection is one run of a server's process.
type connection struct {
	spec   Spec
	rpc    *jsonrpc2.Conn
	lastID atomic.Uint64
	// can has the server's capabilities, and is set before anyone else sees the connection.
	can gjson.Result

	// The rest is under Manager.mu.
	watched []string
	// work has the title of each progress under way, by its token.
	work map[string]string
	// brackets is set once the server has shown that it uses its spec's marker.
	brackets bool
	// awaited has the files whose diagnostics are due, and until when.
	awaited          map[string]time.Time
	began, lastHeard time.Time
	hasPublished     bool
}

func (m *Manager) connect(spec Spec, stream io.ReadWriteCloser) *connection {
	c := &connection{spec: spec, began: time.Now(), work: map[string]string{}, awaited: map[string]time.Time{}}
	handler := jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var params gjson.Result
		if request.Params != nil {
			params = gjson.ParseBytes(*request.Params)
		}
		return m.hear(c, request.Method, params)
	})
	c.rpc = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{}), handler, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	return c
}

func (c *connection) initialize(ctx context.Context, root string) error {
	// No process id is given: in a sandbox it would name nothing, and the server would take Transom for dead.
	answer, err := c.call(ctx, "initialize", object{
		"processId": nil, "clientInfo": object{"name": "Transom"}, "rootUri": uriOf(root), "workspaceFolders": folders(root),
		"capabilities": json.RawMessage(capabilities), "initializationOptions": c.spec.options,
	})
	if err != nil {
		return err
	}
	c.can = answer.Get("capabilities")
	c.notify("initialized", object{})
	// Pyright does nothing until it has heard of its settings.
	c.notify("workspace/didChangeConfiguration", object{"settings": object{}})
	return nil
}

func folders(root string) []object {
	return []object{{"uri": uriOf(root), "name": filepath.Base(root)}}
}

// offers reports whether a capability is there, as true or as options.
func (c *connection) offers(capability string) bool {
	found := c.can.Get(capability)
	return found.IsObject() || found.Bool()
}

func (c *connection) call(ctx context.Context, method string, params any) (gjson.Result, error) {
	limited, cancel := context.WithTimeout(ctx, requestPatience)
	defer cancel()
	id := c.lastID.Add(1)
	var answer json.RawMessage
	err := c.rpc.Call(limited, method, params, &answer, jsonrpc2.PickID(jsonrpc2.ID{Num: id}))
	if refusal, refused := errors.AsType[*jsonrpc2.Error](err); refused {
		return gjson.Result{}, refusalError{c.spec.Name(), refusal.Message}
	}
	switch {
	case err == nil:
		return gjson.ParseBytes(answer), nil
	case limited.Err() == nil:
		return gjson.Result{}, fmt.Errorf("%s stopped before it answered. Try again once it has restarted.", c.spec.Name())
	}
	c.notify("$/cancelRequest", object{"id": id})
	if ctx.Err() != nil {
		return gjson.Result{}, ctx.Err()
	}
	return gjson.Result{}, fmt.Errorf("%s did not answer within a minute. Try again, or restart it.", c.spec.Name())
}

// refusalError is an answer too: the server has read the request.
type refusalError struct{ server, reason string }

func (e refusalError) Error() string { return e.server + ": " + e.reason }

func isRefusal(err error) bool { return errors.As(err, new(refusalError)) }

// notify can fail only if the server has gone, which its supervisor sees.
func (c *connection) notify(method string, params any) {
	_ = c.rpc.Notify(context.Background(), method, params)
}

// farewell gives the server a moment to end by itself, and so to remove its temporary files.
func (c *connection) farewell() {
	ctx, cancel := context.WithTimeout(context.Background(), farewellPatience)
	defer cancel()
	if _, err := c.call(ctx, "shutdown", nil); err == nil {
		c.notify("exit", nil)
	}
	select {
	case <-c.rpc.DisconnectNotify():
	case <-ctx.Done():
	}
}

// hear takes what a server sends of its own accord, in order.
func (m *Manager) hear(c *connection, method string, params gjson.Result) (any, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch method {
	case "textDocument/publishDiagnostics":
		m.published(c, params)
	case "$/progress":
		m.progressed(c, params.Get("token").Raw, params.Get("value"))
	case "client/registerCapability":
		for _, glob := range params.Get("registrations.#.registerOptions.watchers.#.globPattern|@flatten").Array() {
			c.watch(glob.Str)
		}
	case "workspace/configuration":
		return make([]any, len(params.Get("items").Array())), nil
	case "workspace/workspaceFolders":
		return folders(m.options.Workspace.Root()), nil
	case "workspace/applyEdit":
		return object{"applied": false}, nil
	case "window/workDoneProgress/create", "window/showMessageRequest", "client/unregisterCapability":
	default:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: method + " is not supported"}
	}
	return nil, nil
}
