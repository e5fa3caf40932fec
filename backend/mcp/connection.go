package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/shell"
)

const (
	// grace is how long a server gets to leave by itself.
	grace       = 500 * time.Millisecond
	pingTimeout = 2 * time.Second
)

var errStopped = errors.New("it was stopped")

// connection is one session with a server. It is never opened again.
type connection struct {
	// life ends, with the cause, when the server is lost. That kills its processes and requests.
	life      context.Context
	end       context.CancelCauseFunc
	closing   atomic.Bool
	running   sync.WaitGroup
	transport mcpconfig.Transport
	log       *journal
	session   *sdk.ClientSession
	process   *shell.Piped
	remote    *remote
	progress  listeners
	// outdated has a bit for each list that the server has changed, and news wakes whoever reads them again.
	outdated atomic.Uint32
	news     chan struct{}
}

func newConnection(transport mcpconfig.Transport, log *journal) *connection {
	c := &connection{transport: transport, log: log, news: make(chan struct{}, 1)}
	c.life, c.end = context.WithCancelCause(context.Background())
	return c
}

func (c *connection) outdate(list uint32) {
	c.outdated.Or(list)
	nudge(c.news)
}

func nudge(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// during returns a context that also ends with the connection.
func (c *connection) during(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(c.life, cancel)
	return ctx, func() { stop(); cancel() }
}

// broke ends the connection and returns why it ended. A process's exit says more than its broken pipe, so it gets a moment.
func (c *connection) broke(err error) error {
	switch {
	case errors.Is(err, errTooLarge):
		err = errTooLarge
	case c.process != nil:
		pause(c.life, 2*grace)
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = errors.New("it closed the connection")
	}
	c.end(withoutAddress(err))
	return context.Cause(c.life)
}

// close returns when nothing is left of the connection.
func (c *connection) close() {
	c.closing.Store(true)
	if c.session != nil {
		if c.process != nil {
			_ = c.process.Input.Close() // which asks it to exit
		}
		c.running.Go(func() { _ = c.session.Close() })
		pause(c.life, grace)
	}
	c.end(errStopped)
	c.running.Wait()
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// lost is the failure of a request whose connection ended before the answer came.
type lost struct{ error }

// overdue is the failure of a request that took this long.
type overdue time.Duration

func (o overdue) Error() string {
	return fmt.Sprintf("it gave no answer within %g seconds", time.Duration(o).Seconds())
}

// ask sends a request, once. It returns as soon as ctx ends, even if the server has stopped reading.
func ask[Params, Result any](ctx context.Context, c *connection, limit time.Duration, send func(context.Context, Params) (*Result, error), params Params) (*Result, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, overdue(limit))
	defer cancel()
	bound, release := c.during(ctx)
	defer release()
	var result *Result
	answered := make(chan error, 1)
	go func() {
		var err error
		result, err = send(bound, params)
		answered <- err
	}()
	var err error
	select {
	case err = <-answered:
		if err == nil {
			return result, nil
		}
	case <-bound.Done():
	}
	if bound.Err() == nil {
		c.examine(bound, err)
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case c.closing.Load() && c.life.Err() == nil:
		return nil, lost{errStopped}
	case c.life.Err() != nil:
		return nil, lost{context.Cause(c.life)}
	}
	if refused, found := errors.AsType[*jsonrpc.Error](err); found && !isTransportFault(refused) {
		return nil, fmt.Errorf("%s (error %d)", oneLine(refused.Message, maxLineBytes), refused.Code)
	}
	return nil, errors.New(oneLine(withoutAddress(err).Error(), maxLineBytes))
}

// isTransportFault tells the SDK's own errors from a server's.
func isTransportFault(err *jsonrpc.Error) bool { return err.Message == "rejected by transport" }

// examine finds out whether a request failed because the session is gone, as it is after a remote server's restart.
func (c *connection) examine(ctx context.Context, failure error) {
	if refused, found := errors.AsType[*jsonrpc.Error](failure); found && !isTransportFault(refused) && (c.remote == nil || c.remote.status.Load() == 0) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	err := c.session.Ping(ctx, nil)
	if refused, found := errors.AsType[*jsonrpc.Error](err); err != nil && ctx.Err() == nil && (!found || refused.Code != jsonrpc.CodeMethodNotFound) {
		_ = c.broke(failure)
	}
}
