package conformance

import (
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

// httpProxy wants a password, passes every request on to the server, and opens no tunnels.
func httpProxy(t *testing.T, server *scripted.Server) (host string) {
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(strings.TrimSuffix(server.URL, "/v1"))))
	return strings.TrimPrefix(serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("me:open-sesame")):
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			w.WriteHeader(http.StatusForbidden)
		default:
			r.Header.Set("Via", "the proxy")
			forward.ServeHTTP(w, r)
		}
	}), "http://")
}

func TestHTTPProxy(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server := s.start(t, scripted.Say("a"), scripted.Say("b"))
		host := httpProxy(t, server)
		for i, proxy := range []string{"me:open-sesame@" + host, "None"} {
			must(ask(t, s.connect(llm.Config{BaseURL: server.URL, APIKey: testKey, Proxy: proxy}), hello()))
			wantText(t, server.Requests()[i].Header.Get("Via"), []string{"the proxy", "!proxy"}[i])
		}
		_, err := ask(t, s.connect(llm.Config{BaseURL: server.URL, Proxy: "http://me:wrong-word@" + host}), hello())
		wantProblem(t, err, event.ProblemUnreachable, false, "407", "llm.proxy", "!wrong-word")
		_, err = ask(t, s.connect(llm.Config{BaseURL: strings.Replace(server.URL, "http", "https", 1), Proxy: "http://me:open-sesame@" + host}), hello())
		wantProblem(t, err, event.ProblemUnreachable, false, "The proxy refused", "403", "!sesame")
	})
}

// socksProxy connects one client to the server, and reports the port that it asked for.
func socksProxy(t *testing.T, server string) (host string, asked <-chan int) {
	listener, ports := must(net.Listen("tcp", "127.0.0.1:0")), make(chan int, 1)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		greeting, request := make([]byte, 3), make([]byte, 10)
		must(io.ReadFull(client, greeting))
		must(client.Write([]byte{5, 0}))
		must(io.ReadFull(client, request))
		ports <- int(request[8])<<8 | int(request[9])
		must(client.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0}))
		upstream := must(net.Dial("tcp", server))
		defer upstream.Close()
		go func() { _, _ = io.Copy(upstream, client) }()
		_, _ = io.Copy(client, upstream)
	}()
	return listener.Addr().String(), ports
}

func TestSOCKSProxy(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		address := must(url.Parse(s.start(t, scripted.Say("Hi")).URL))
		host, asked := socksProxy(t, address.Host)
		reply := must(ask(t, s.connect(llm.Config{BaseURL: address.String(), Proxy: "socks5://" + host}), hello()))
		if reply.Text != "Hi" || len(asked) != 1 || <-asked != must(net.LookupPort("tcp", address.Port())) {
			t.Errorf("got %+v, but not through the proxy", reply)
		}
		_, err := ask(t, s.connect(llm.Config{BaseURL: address.String(), Proxy: "socks5://" + hangsUp(t)}), hello())
		wantProblem(t, err, event.ProblemUnreachable, true, "through the proxy", "llm.proxy")
	})
}

func hangsUp(t *testing.T) (host string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if client, err := listener.Accept(); err == nil {
			_ = client.Close()
		}
	}()
	return listener.Addr().String()
}
