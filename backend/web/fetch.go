package web

import (
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"transom/backend/web/address"
)

const (
	// MaxBytes is the most that is read of a response, once it is unpacked.
	MaxBytes     = 10 << 20
	maxRedirects = 10
)

// Permit says whether a request may go to an address, and whether that may be a private one. Its error ends the fetch.
type Permit func(*url.URL) (mayBePrivate bool, err error)

// Page is a response.
type Page struct {
	// Address is where the redirects ended.
	Address *url.URL
	// Private is set if that was allowed to be a private one.
	Private            bool
	Status             int
	MediaType, Charset string
	Body               []byte
	// Cut is set if there was more than MaxBytes.
	Cut bool
}

// Fetch gets a page. It asks permit about the address, and about each that it is redirected to.
func (n Network) Fetch(ctx context.Context, target *url.URL, permit Permit) (*Page, error) {
	return within(ctx, n.Patience, func(ctx context.Context) (*Page, error) {
		for range maxRedirects + 1 {
			mayBePrivate, err := permit(target)
			if err != nil {
				return nil, err
			}
			page, next, err := n.get(ctx, target, mayBePrivate)
			if err != nil || page != nil {
				return page, err
			}
			target = next
		}
		return nil, fmt.Errorf("it redirects more than %d times", maxRedirects)
	})
}

func (n Network) get(ctx context.Context, target *url.URL, mayBePrivate bool) (page *Page, next *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8")
	response, err := n.send(request, mayBePrivate)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if location, missing := response.Location(); missing == nil && response.StatusCode/100 == 3 {
		if next, err = address.Parse(location.String()); err != nil {
			return nil, nil, fmt.Errorf("its redirect can't be followed: %w", err)
		}
		return nil, next, nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	if err != nil {
		return nil, nil, fmt.Errorf("the answer broke off: %w", err)
	}
	mediaType, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	// Servers mislabel files, but the first bytes of these formats don't lie.
	if sniffed, _, _ := strings.Cut(http.DetectContentType(body), ";"); mediaType == "" || sniffed == "application/pdf" || strings.HasPrefix(sniffed, "image/") && sniffed != "image/bmp" {
		mediaType = sniffed
	}
	return &Page{Address: target, Private: mayBePrivate, Status: response.StatusCode, MediaType: mediaType, Charset: parameters["charset"], Body: body[:min(len(body), MaxBytes)], Cut: len(body) > MaxBytes}, nil, nil
}
