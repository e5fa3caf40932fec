package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
)

// handshakeVersion is the last version of the protocol that opens with initialize.
// It is tried first, since some older servers hang or exit at any other first request.
const handshakeVersion = "2025-11-25"

// refusal is the failure of a server that answers, and may accept another version or transport.
type refusal struct{ error }

// connect tries each way in which the server may speak, until one is not refused.
func (s *server) connect(ctx context.Context) (*connection, error) {
	c, first := s.open(ctx, s.config.Transport, handshakeVersion)
	err := first
	refused := func() bool { return errors.As(err, new(refusal)) }
	if refused() && s.config.Transport != mcpconfig.SSE {
		c, err = s.open(ctx, s.config.Transport, "")
	}
	if refused() && s.config.Transport == mcpconfig.HTTP && s.config.Guessed {
		c, err = s.open(ctx, mcpconfig.SSE, handshakeVersion)
	}
	if refused() {
		err = first
	}
	return c, err
}

func (s *server) open(ctx context.Context, kind mcpconfig.Transport, version string) (_ *connection, err error) {
	c := newConnection(kind, s.log)
	defer context.AfterFunc(ctx, func() { c.end(context.Cause(ctx)) })()
	var transport sdk.Transport
	if kind == mcpconfig.Stdio {
		transport, err = c.startProgram(s.config.Connection)
	} else {
		transport, err = c.dial(s.config, s.manager.options)
	}
	if err == nil {
		c.session, err = c.client(s.roots()).Connect(c.life, transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
		err = c.explainStart(err)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	c.running.Go(func() { _ = c.broke(c.session.Wait()) })
	return c, nil
}

func (c *connection) explainStart(err error) error {
	switch {
	case err == nil:
		return nil
	case c.life.Err() != nil:
	case c.remote != nil:
		return c.remote.explain(withoutAddress(err))
	case errors.As(err, new(*jsonrpc.Error)) && !errors.Is(err, sdk.ErrConnectionClosed):
		return refusal{err}
	}
	return c.broke(err)
}

func (c *connection) client(roots []*root) *sdk.Client {
	version := "unknown"
	if build, found := debug.ReadBuildInfo(); found {
		version = cmp.Or(build.Main.Version, version)
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "transom", Title: "Transom", Version: version}, &sdk.ClientOptions{
		ToolListChangedHandler:      func(context.Context, *sdk.ToolListChangedRequest) { c.outdate(toolList) },
		PromptListChangedHandler:    func(context.Context, *sdk.PromptListChangedRequest) { c.outdate(promptList) },
		ResourceListChangedHandler:  func(context.Context, *sdk.ResourceListChangedRequest) { c.outdate(resourceList) },
		ProgressNotificationHandler: func(_ context.Context, r *sdk.ProgressNotificationClientRequest) { c.progress.report(r.Params) },
		LoggingMessageHandler: func(_ context.Context, r *sdk.LoggingMessageRequest) {
			text, plain := r.Params.Data.(string)
			if !plain {
				text = toJSON(r.Params.Data)
			}
			c.log.said(fmt.Sprintf("%s: %s", r.Params.Level, text))
		},
	})
	client.AddRoots(roots...) //nolint:staticcheck // See root.
	return client
}

// withoutAddress drops the URL from an error, since it may hold a key.
func withoutAddress(err error) error {
	if failure, found := errors.AsType[*url.Error](err); found {
		return failure.Err
	}
	return err
}
