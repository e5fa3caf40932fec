package openai

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
	"transom/backend/llm/wire"
)

func TestAddressesAsPasted(t *testing.T) {
	for pasted, want := range map[string]string{
		"\uFEFF “https://Host.example/v1/”\r\n":      "https://host.example/v1",
		"https://host.example/v1//chat/completions/": "https://host.example/v1",
		"host.example/v1/models#top":                 "https://host.example/v1",
		"localhost:11434/v1":                         "http://localhost:11434/v1",
		"192.168.1.5:8080":                           "http://192.168.1.5:8080",
	} {
		if got := must(wire.ParseAddress(pasted)).String(); got != want {
			t.Errorf("%q gave %s", pasted, got)
		}
	}
}

func TestBadConfigurations(t *testing.T) {
	for want, config := range map[string]llm.Config{
		"No model address": {Model: "m"},
		"not an http":      {BaseURL: "ftp://host.example", Model: "m"},
		"or password":      {BaseURL: "https://me:" + testKey + "@host.example", Model: "m"},
		"unencrypted":      {BaseURL: "http://192.168.1.5/v1", APIKey: testKey, Model: "m"},
		"line break":       {BaseURL: openRouterURL, APIKey: testKey + "\nX-Other: 1", Model: "m"},
		"No model is":      {BaseURL: openRouterURL, Model: " "},
	} {
		_, err := New(config)
		wantProblem(t, err, event.ProblemSetup, false, want)
	}
	must(New(llm.Config{BaseURL: "http://192.168.1.5/v1", Model: "m"}))
}

func TestOnlyTheConfiguredKeyIsSent(t *testing.T) {
	for _, name := range []string{"API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "BASE_URL"} {
		t.Setenv("OPENAI_"+name, "ambient")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: ambient")
	server, _ := script(t, scripted.Say("a"), scripted.Say("b"))
	for i, key := range []string{"", " Bearer " + testKey + "\n"} {
		must(ask(t, must(New(llm.Config{BaseURL: server.URL + "/chat/completions ", APIKey: key, Model: "m"})), hello()))
		wantText(t, fmt.Sprint(server.Requests()[i].Header), "!ambient", []string{"!Authorization", "Authorization:[Bearer " + testKey + "]"}[i])
	}
	server.RequireKey(testKey)
	_, err := ask(t, must(New(llm.Config{BaseURL: server.URL, Model: "m"})), hello())
	wantProblem(t, err, event.ProblemAuth, false, "needs an API key")
}

func TestMissingV1IsSuggested(t *testing.T) {
	server, _ := script(t)
	_, err := ask(t, must(New(llm.Config{BaseURL: strings.TrimSuffix(server.URL, "/v1"), Model: "m"})), hello())
	wantProblem(t, err, event.ProblemUnreachable, false, "Try "+server.URL+" as llm.baseUrl")
	_, err = ask(t, impersonate(t, llm.Config{BaseURL: wire.OpenRouterHost, Model: "m"}, answer("<html>")), hello())
	wantProblem(t, err, event.ProblemUnreachable, false, "Try "+openRouterURL+" as llm.baseUrl")
}

func TestRedirectsStayAtTheChosenAddress(t *testing.T) {
	other, _ := script(t)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.RequestURI() {
		case "/away/chat/completions":
			http.Redirect(w, r, other.URL+"/chat/completions", http.StatusTemporaryRedirect)
		case "/old/chat/completions?api-version=1":
			http.Redirect(w, r, "/new", http.StatusPermanentRedirect)
		case "/new":
			answer(sse(finish("stop")))(w, r)
		}
	})
	must(ask(t, must(New(llm.Config{BaseURL: address + "/old?api-version=1", APIKey: testKey, Model: "m"})), hello()))
	_, err := ask(t, must(New(llm.Config{BaseURL: address + "/away", APIKey: testKey, Model: "m"})), hello())
	wantProblem(t, err, event.ProblemUnreachable, false, "redirects to "+other.URL+".")
	if len(other.Requests()) > 0 {
		t.Error("the request followed the redirect")
	}
}
