// Package anthropic speaks the streamed Messages API to Anthropic and to the servers that imitate it.
package anthropic

import (
	"context"
	"net/http"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

const apiVersion = "2023-06-01"

type client struct {
	*wire.Client
	generation generation
	segments   wire.Segments[placement]
}

// New checks the configuration without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) {
	c, err := wire.NewClient(config)
	if err != nil {
		return nil, err
	}
	c.Endpoint = versioned(c.Endpoint)
	return &client{Client: c, generation: generationOf(c.Config.Model)}, nil
}

// versioned completes an address that was given as Anthropic's own SDKs want it.
func versioned(given *wire.Endpoint) *wire.Endpoint {
	e, address := *given, *given.Address
	address.Path, e.Address = strings.TrimSuffix(address.Path, "/v1")+"/v1", &address
	return &e
}

// TailForm is append, since thinking is signed against every message before it.
func (c *client) TailForm() event.TailForm { return event.TailAppend }

func (c *client) Stream(ctx context.Context, body llm.Body, onDelta func(event.DeltaKind, string)) (llm.Reply, error) {
	draft := &wire.Draft{OnDelta: onDelta}
	return c.Run(ctx, wire.Attempt{Body: body, Optional: optional, Send: c.send, Reader: &replyBuilder{Draft: draft, client: c}, Draft: draft})
}

func (c *client) send(ctx context.Context, body []byte) (response *http.Response, err error) {
	// sdk.NewClient would read the environment, and link in all the SDK's services.
	api := sdk.Client{Options: []option.RequestOption{
		option.WithBaseURL(c.Base()),
		option.WithHTTPClient(c.HTTP),
		option.WithMaxRetries(0),
		option.WithoutOpenTelemetry(),
	}}
	for name, values := range headersOf(c.Endpoint) {
		api.Options = append(api.Options, option.WithHeader(name, values[0]))
	}
	err = api.Execute(ctx, http.MethodPost, "messages", nil, &response,
		option.WithRequestBody("application/json", body),
		option.WithHeader("Accept", "text/event-stream, application/json"))
	return response, err
}

func headersOf(e *wire.Endpoint) http.Header {
	header := http.Header{"Anthropic-Version": {apiVersion}}
	if e.Key != "" {
		header.Set("X-Api-Key", e.Key)
	}
	return header
}
