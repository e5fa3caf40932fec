package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
)

const (
	defaultStallTimeout = 5 * time.Minute
	// lingerTimeout bounds the wait for the usage after the finish reason, and for the end of the body.
	lingerTimeout = 2 * time.Second
)

var errStalled = errors.New("no progress")

// Client streams the replies of one model.
type Client struct {
	*Endpoint
	// Config is cleaned, and has no Temperature or Effort if its Omit names them.
	Config llm.Config
}

// NewClient checks the configuration without a network call. It fails with an *llm.Error.
func NewClient(config llm.Config) (*Client, error) {
	e, err := NewEndpoint(config)
	if err != nil {
		return nil, err
	}
	if config.Model = TrimPasted(config.Model); config.Model == "" {
		return nil, Fatal(event.ProblemSetup, "No model is chosen.", "Set llm.model to a model that "+e.Address.Host+" serves.")
	}
	if config.StallTimeout <= 0 {
		config.StallTimeout = defaultStallTimeout
	}
	c := &Client{e, config}
	if c.Omits("temperature") {
		c.Config.Temperature = nil
	}
	if c.Config.Effort == "xhigh" && c.Omits("effort.xhigh") {
		c.Config.Effort = "high"
	}
	if c.Omits("effort") || c.Omits("effort."+c.Config.Effort) {
		c.Config.Effort = ""
	}
	return c, nil
}

// Omits reports whether an optional parameter is to be left out.
func (c *Client) Omits(parameter string) bool { return slices.Contains(c.Config.Omit, parameter) }

// WithEffortLevel puts the chosen level before the other parameters, so that its refusal leaves the other levels in use.
func (c *Client) WithEffortLevel(optional []Parameter) []Parameter {
	level := c.Config.Effort
	quoted := []string{"'" + level + "'", `"` + level + `"`}
	return append([]Parameter{{Name: "effort." + level, Marker: `effort":"` + level + `"`, Words: quoted}}, optional...)
}

// Attempt is an API's part in one request.
type Attempt struct {
	Body llm.Body
	// Optional lists the parameters to which a refusal may be put down, the most specific first.
	Optional []Parameter
	// Send posts the body through the API's SDK. It returns the response, whatever its status, if one came.
	Send func(ctx context.Context, body []byte) (*http.Response, error)
	// Reader reads the API's events into Draft.
	Reader Reader
	Draft  *Draft
}

// Run makes the attempt as llm.Provider's Stream describes it.
func (c *Client) Run(ctx context.Context, attempt Attempt) (llm.Reply, error) {
	if err := ctx.Err(); err != nil {
		return llm.Reply{}, err
	}
	// The connection outlives a successful call for a moment, to be drained.
	connection, hangUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, func() { hangUp(nil) })()
	watchdog := time.AfterFunc(c.Config.StallTimeout, func() { hangUp(errStalled) })
	end := func() {
		watchdog.Stop()
		hangUp(nil)
	}

	sent := offer{attempt.Body, attempt.Optional}
	response, err := attempt.Send(connection, bytes.Join(attempt.Body, nil))
	if err = c.judge(response, err, sent); err == nil {
		reader := bodyReader{c.Endpoint, attempt.Reader, attempt.Draft, sent, watchdog, c.Config.StallTimeout}
		if err = reader.read(response); err == nil {
			watchdog.Reset(lingerTimeout)
			go drain(response.Body, end)
			return attempt.Reader.Complete(), nil
		}
		_ = response.Body.Close()
	}
	end()
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(context.Cause(connection), errStalled):
		err = c.stalled(c.Config.StallTimeout)
	}
	return attempt.Draft.Partial(), err
}

// drain reads a body to its end, so that the connection can serve the next request.
func drain(body io.ReadCloser, done func()) {
	defer done()
	_, _ = io.CopyN(io.Discard, body, maxErrorBytes)
	_ = body.Close()
}
