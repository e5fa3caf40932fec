// Package serve offers the page and its services to a browser on this machine.
package serve

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Server listens on loopback only.
type Server struct {
	// Pushes reaches every connected page.
	Pushes

	listener net.Listener
	http     http.Server
	token    string
	hosts    []string
}

// Listen takes a port, or a free one for 0.
func Listen(port uint16) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("Port %d can't be used (%w). Give another with --port, or leave that out.", port, err)
	}
	address := listener.Addr().String()
	_, taken, _ := net.SplitHostPort(address)
	return &Server{
		listener: listener, token: rand.Text(), hosts: []string{address, "localhost:" + taken},
		http: http.Server{ReadHeaderTimeout: 10 * time.Second},
	}, nil
}

// Link opens the page. The token is in the fragment, which a browser never sends.
func (s *Server) Link() string { return "http://" + s.hosts[0] + "/#token=" + s.token }

// Serve answers requests until Close.
func (s *Server) Serve(assets fs.FS, services []any) error {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(assets))
	routes.Handle("GET /api/pushes", s.withToken(&s.Pushes))
	routes.Handle("POST /api/{service}/{method}", s.withToken(newCalls(services)))
	s.http.Handler = s.fromOwnPage(routes)
	return s.http.Serve(s.listener)
}

// Close drops all connections.
func (s *Server) Close() error { return s.http.Close() }

// fromOwnPage turns away other sites: by Host those that point their name at 127.0.0.1, by Origin the rest.
func (s *Server) fromOwnPage(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		if !slices.Contains(s.hosts, r.Host) || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "Transom answers only its own page. Open the link that `transom serve` printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) withToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+s.token)) != 1 {
			http.Error(w, "The access token is missing or old. Open the link that `transom serve` printed.", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
