package conformance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestBadConfigurations(t *testing.T) {
	const address = "https://models.example/v1"
	forEach(t, func(t *testing.T, s subject) {
		for want, config := range map[string]llm.Config{
			"No model address":     {},
			"not an http":          {BaseURL: "ftp://host.example"},
			"or password":          {BaseURL: "https://me:" + testKey + "@host.example"},
			"unencrypted":          {BaseURL: "http://host.example/v1", APIKey: testKey},
			"key holds a line":     {BaseURL: address, APIKey: testKey + "\nX-Other: 1"},
			"No model is":          {BaseURL: address, Model: " "},
			"X-Team holds a line":  {BaseURL: address, Headers: http.Header{"x-team": {testKey + "\r\nX-Other: 1"}}},
			"header's name":        {BaseURL: address, Headers: http.Header{"Bearer " + testKey: {""}}},
			"Content-Length belon": {BaseURL: address, Headers: http.Header{"content-length": {"1"}}},
			"The proxy is not":     {BaseURL: address, Proxy: "ftp://me:" + testKey + "@proxy.example"},
		} {
			_, err := s.new(config)
			wantProblem(t, err, event.ProblemSetup, false, want)
		}
		s.connect(llm.Config{BaseURL: "http://host.example/v1"})
	})
}

func TestOnlyTheConfiguredKeyIsSent(t *testing.T) {
	for _, maker := range []string{"OPENAI_", "ANTHROPIC_"} {
		for _, name := range []string{"API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "BASE_URL"} {
			t.Setenv(maker+name, "ambient")
		}
		t.Setenv(maker+"CUSTOM_HEADERS", "X-Secret: ambient")
	}
	forEach(t, func(t *testing.T, s subject) {
		server := s.start(t, scripted.Say("a"), scripted.Say("b"))
		must(ask(t, s.connect(llm.Config{BaseURL: server.URL + s.route + " "}), hello()))
		wantText(t, fmt.Sprint(server.Requests()[0].Header), "!ambient", "!"+s.keyHeader, "User-Agent:[Transom]")
		server.RequireKey(testKey)
		must(ask(t, s.connect(llm.Config{BaseURL: server.URL, APIKey: " Bearer " + testKey + "\n"}), hello()))
		_, err := ask(t, s.connect(llm.Config{BaseURL: server.URL}), hello())
		wantProblem(t, err, event.ProblemAuth, false, "needs an API key")
	})
}

func TestHeadersAreSentAndHiddenInErrors(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server := s.start(t, scripted.Reply{Status: 401, Body: says("Neither team-secret nor gate-token is true")})
		headers := http.Header{"x-team": {" team-secret "}, s.keyHeader: {"Bearer gate-token"}, "User-Agent": {"Mine"}, "X-Trace": {"true"}}
		_, err := ask(t, s.connect(llm.Config{BaseURL: server.URL, APIKey: testKey, Headers: headers}), hello())
		wantProblem(t, err, event.ProblemAuth, false, "Neither [header] nor [header] is true.")
		wantText(t, fmt.Sprint(server.Requests()[0].Header), "X-Team:[team-secret]", s.keyHeader+":[Bearer gate-token]", "User-Agent:[Mine]")
	})
}

func TestMissingV1IsAddedOrSuggested(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server := s.start(t, scripted.Say("Hi"))
		reply, err := ask(t, s.connect(llm.Config{BaseURL: strings.TrimSuffix(server.URL, "/v1")}), hello())
		if s.api == llm.APIAnthropic { // its addresses are published without
			must(reply, err)
			return
		}
		wantProblem(t, err, event.ProblemUnreachable, false, "Try "+server.URL+" as llm.baseUrl")
	})
}

func TestRedirectsStayAtTheChosenAddress(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		other := s.start(t)
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.RequestURI() {
			case "/away/v1" + s.route:
				http.Redirect(w, r, other.URL+s.route, http.StatusTemporaryRedirect)
			case "/old/v1" + s.route + "?api-version=1":
				http.Redirect(w, r, "/new", http.StatusPermanentRedirect)
			case "/new":
				answer(s.hi())(w, r)
			}
		})
		must(ask(t, s.connect(llm.Config{BaseURL: address + "/old/v1?api-version=1", APIKey: testKey}), hello()))
		_, err := ask(t, s.connect(llm.Config{BaseURL: address + "/away/v1", APIKey: testKey}), hello())
		wantProblem(t, err, event.ProblemUnreachable, false, "redirects to "+other.URL+".")
		if len(other.Requests()) > 0 {
			t.Error("the request followed the redirect")
		}
	})
}
