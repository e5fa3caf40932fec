// Package scripted is a model server for tests and the demo. It speaks streamed
// Chat Completions over real HTTP, plays a script, records every request, and
// refuses what a real provider would.
package scripted

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Model is the name that /models lists. Requests may name any model.
const Model = "scripted"

const (
	listedWindow    = 200_000
	maxRequestBytes = 64 << 20
)

// Server is a running scripted model. Its methods are safe for concurrent use.
type Server struct {
	// URL is the base URL, which ends in /v1.
	URL  string
	http *http.Server
	mux  *http.ServeMux

	mu       sync.Mutex
	script   []Reply
	respond  func(Request) Reply
	requests []Request
	key      string
	window   int
	previous []byte
	reasoned map[string]bool
	holds    holds
}

// Start serves the replies in order, on a free loopback port.
func Start(replies ...Reply) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the scripted model: %w", err)
	}
	s := &Server{
		URL:      "http://" + listener.Addr().String() + "/v1",
		mux:      http.NewServeMux(),
		script:   slices.Clone(replies),
		reasoned: map[string]bool{},
	}
	s.mux.HandleFunc("POST /v1/chat/completions", s.complete)
	s.mux.HandleFunc("GET /v1/models", s.listModels)
	s.http = &http.Server{Handler: s.mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Close stops the server and breaks off its streams.
func (s *Server) Close() { _ = s.http.Close() }

// Add appends replies to the script.
func (s *Server) Add(replies ...Reply) {
	s.locked(func() { s.script = append(s.script, replies...) })
}

// Respond answers the requests for which the script has no reply left. It may be called concurrently.
func (s *Server) Respond(respond func(Request) Reply) { s.locked(func() { s.respond = respond }) }

// RequireKey refuses completions without this key. As on OpenRouter, /models needs none.
func (s *Server) RequireKey(key string) { s.locked(func() { s.key = key }) }

// SetWindow refuses larger requests, at four bytes a token. By default there is no limit.
func (s *Server) SetWindow(tokens int) { s.locked(func() { s.window = tokens }) }

// Release lets one held reply go on: the oldest that waits, or else the next to come.
func (s *Server) Release() { s.holds.release() }

// Requests returns the completion requests so far, refused ones included.
func (s *Server) Requests() (requests []Request) {
	s.locked(func() { requests = slices.Clone(s.requests) })
	return requests
}

func (s *Server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *Server) listModels(w http.ResponseWriter, _ *http.Request) {
	var window int
	s.locked(func() { window = cmp.Or(s.window, listedWindow) })
	model := object{"id": Model, "name": "Scripted model", "context_length": window, "supported_parameters": []string{"tools"}}
	send(w, Reply{Status: http.StatusOK, Body: mustMarshal(object{"data": []object{model}})})
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	request := Request{Header: r.Header.Clone(), Time: time.Now()}
	var err error
	if request.Raw, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes)); err != nil {
		send(w, failure(http.StatusRequestEntityTooLarge, "request_too_large"))
		return
	}
	turn, answer := s.admit(request)
	reply := answer()
	s.locked(func() {
		s.reasoned[turn.conversation] = reply.Reasoning != "" && len(reply.Calls) > 0
		if strings.Contains(reply.Body, unboundReasoning) {
			clear(s.reasoned) // the client is right to drop its reasoning now
		}
	})
	if reply.Status != 0 {
		send(w, reply)
		return
	}
	turn.play(r.Context(), w, reply, &s.holds)
}

// admit records a request and picks its answer, which is computed outside the lock.
func (s *Server) admit(request Request) (turn, func() Reply) {
	err := request.parse()
	s.mu.Lock()
	defer s.mu.Unlock()
	t := turn{
		number:       len(s.requests) + 1,
		model:        request.Model,
		inputTokens:  tokens(len(request.Raw)),
		cachedTokens: sharedPrefix(s.previous, request.Raw) / bytesPerToken,
	}
	if err == nil {
		err = request.check(s.window)
	}
	if err == nil {
		t.conversation, err = checkReasoning(request, s.reasoned)
	}
	var reply Reply
	switch {
	case s.key != "" && request.Header.Get("Authorization") != "Bearer "+s.key:
		request.Refusal = "Incorrect API key provided."
		reply = failure(http.StatusUnauthorized, request.Refusal)
	case err != nil:
		request.Refusal = err.Error()
		reply = failure(http.StatusBadRequest, request.Refusal)
	case len(s.script) > 0:
		reply, s.script, s.previous = s.script[0], s.script[1:], request.Raw
	case s.respond != nil:
		respond := s.respond
		s.requests, s.previous = append(s.requests, request), request.Raw
		return t, func() Reply { return respond(request) }
	default:
		request.Refusal = fmt.Sprintf("The script has no reply left for request %d.", t.number)
		reply = failure(http.StatusBadRequest, request.Refusal)
	}
	s.requests = append(s.requests, request)
	return t, func() Reply { return reply }
}

func sharedPrefix(a, b []byte) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func send(w http.ResponseWriter, reply Reply) {
	if !strings.HasPrefix(reply.Body, "<") {
		w.Header().Set("Content-Type", "application/json")
	}
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(reply.Status)
	_, _ = io.WriteString(w, reply.Body)
}
