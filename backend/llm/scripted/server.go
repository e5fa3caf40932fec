// Package scripted is a model server for tests and the demo. It speaks each
// API's streams over real HTTP, plays a script, records every request, and
// refuses what a real provider would.
package scripted

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
)

// Model is the name that /models lists. Requests may name any model.
const Model = "scripted"

const (
	defaultListedWindow = 200_000
	maxRequestBytes     = 64 << 20
)

// Server is a running scripted model. Its methods are safe for concurrent use.
type Server struct {
	// URL is the base URL, which ends in /v1.
	URL    string
	http   *http.Server
	mux    *http.ServeMux
	reader messageReader

	mu           sync.Mutex
	script       []Reply
	respond      func(Request) Reply
	requests     []Request
	key          string
	window       int
	listedWindow *int
	prices       event.Prices
	cache        prefixCache
	reasoned     map[string]bool
	holds        holds
	refusals     Refusals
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
		reader:   messageReader{seed: maphash.MakeSeed(), known: map[messageKey][]Message{}},
		script:   slices.Clone(replies),
		reasoned: map[string]bool{},
	}
	s.route("/v1/chat/completions", llm.APIChat, chatAPI{})
	s.route("/v1/responses", llm.APIResponses, responsesAPI{})
	s.route("/v1/messages", llm.APIAnthropic, messagesAPI{})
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

// SetWindow refuses larger requests, and is what /models lists. By default there is no limit.
func (s *Server) SetWindow(tokens int) { s.locked(func() { s.window = tokens }) }

// SetListedWindow makes /models list another window than the real one, or none for 0.
func (s *Server) SetListedWindow(tokens int) { s.locked(func() { s.listedWindow = &tokens }) }

// SetPrices lists prices in /models and adds a cost to each usage. With a
// CacheWrite price, all fresh input counts as written to the cache.
func (s *Server) SetPrices(prices event.Prices) { s.locked(func() { s.prices = prices }) }

// ForgetCache empties the prefix cache, as time does at a provider.
func (s *Server) ForgetCache() { s.locked(func() { s.cache = nil }) }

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
	model := object{"id": Model, "name": "Scripted model", "supported_parameters": []string{"tools"}}
	s.locked(func() {
		if window := *cmp.Or(s.listedWindow, new(cmp.Or(s.window, defaultListedWindow))); window > 0 {
			model["context_length"] = window
		}
		if p := s.prices; p != (event.Prices{}) {
			model["pricing"] = object{
				"prompt": perToken(p.Input), "completion": perToken(p.Output),
				"input_cache_read": perToken(p.CacheRead), "input_cache_write": perToken(p.CacheWrite),
			}
		}
	})
	send(w, Reply{Status: http.StatusOK, Body: mustMarshal(object{"data": []object{model}})})
}

func perToken(perMillion float64) string { return strconv.FormatFloat(perMillion/1e6, 'f', -1, 64) }

func (s *Server) route(path string, name llm.API, route api) {
	s.mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) { s.complete(w, r, name, route) })
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request, name llm.API, route api) {
	body := bytes.NewBuffer(make([]byte, 0, min(r.ContentLength, maxRequestBytes)+bytes.MinRead))
	if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, maxRequestBytes)); err != nil {
		send(w, route.failure(http.StatusRequestEntityTooLarge, "request_too_large"))
		return
	}
	turn, answer := s.admit(route, Request{API: name, Raw: body.Bytes(), Header: r.Header.Clone(), Time: time.Now()})
	reply := answer()
	s.locked(func() {
		if request := &s.requests[turn.number-1]; reply.Status == 0 {
			s.cache.add(request.units)
		} else {
			request.PromptTokens, request.CachedTokens = 0, 0
		}
		s.reasoned[turn.conversation] = reply.Reasoning != "" && len(reply.Calls) > 0
		if strings.Contains(reply.Body, unboundReasoning) {
			clear(s.reasoned) // the client is right to drop its reasoning now
		}
	})
	if reply.Status != 0 {
		send(w, reply)
		return
	}
	turn.play(r.Context(), w, route, reply, &s.holds)
}

// admit records a request and picks its answer, which is computed outside the lock.
func (s *Server) admit(route api, request Request) (turn, func() Reply) {
	err := request.parse(route, &s.reader)
	s.mu.Lock()
	defer s.mu.Unlock()
	request.PromptTokens, request.CachedTokens = sumTokens(request.units), s.cache.hit(request.units)
	t := turn{
		number:       len(s.requests) + 1,
		model:        request.Model,
		inputTokens:  request.PromptTokens,
		cachedTokens: request.CachedTokens,
		prices:       s.prices,
		shows:        request.shows,
	}
	if err == nil {
		err = s.refusals.check(&request)
	}
	if err == nil {
		t.conversation, err = route.check(&request, s.window, s.reasoned)
	}
	var reply Reply
	due := slices.IndexFunc(s.script, func(next Reply) bool {
		return next.When == "" || slices.ContainsFunc(request.Messages, func(m Message) bool { return strings.Contains(m.Text, next.When) })
	})
	switch {
	case s.key != "" && route.key(request.Header) != s.key:
		request.Refusal = "Incorrect API key provided."
		reply = route.failure(http.StatusUnauthorized, request.Refusal)
	case err != nil:
		request.Refusal = err.Error()
		reply = route.failure(http.StatusBadRequest, request.Refusal)
	case due >= 0:
		reply = s.script[due]
		s.script = slices.Delete(s.script, due, due+1)
	case s.respond != nil:
		respond := s.respond
		s.requests = append(s.requests, request)
		return t, func() Reply { return respond(request) }
	default:
		request.Refusal = fmt.Sprintf("The script has no reply left for request %d.", t.number)
		reply = route.failure(http.StatusBadRequest, request.Refusal)
	}
	s.requests = append(s.requests, request)
	return t, func() Reply { return reply }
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
