package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/web/webtest"
)

func TestTheAgentSearchesAndFetchesWithoutSeeingTheKey(t *testing.T) {
	const key = "BSA7hq2kkLm93xWv01pQ"
	search := do(use("call_tool", args{"name": "web_search", "arguments": `{"query": "tax"}`}))
	r := newRig(t, nil, search, say("No service."), search, do(use("web_fetch", args{"url": "tax.example"})), do(use("web_fetch", args{"url": "10.0.0.7"})))
	internet := webtest.New(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Host == "tax.example" {
			fmt.Fprint(w, "<html><h1>Rates</h1>")
		} else {
			fmt.Fprintf(w, `{"web":{"results":[{"title":"Tax","url":"https://tax.example","description":"for %s"}]}}`, request.Header.Get("X-Subscription-Token"))
		}
	}))
	r.Engine = engine.New(engine.Options{Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, Unattended: true, Network: &internet.Network})
	t.Cleanup(r.Close)

	r.Must(r.Send(r.session, "Look it up", event.DeliverNextStep))
	r.Wait(r.session)
	r.set("web.search", "brave")
	r.set("web.braveKey", key)
	r.Must(r.Send(r.session, "Again", event.DeliverNextStep))
	r.Wait(r.session)

	view, err := r.Load(r.session, 0)
	r.Must(err)
	var results []string
	for _, e := range view.Events {
		if result, is := e.Data.(event.ToolResult); is {
			results = append(results, result.Content)
		}
	}
	for i, want := range []string{"no search service is set", "1. Tax\nhttps://tax.example\nfor [REDACTED:api-key]", "# Rates"} {
		if !strings.Contains(results[i], want) {
			t.Errorf("result %d is %q", i, results[i])
		}
	}
	if ended := view.Events[len(view.Events)-1].Data.(event.RunEnded); ended.Status != event.StatusNeedsInput || len(internet.Dialed()) != 2 {
		t.Errorf("the private address gave %+v, after dialling %v", ended, internet.Dialed())
	}
}
