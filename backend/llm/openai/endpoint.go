package openai

import (
	"context"
	"net/http"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"transom/backend/llm/wire"
)

// Sender posts to one of OpenAI's routes through the official SDK, for wire.Attempt.
func Sender(e *wire.Endpoint, route string) func(context.Context, []byte) (*http.Response, error) {
	return func(ctx context.Context, body []byte) (response *http.Response, err error) {
		// sdk.NewClient would send the environment's OPENAI_ variables to any host.
		// Kept in a field, the client would link in all its services: 17 MB more.
		api := sdk.Client{Options: []option.RequestOption{
			option.WithBaseURL(e.Base()),
			option.WithHTTPClient(e.HTTP),
			option.WithMaxRetries(0),
			option.WithAPIKey(e.Key),
		}}
		err = api.Execute(ctx, http.MethodPost, route, nil, &response,
			option.WithRequestBody("application/json", body),
			option.WithHeader("Accept", "text/event-stream, application/json"))
		return response, err
	}
}
