// Package responses speaks OpenAI's Responses API. It stores nothing at the
// provider: every request carries the whole history, with its reasoning encrypted.
package responses

import (
	"context"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

type client struct {
	*wire.Client
	segments wire.Segments[placement]
	// breakpoints says that the request marks where the cache is written.
	breakpoints bool
	replaceTail bool
}

// New checks the configuration without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) {
	c, err := wire.NewClient(config)
	if err != nil {
		return nil, err
	}
	// A gateway might pass on the explicit mode but not the marks, which would turn the cache off.
	atOpenAI, needsMarks := c.At(wire.OpenAIHost), openai.GPTAtLeast(c.Config.Model, 5, 6)
	breakpoints := atOpenAI && needsMarks && !c.Omits(openai.Breakpoints.Name)
	return &client{Client: c, breakpoints: breakpoints, replaceTail: breakpoints || atOpenAI && !needsMarks}, nil
}

func (c *client) TailForm() event.TailForm {
	if c.replaceTail {
		return event.TailReplace
	}
	return event.TailAppend
}

func (c *client) Stream(ctx context.Context, body llm.Body, onDelta func(event.DeltaKind, string)) (llm.Reply, error) {
	draft := &wire.Draft{OnDelta: onDelta}
	return c.Run(ctx, wire.Attempt{
		Body:     body,
		Optional: c.WithEffortLevel(optional),
		Send:     openai.Sender(c.Endpoint, "responses"), //nolint:bodyclose // Run closes it
		Reader:   &replyBuilder{Draft: draft, client: c.Client},
		Draft:    draft,
	})
}
