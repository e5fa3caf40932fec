// Package openai speaks streamed Chat Completions to OpenAI and to the many servers that imitate it.
package openai

import (
	"context"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

type client struct{ encoder }

// New checks the configuration without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) {
	c, err := wire.NewClient(config)
	if err != nil {
		return nil, err
	}
	return &client{encoder{Client: c, dialect: dialectFor(c)}}, nil
}

func (c *client) TailForm() event.TailForm { return c.dialect.tailForm() }

func (c *client) Stream(ctx context.Context, body llm.Body, onDelta func(event.DeltaKind, string)) (llm.Reply, error) {
	draft := &wire.Draft{OnDelta: onDelta}
	return c.Run(ctx, wire.Attempt{
		Body:     body,
		Optional: c.WithEffortLevel(optional),
		Send:     Sender(c.Endpoint, "chat/completions"), //nolint:bodyclose // Run closes it
		Reader:   &replyBuilder{Draft: draft, client: c.Client},
		Draft:    draft,
	})
}
