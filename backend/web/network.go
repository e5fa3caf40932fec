// Package web fetches pages as Markdown, and asks search services.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"transom/backend/web/address"
)

const (
	userAgent = "Mozilla/5.0 (compatible; Transom)"
	// nextAddressAfter keeps one dead address of a host, often its IPv6 one, from using up the whole time.
	nextAddressAfter = 4 * time.Second
)

// Network is the way out of this machine.
type Network struct {
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy   func(*http.Request) (*url.URL, error)
	// TLS is nil for the system's roots.
	TLS *tls.Config
	// Patience is the time for one page, with its redirects, or one search.
	Patience time.Duration
}

// System is the machine's own network, with HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
func System() Network {
	return Network{
		Resolve: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
		Dial: new(net.Dialer).DialContext, Proxy: http.ProxyFromEnvironment, Patience: 30 * time.Second,
	}
}

// PrivateError says that an address leads off the public internet. Nothing was sent there.
type PrivateError struct{ Address *url.URL }

func (e *PrivateError) Error() string { return e.Address.Host + " is a private address" }

func (n Network) lookUp(ctx context.Context, host string) (ips []netip.Addr, private bool, err error) {
	if ip, notIP := netip.ParseAddr(host); notIP == nil {
		ips = []netip.Addr{ip}
	} else {
		ips, err = n.Resolve(ctx, host)
	}
	return ips, address.LooksPrivate(host) || slices.ContainsFunc(ips, address.IsPrivate), err
}

// IsPrivate looks a host up. The answer may change, so each request checks for itself.
func (n Network) IsPrivate(ctx context.Context, host string) bool {
	ctx, cancel := context.WithTimeout(ctx, nextAddressAfter)
	defer cancel()
	_, private, _ := n.lookUp(ctx, host)
	return private
}

// send makes one request and follows no redirect. It connects to the very addresses that it checked.
func (n Network) send(request *http.Request, mayBePrivate bool) (*http.Response, error) {
	ips, private, lookupErr := n.lookUp(request.Context(), request.URL.Hostname())
	if private && !mayBePrivate {
		return nil, &PrivateError{request.URL}
	}
	proxy, err := n.Proxy(request)
	if err != nil {
		return nil, errors.New("the proxy in HTTPS_PROXY or HTTP_PROXY is not a valid address")
	}
	transport := &http.Transport{TLSClientConfig: n.TLS.Clone(), ForceAttemptHTTP2: true, DisableKeepAlives: true, MaxResponseHeaderBytes: 256 << 10}
	switch {
	case proxy != nil && !private: // behind some proxies no outside name resolves
		transport.Proxy, transport.DialContext = http.ProxyURL(proxy), n.Dial
	case lookupErr != nil || len(ips) == 0:
		return nil, fmt.Errorf("the host %s was not found", request.URL.Hostname())
	default:
		transport.DialContext = func(_ context.Context, network, _ string) (net.Conn, error) {
			return n.dialAny(request.Context(), network, ips, address.Port(request.URL))
		}
	}
	request.Header.Set("User-Agent", userAgent)
	return transport.RoundTrip(request)
}

func (n Network) dialAny(ctx context.Context, network string, ips []netip.Addr, port string) (net.Conn, error) {
	for _, ip := range ips[:len(ips)-1] {
		attempt, cancel := context.WithTimeout(ctx, nextAddressAfter)
		connection, err := n.Dial(attempt, network, net.JoinHostPort(ip.Unmap().String(), port))
		cancel()
		if err == nil {
			return connection, nil
		}
	}
	return n.Dial(ctx, network, net.JoinHostPort(ips[len(ips)-1].Unmap().String(), port))
}

// within runs work for as long as there is patience.
func within[Result any](ctx context.Context, patience time.Duration, work func(context.Context) (Result, error)) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := work(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("there was no whole answer within %s", patience)
	}
	return result, err
}
