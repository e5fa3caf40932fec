// Package wire is what the APIs share: the connection, its limits, the meaning of
// its errors, and the cache of encoded requests. An API's own package encodes a
// request, sends it through the official SDK, and reads its own events.
package wire

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/llm"
)

const (
	maxErrorBytes = 64 << 10
	maxJSONBytes  = 32 << 20
	maxRedirects  = 5
)

// Endpoint is a server and the key that goes to it.
type Endpoint struct {
	Address *url.URL
	Key     string
	// HTTP adds the user's headers and the address's query, goes through the proxy, and stays at the address.
	HTTP *http.Client

	secrets secrets
}

// NewEndpoint checks the address, key, headers and proxy without a network call. It fails with an *llm.Error.
func NewEndpoint(config llm.Config) (*Endpoint, error) {
	address, err := ParseAddress(config.BaseURL)
	if err != nil {
		return nil, err
	}
	key, err := parseKey(config.APIKey, address)
	if err != nil {
		return nil, err
	}
	headers, err := parseHeaders(config.Headers)
	if err != nil {
		return nil, err
	}
	proxy, err := ParseProxy(config.Proxy)
	if err != nil {
		return nil, err
	}
	network := config.Transport
	if network == nil {
		network = transportFor(proxy, address)
	}
	client := &http.Client{Transport: courier{network, headers, address.Query()}, CheckRedirect: staySameOrigin}
	return &Endpoint{Address: address, Key: key, HTTP: client, secrets: secretsOf(key, headers, proxy)}, nil
}

// Base is the address as an SDK wants it: with a final slash and no query.
func (e *Endpoint) Base() string { return withoutQuery(e.Address) + "/" }

// At reports whether the server is in a domain.
func (e *Endpoint) At(domain string) bool {
	host := e.Address.Hostname()
	return host == domain || strings.HasSuffix(host, "."+domain)
}

// Get reads the JSON at a route, which is below the address unless it begins with a slash.
// The key goes as a bearer token unless header is given. It fails with an *llm.Error.
func (e *Endpoint) Get(ctx context.Context, route string, header http.Header) (gjson.Result, error) {
	target := e.Base() + route
	if strings.HasPrefix(route, "/") {
		target = e.Address.Scheme + "://" + e.Address.Host + route
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return gjson.Result{}, e.connectionError(err)
	}
	if maps.Copy(request.Header, header); header == nil && e.Key != "" {
		request.Header.Set("Authorization", "Bearer "+e.Key)
	}
	response, err := e.HTTP.Do(request)
	if err := e.judge(response, err, offer{}); err != nil {
		return gjson.Result{}, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxJSONBytes))
	if err != nil {
		return gjson.Result{}, e.connectionError(err)
	}
	if !json.Valid(data) {
		return gjson.Result{}, e.NotAnAPI("no model list")
	}
	return gjson.ParseBytes(data), nil
}

// judge is nil for a successful response. An SDK's own error understands only its maker's bodies.
func (e *Endpoint) judge(response *http.Response, err error, sent offer) error {
	if response == nil {
		return e.connectionError(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return e.refusal(response.StatusCode, response.Header, body, sent)
}

// staySameOrigin keeps the key and the prompt at the address that the user chose.
func staySameOrigin(next *http.Request, via []*http.Request) error {
	first := via[0]
	if next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || next.Method != first.Method || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// courier completes each request, and bounds the error bodies that an SDK would read whole.
type courier struct {
	network http.RoundTripper
	headers http.Header
	query   url.Values
}

func (c courier) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "Transom")
	maps.Copy(request.Header, c.headers)
	if redirected := request.Response != nil; !redirected && len(c.query) > 0 {
		query := request.URL.Query()
		maps.Copy(query, c.query)
		request.URL.RawQuery = query.Encode()
	}
	response, err := c.network.RoundTrip(request)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		response.Body = readCloser{io.LimitReader(response.Body, maxErrorBytes), response.Body}
	}
	return response, err
}

type readCloser struct {
	io.Reader
	io.Closer
}
