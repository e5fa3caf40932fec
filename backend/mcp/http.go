package mcp

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
)

// streamRetries is high because a proxy may cut an idle stream again and again. A server that is gone ends the connection at the first retry.
const streamRetries = 100

// remote carries a connection's requests, to the server's origin and nowhere else.
type remote struct {
	*connection
	origin     *url.URL
	headers    map[string]string
	next       http.RoundTripper
	streamWait time.Duration
	// status is that of the last answer, if it was a refusal.
	status atomic.Int32
	// listens is set once the stream for the server's own messages has been asked for.
	listens atomic.Bool
}

// unreachable is a failure that may pass by itself.
type unreachable struct{ error }

func (c *connection) dial(config mcpconfig.Server, options Options) (sdk.Transport, error) {
	origin, err := url.Parse(config.URL)
	if err != nil {
		return nil, errors.New("its url is not an address")
	}
	pool := http.DefaultTransport.(*http.Transport).Clone()
	context.AfterFunc(c.life, pool.CloseIdleConnections)
	c.remote = &remote{connection: c, origin: origin, headers: config.Headers, next: pool, streamWait: cmp.Or(options.streamWait, 5*time.Second)}
	if options.Tokens != nil {
		c.remote.next = signin.NewTransport(options.Tokens, config.URL, pool)
	}
	client := &http.Client{Transport: c.remote, CheckRedirect: func(_ *http.Request, via []*http.Request) error {
		if len(via) >= 10 {
			c.end(errors.New("it redirects in a circle"))
			return http.ErrUseLastResponse
		}
		return nil
	}}
	if c.transport == mcpconfig.SSE {
		return &sdk.SSEClientTransport{Endpoint: config.URL, HTTPClient: client}, nil
	}
	return &sdk.StreamableClientTransport{Endpoint: config.URL, HTTPClient: client, MaxRetries: streamRetries}, nil
}

func (r *remote) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := r.send(request)
	// The SDK would ask for its stream again and again, and nothing interrupts that during the handshake.
	if err != nil && r.life.Err() != nil && r.asksForStream(request) {
		return noStream(), nil
	}
	return response, err
}

func (r *remote) asksForStream(request *http.Request) bool {
	return r.transport == mcpconfig.HTTP && request.Method == http.MethodGet
}

func noStream() *http.Response {
	return &http.Response{StatusCode: http.StatusMethodNotAllowed, Body: http.NoBody}
}

func (r *remote) send(request *http.Request) (*http.Response, error) {
	if originOf(request.URL) != originOf(r.origin) {
		r.end(fmt.Errorf("it leads on to %s, and Transom sends nothing to another origin. If you trust that one, put it in the url", originOf(request.URL)))
		return nil, context.Cause(r.life)
	}
	ctx, release := r.during(request.Context())
	request = request.Clone(ctx)
	for name, value := range r.headers {
		if request.Header.Get(name) == "" { // the protocol's own headers stand
			request.Header.Set(name, value)
		}
	}
	inTime := func() bool { return true }
	if r.asksForStream(request) && !r.listens.Swap(true) {
		inTime = time.AfterFunc(r.streamWait, release).Stop
	}
	response, err := r.next.RoundTrip(request)
	if !inTime() { // a proxy holds the stream back, and the SDK would wait for ever
		r.log.note("Its event stream did not open, so changes to its lists show only after a restart.")
		if err == nil {
			_ = response.Body.Close()
		}
		return noStream(), nil
	}
	if err != nil {
		if errors.Is(err, signin.ErrNeeded) {
			r.end(err)
		} else if ctx.Err() == nil {
			r.end(unreachable{fmt.Errorf("it can't be reached (%w)", err)})
		}
		release()
		return nil, err
	}
	r.status.Store(0)
	if response.StatusCode >= http.StatusBadRequest {
		r.status.Store(int32(response.StatusCode))
	}
	split := scanWhole
	if strings.HasPrefix(strings.ToLower(response.Header.Get("Content-Type")), "text/event-stream") {
		split = bufio.ScanLines
	}
	response.Body = newFilter(releasing{response.Body, release}, split, r.log.mendLine)
	return response, nil
}

// explain words the failure of a first request by its status.
func (r *remote) explain(err error) error {
	status := int(r.status.Load())
	answer := fmt.Sprintf("it answered HTTP %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return errors.New(answer + ". Check the key in its headers")
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return unreachable{errors.New(answer)}
	case status != 0:
		return refusal{errors.New(answer + ". Check its url and type")}
	}
	return refusal{fmt.Errorf("it does not answer as an MCP server does (%w). Check its url and type", err)}
}

func originOf(address *url.URL) string {
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + "://" + strings.ToLower(strings.TrimSuffix(address.Host, ":"+port)) + ":" + port
}

type releasing struct {
	io.ReadCloser
	release func()
}

func (r releasing) Close() error {
	defer r.release()
	return r.ReadCloser.Close()
}
