// Package webtest is an internet that consists of one server, which the test starts.
package webtest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"transom/backend/web"
)

// Public is the address of every name that Point was not told of.
const Public = "203.0.113.7"

// Internet takes each connection to its own server, whatever address is dialled.
type Internet struct {
	web.Network

	mu     sync.Mutex
	hosts  map[string][]string
	dialed []string
}

// New serves handler in the clear, and with TLS at port 443.
func New(t testing.TB, handler http.Handler) *Internet {
	plain, secure := httptest.NewServer(handler), httptest.NewTLSServer(handler)
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	roots := x509.NewCertPool()
	roots.AddCert(secure.Certificate())
	i := &Internet{hosts: map[string][]string{}}
	i.Network = web.Network{
		Resolve: i.resolve, Patience: time.Minute,
		TLS:   &tls.Config{RootCAs: roots, ServerName: "example.com"},
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			i.mu.Lock()
			i.dialed = append(i.dialed, address)
			i.mu.Unlock()
			server := plain
			if strings.HasSuffix(address, ":443") {
				server = secure
			}
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
	}
	return i
}

// Point gives a name its answers, one for each lookup and the last from then on. An answer is addresses with spaces between.
func (i *Internet) Point(host string, answers ...string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.hosts[host] = answers
}

func (i *Internet) resolve(_ context.Context, host string) (ips []netip.Addr, err error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	answer := Public
	if answers := i.hosts[host]; len(answers) > 0 {
		answer, i.hosts[host] = answers[0], answers[min(1, len(answers)-1):]
	}
	for text := range strings.FieldsSeq(answer) {
		ips = append(ips, netip.MustParseAddr(text))
	}
	if len(ips) == 0 {
		return nil, errors.New("no such host")
	}
	return ips, nil
}

// Dialed lists the addresses that were asked for.
func (i *Internet) Dialed() []string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.dialed)
}
