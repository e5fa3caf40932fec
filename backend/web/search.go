package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/textfile"
	"transom/backend/web/address"
)

// Service is a search service. Address is SearXNG's, and Key that of the others.
type Service struct{ Name, Address, Key string }

// Hit is one result of a search.
type Hit struct{ Title, Address, Snippet, Date string }

// dialect has the paths of the fields in a service's answer.
type dialect struct{ hits, snippet, date string }

var dialects = map[string]dialect{
	"searxng": {"results", "content", "publishedDate"},
	"brave":   {"web.results", "description", "page_age"},
	"tavily":  {"results", "content", "published_date"},
}

// Search returns at most count hits.
func (n Network) Search(ctx context.Context, service Service, query string, count int) ([]Hit, error) {
	return within(ctx, n.Patience, func(ctx context.Context) ([]Hit, error) {
		request, err := service.request(ctx, query, count)
		if err != nil {
			return nil, err
		}
		request.Header.Set("Accept", "application/json")
		response, err := n.send(request, true) // the user chose the address
		if err != nil {
			return nil, fmt.Errorf("%s can't be reached: %w", request.URL.Host, err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes))
		if err != nil {
			return nil, fmt.Errorf("the answer broke off: %w", err)
		}
		if response.StatusCode != http.StatusOK {
			return nil, service.refusal(response.StatusCode, body)
		}
		return service.hits(body, count)
	})
}

func (s Service) request(ctx context.Context, query string, count int) (request *http.Request, err error) {
	switch s.Name {
	case "brave":
		parameters := url.Values{"q": {query}, "count": {strconv.Itoa(count)}, "text_decorations": {"false"}}
		if request, err = http.NewRequestWithContext(ctx, http.MethodGet, "https://api.search.brave.com/res/v1/web/search?"+parameters.Encode(), nil); err == nil {
			request.Header.Set("X-Subscription-Token", s.Key)
		}
	case "tavily":
		body, _ := json.Marshal(map[string]any{"query": query, "max_results": count})
		if request, err = http.NewRequestWithContext(ctx, http.MethodPost, "https://api.tavily.com/search", bytes.NewReader(body)); err == nil {
			request.Header.Set("Authorization", "Bearer "+s.Key)
			request.Header.Set("Content-Type", "application/json")
		}
	default:
		instance, err := address.Parse(s.Address)
		if err != nil {
			return nil, err
		}
		instance.Path, instance.RawPath = strings.TrimSuffix(strings.TrimSuffix(instance.Path, "/"), "/search")+"/search", ""
		instance.RawQuery = url.Values{"q": {query}, "format": {"json"}}.Encode()
		return http.NewRequestWithContext(ctx, http.MethodGet, instance.String(), nil)
	}
	return request, err
}

func (s Service) refusal(status int, body []byte) error {
	searxng := s.Name == "searxng"
	switch {
	case searxng && status == http.StatusForbidden:
		return errors.New("SearXNG refused to answer in JSON. The user can add json to search.formats in its settings.yml")
	case status == http.StatusTooManyRequests || status == http.StatusPaymentRequired || status == 432 || status == 433: // the last two are Tavily's
		return fmt.Errorf("%s says that its rate limit or quota is reached (HTTP %d). Try later", s.Name, status)
	case searxng:
		return fmt.Errorf("SearXNG answered with HTTP %d. The user can check web.searxngUrl", status)
	case status == http.StatusUnauthorized || status == http.StatusForbidden || bytes.Contains(body, []byte("TOKEN_INVALID")):
		return fmt.Errorf("%s refused the key. The user can set web.%[1]sKey again", s.Name)
	}
	return fmt.Errorf("%s answered with HTTP %d: %s", s.Name, status, textfile.Shorten(words(strings.ToValidUTF8(string(body), "")), 300))
}

func (s Service) hits(body []byte, count int) (hits []Hit, err error) {
	fields := dialects[s.Name]
	if !json.Valid(body) {
		return nil, fmt.Errorf("the answer is not %s's JSON. The user can check the web settings", s.Name)
	}
	for _, entry := range gjson.GetBytes(body, fields.hits).Array() {
		text := func(path string, limit int) string {
			return textfile.Shorten(words(html.UnescapeString(entry.Get(path).String())), limit)
		}
		link := words(entry.Get("url").String())
		if _, err := address.Parse(link); err == nil && len(hits) < count {
			hits = append(hits, Hit{Title: text("title", 200), Address: link, Snippet: text(fields.snippet, 500), Date: text(fields.date, 40)})
		}
	}
	if failed := gjson.GetBytes(body, "unresponsive_engines.#.0").Array(); len(hits) == 0 && len(failed) > 0 {
		return nil, fmt.Errorf("nothing was found, but %d of SearXNG's engines did not answer. Try later", len(failed))
	}
	return hits, nil
}
