// Package openai speaks streamed Chat Completions to OpenAI and to the many servers that imitate it.
package openai

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/openai/openai-go/v3/option"

	"transom/backend/event"
	"transom/backend/llm"
)

const (
	defaultStallTimeout = 5 * time.Minute
	// lingerTimeout bounds the wait for the usage after the finish reason, and for the end of the body.
	lingerTimeout = 2 * time.Second
)

var errStalled = errors.New("no progress")

type client struct {
	*endpoint
	encoder
}

// New checks the configuration without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) {
	return newClient(config, http.DefaultTransport)
}

func newClient(config llm.Config, transport http.RoundTripper) (llm.Provider, error) {
	e, err := newEndpoint(config.BaseURL, config.APIKey, transport)
	if err != nil {
		return nil, err
	}
	if config.Model = trimPasted(config.Model); config.Model == "" {
		return nil, fatal(event.ProblemSetup, "No model is chosen.", "Set llm.model to a model that "+e.address.Host+" serves.")
	}
	if config.StallTimeout <= 0 {
		config.StallTimeout = defaultStallTimeout
	}
	return &client{e, encoder{config: config, dialect: dialectFor(e.address.Hostname(), config.Model)}}, nil
}

func (c *client) TailForm() event.TailForm { return c.dialect.tailForm() }

func (c *client) Stream(ctx context.Context, body llm.Body, onDelta func(event.DeltaKind, string)) (llm.Reply, error) {
	if err := ctx.Err(); err != nil {
		return llm.Reply{}, err
	}
	// The connection outlives a successful call for a moment, to be drained.
	connection, hangUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, func() { hangUp(nil) })()
	watchdog := time.AfterFunc(c.config.StallTimeout, func() { hangUp(errStalled) })
	end := func() {
		watchdog.Stop()
		hangUp(nil)
	}

	reader := replyReader{endpoint: c.endpoint, reply: replyBuilder{onDelta: onDelta}, watchdog: watchdog, patience: c.config.StallTimeout}
	response, err := c.send(connection, http.MethodPost, "chat/completions",
		option.WithRequestBody("application/json", bytes.Join(body, nil)),
		option.WithHeader("Accept", "text/event-stream, application/json"))
	if err == nil {
		if err = reader.read(response); err == nil {
			watchdog.Reset(lingerTimeout)
			go drain(response.Body, end)
			return reader.reply.complete(), nil
		}
		_ = response.Body.Close()
	}
	end()
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(context.Cause(connection), errStalled):
		err = c.stalled(c.config.StallTimeout)
	}
	return reader.reply.partial(), err
}

// drain reads a body to its end, so that the connection can serve the next request.
func drain(body io.ReadCloser, done func()) {
	defer done()
	_, _ = io.CopyN(io.Discard, body, maxErrorBytes)
	_ = body.Close()
}
