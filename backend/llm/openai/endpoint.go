package openai

import (
	"context"
	"io"
	"net/http"
	"net/url"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const (
	maxErrorBytes = 64 << 10
	maxJSONBytes  = 32 << 20
	maxRedirects  = 5
)

// endpoint is a server and the key that goes to it.
type endpoint struct {
	address *url.URL
	key     string
	options []option.RequestOption
}

func newEndpoint(baseURL, apiKey string, transport http.RoundTripper) (*endpoint, error) {
	address, err := ParseAddress(baseURL)
	if err != nil {
		return nil, err
	}
	key, err := parseKey(apiKey, address)
	if err != nil {
		return nil, err
	}
	options := []option.RequestOption{
		option.WithBaseURL(withoutQuery(address) + "/"),
		option.WithHTTPClient(&http.Client{Transport: transport, CheckRedirect: staySameOrigin}),
		option.WithMaxRetries(0),
		option.WithAPIKey(key),
		option.WithHeader("User-Agent", "Transom"),
		option.WithMiddleware(limitErrorBody),
	}
	for name, values := range address.Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	return &endpoint{address, key, options}, nil
}

// staySameOrigin keeps the key and the prompt at the address that the user chose.
func staySameOrigin(next *http.Request, via []*http.Request) error {
	first := via[0]
	if next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || next.Method != first.Method || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// limitErrorBody bounds what the SDK would read whole.
func limitErrorBody(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		response.Body = readCloser{io.LimitReader(response.Body, maxErrorBytes), response.Body}
	}
	return response, err
}

type readCloser struct {
	io.Reader
	io.Closer
}

// send returns a successful response, or an *llm.Error.
func (e *endpoint) send(ctx context.Context, method, route string, options ...option.RequestOption) (*http.Response, error) {
	// sdk.NewClient would send the environment's OPENAI_ variables to any host.
	// Kept in a field, the client would link in all its services: 17 MB more.
	api := sdk.Client{Options: e.options}
	var response *http.Response
	err := api.Execute(ctx, method, route, nil, &response, options...)
	if response == nil {
		return nil, e.connectionError(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	// The SDK's own error understands only OpenAI's bodies.
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return nil, e.refusal(response.StatusCode, response.Header, body)
}
