package engine_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"transom/backend/config"
	"transom/backend/event"
)

// behindOllama puts the scripted model behind Ollama's routes. A request loads the model with the window given.
func behindOllama(r *rig, window *atomic.Int64) (loaded *atomic.Int64) {
	model, err := url.Parse(strings.TrimSuffix(r.model.URL, "/v1"))
	r.Must(err)
	proxy, loaded := httputil.NewSingleHostReverseProxy(model), &atomic.Int64{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch path := request.URL.Path; {
		case path == "/v1/models":
			fmt.Fprint(w, `{"data":[{"id":"scripted:latest","owned_by":"library"}]}`)
		case path == "/api/ps" && loaded.Load() == 0:
			fmt.Fprint(w, `{"models":[]}`)
		case path == "/api/ps":
			fmt.Fprintf(w, `{"models":[{"name":"scripted:latest","context_length":%d}]}`, loaded.Load())
		default:
			loaded.Store(window.Load())
			_ = http.NewResponseController(w).EnableFullDuplex() // or the reply may close the request under the proxy
			proxy.ServeHTTP(w, request)
		}
	}))
	r.t.Cleanup(server.Close)
	r.config, err = config.New(r.db, config.Options{Getenv: func(name string) string { return map[string]string{"TRANSOM_KEYCHAIN": "off"}[name] }})
	r.Must(err)
	r.set("llm.baseUrl", server.URL+"/v1")
	r.Engine = r.start(false)
	return loaded
}

func TestTheWindowIsReadOnceTheModelIsLoaded(t *testing.T) {
	r := newRig(t, sources(1, 100), read("f0"), read("f0"), say("Done."), say("Again."))
	var window atomic.Int64
	window.Store(4096)
	loaded := behindOllama(r, &window)
	problem := r.run("go", event.StatusError).Problem
	contains(t, problem.Error(), "window of 4096 tokens", "OLLAMA_CONTEXT_LENGTH")

	window.Store(32_768)
	loaded.Store(0)
	r.run("go on", event.StatusDone)
	loaded.Store(65_536)
	r.run("again", event.StatusDone)
	var windows []int
	for _, limits := range stored[event.LimitsObserved](r) {
		windows = append(windows, limits.Window)
	}
	equal(t, fmt.Sprint(windows), "[128000 32768 65536]")
}

func TestTheModelCommandMovesASessionToAProfile(t *testing.T) {
	r := newRig(t, nil, say("One."), say("Two."))
	behindOllama(r, &atomic.Int64{})
	r.Must(r.config.SaveProfile("direct", map[string]string{"llm.baseUrl": r.model.URL, "llm.model": "own", "llm.headers": "X-Team: a"}))
	r.run("go", event.StatusDone)
	r.send("/model other@direct")
	r.run("go on", event.StatusDone)
	equal(t, r.lastRequest().Model+" "+r.lastRequest().Header.Get("X-Team"), "other a")
	r.send("/model")
	contains(t, stored[event.CommandRan](r)[1].Output, "The model is other at "+r.model.URL, "@direct  own")
}
