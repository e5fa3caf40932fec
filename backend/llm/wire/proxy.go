package wire

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
)

// Proxy is the way to a server. The zero value follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
type Proxy struct {
	Address *url.URL
	Direct  bool
}

// ParseProxy reads an address, "none", or nothing. It fails with an *llm.Error.
func ParseProxy(text string) (Proxy, error) {
	if text = TrimPasted(text); text == "" || strings.EqualFold(text, "none") {
		return Proxy{Direct: text != ""}, nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	// The text is not quoted in errors, since it may hold a password.
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, address.Scheme) {
		return Proxy{}, Fatal(event.ProblemSetup, "The proxy is not an http://, https:// or socks5:// address.",
			"Set llm.proxy to an address such as http://proxy.example:3128, or to none.")
	}
	address.Host = strings.ToLower(address.Host)
	return Proxy{Address: address}, nil
}

// transports holds one pool of connections for each proxy, shared by all sessions.
var transports sync.Map

func transportFor(proxy Proxy, server *url.URL) http.RoundTripper {
	name, choose := "", http.ProxyFromEnvironment
	switch {
	// A proxy elsewhere can't reach this machine's server, and would see its key in the clear.
	case proxy.Direct || IsThisMachine(server) && (proxy.Address == nil || !IsThisMachine(proxy.Address)):
		name, choose = "none", nil
	case proxy.Address != nil:
		name, choose = proxy.Address.String(), http.ProxyURL(proxy.Address)
	}
	transport, found := transports.Load(name)
	if !found {
		fresh := http.DefaultTransport.(*http.Transport).Clone()
		fresh.Proxy, fresh.OnProxyConnectResponse = choose, checkTunnel
		transport, _ = transports.LoadOrStore(name, fresh)
	}
	return transport.(http.RoundTripper)
}

// proxyRefusal is the status with which a proxy declined to open a tunnel.
type proxyRefusal struct {
	code   int
	status string
}

func (p proxyRefusal) Error() string { return "HTTP " + p.status }

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
	if response.StatusCode != http.StatusOK {
		return proxyRefusal{response.StatusCode, response.Status}
	}
	return nil
}
