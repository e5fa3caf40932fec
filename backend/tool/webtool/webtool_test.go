package webtool

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"transom/backend/permission"
	"transom/backend/secret"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
	"transom/backend/web"
	"transom/backend/web/webtest"
	"transom/backend/workspace/workspacetest"
)

type args = map[string]any

type rig struct {
	*webtest.Internet
	tooltest.Session
	t       *testing.T
	gate    *permission.Gate
	service web.Service
	tools   []tool.Tool
}

func newRig(t *testing.T, mode permission.Mode, handler http.HandlerFunc) *rig {
	r := &rig{t: t, gate: permission.NewGate(workspacetest.New(t, nil).Workspace, t.TempDir(), t.TempDir())}
	r.Internet = webtest.New(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if to := request.URL.Query().Get("to"); to != "" {
			http.Redirect(w, request, to, http.StatusFound)
		} else if handler != nil {
			handler(w, request)
		} else {
			fmt.Fprint(w, "served by ", request.Host)
		}
	}))
	r.Permissions.Mode = mode
	return r
}

// call returns the gate's verdict, and what the call gives if the user then allows it.
func (r *rig) call(which int, arguments args) (permission.Verdict, string) {
	if r.tools == nil {
		r.tools = All(Options{Network: r.Network, Gate: r.gate, Service: func(context.Context, string) (web.Service, error) { return r.service, nil }})
	}
	action, err := r.Prepare(r.t.Context(), r.tools[which], arguments)
	if err != nil {
		return permission.Verdict{}, err.Error()
	}
	action.Intent.Tool = r.tools[which].Spec.Name
	verdict := r.gate.Judge(r.Permissions, action.Intent)
	if verdict.Decision == permission.Deny {
		return verdict, verdict.Reason
	}
	result, err := action.Run(r.t.Context())
	if err != nil {
		return verdict, err.Error()
	}
	return verdict, result.Content
}

func (r *rig) fetch(address string, decision permission.Decision, want string) permission.Verdict {
	r.t.Helper()
	verdict, got := r.call(0, args{"url": address})
	if verdict.Decision != decision || !strings.Contains(got, want) {
		r.t.Errorf("%s: got %+v and %.300q, want %v and %q", address, verdict, got, decision, want)
	}
	return verdict
}

func rules(texts ...string) (list []permission.Rule) {
	for _, text := range texts {
		list = append(list, permission.Rule{Text: text})
	}
	return list
}

func TestNothingPrivateIsReachedWithoutApproval(t *testing.T) {
	r := newRig(t, permission.Auto, nil)
	r.Permissions.Allow = rules("web_fetch", "web_fetch(turns.example)")
	r.Point("inside.example", webtest.Public+" 10.0.0.5")
	r.Point("turns.example", webtest.Public, "10.0.0.6")
	for _, address := range []string{"a.example?to=http://10.0.0.7/", "a.example?to=http://[::1]:8080/", "a.example?to=http://inside.example/", "turns.example"} {
		r.fetch(address, permission.Allow, `nothing was sent there. To ask for their approval, call web_fetch with that url and "private": true`)
	}
	r.fetch("a.example?to=file:///etc/hosts", permission.Allow, "redirect can't be followed")
	if dialed := slices.Compact(r.Dialed()); !slices.Equal(dialed, []string{webtest.Public + ":443"}) {
		t.Fatalf("dialled %v", dialed)
	}

	for address, rule := range map[string]string{"inside.example": "web_fetch(private:inside.example:443)", "10.0.0.7:3000": "web_fetch(10.0.0.7:3000)", "http://[::1]": "web_fetch([::1]:80)"} {
		verdict := r.fetch(address, permission.Confirm, "served by")
		if !slices.Equal(verdict.Suggested, []string{rule}) {
			t.Errorf("%s: suggested %v", address, verdict.Suggested)
		}
	}
	r.fetch("10.0.0.7:3000?to=/login", permission.Confirm, "served by 10.0.0.7:3000")
	r.fetch("10.0.0.7:3000?to=http://10.0.0.7:22/", permission.Confirm, "nothing was sent there")
	if verdict, got := r.call(0, args{"url": "turns.example", "private": true}); verdict.Decision != permission.Confirm || !strings.Contains(got, "served by") {
		t.Errorf("got %+v, %q", verdict, got)
	}
}

func TestRulesHoldAfterRedirects(t *testing.T) {
	r := newRig(t, permission.Ask, nil)
	r.Permissions.Allow, r.Permissions.Deny = rules("WebFetch(domain:Go.example)", "web_fetch(*.docs.example)"), rules("web_fetch(bad.example)")
	r.fetch("http://go.example?to=https://www.go.example/", permission.Allow, "served by www.go.example")
	r.fetch("go.example?to=https://a.docs.example/", permission.Allow, "served by a.docs.example")
	r.fetch("go.example?to=https://other.example/", permission.Allow, "redirects to https://other.example/, which needs the user's approval")
	r.fetch("go.example?to=https://cdn.BAD.example./", permission.Allow, "web_fetch(bad.example) forbids")
	r.fetch("bad.example:8443", permission.Deny, "forbids")
	for _, host := range []string{"docs.example", "notgo.example", "go.example.other.example"} {
		if verdict := r.fetch(host, permission.Confirm, "served by"); !slices.Equal(verdict.Suggested, []string{"web_fetch(" + host + ")"}) {
			t.Errorf("suggested %v", verdict.Suggested)
		}
	}
	r.Permissions.Ask = rules("web_fetch(asks.example)")
	r.fetch("http://asks.example?to=https://asks.example/", permission.Confirm, "served by")
	r.Permissions.Deny = rules("web_fetch(go.example:443)")
	r.fetch("http://go.example?to=https://go.example/", permission.Allow, "web_fetch(go.example:443) forbids")
	r.Permissions.Allow = rules("web_fetch(*.corp.internal)", "web_fetch(*.example)")
	r.Point("inside.example", "10.0.0.5")
	r.fetch("wiki.corp.internal", permission.Allow, "served by")
	r.fetch("inside.example", permission.Confirm, "served by")
	if err := permission.CheckRule("web_fetch(https://go.example/doc)", false); err == nil || !strings.Contains(err.Error(), "no scheme or path") {
		t.Errorf("got %v", err)
	}
}

func TestAProxyCarriesOnlyPublicRequests(t *testing.T) {
	r := newRig(t, permission.Auto, nil)
	r.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse("http://proxy.example:3128") }
	r.Point("unknown.example", "")
	r.fetch("http://unknown.example?to=http://10.0.0.7/", permission.Allow, "nothing was sent there")
	r.fetch("10.0.0.7", permission.Confirm, "served by")
	if got := r.Dialed(); !slices.Equal(got, []string{"proxy.example:3128", "10.0.0.7:80"}) {
		t.Errorf("dialled %v", got)
	}
}

func TestThePartsOfAPageAddUpToIt(t *testing.T) {
	whole := strings.Repeat("一行 line\n", 400) + strings.Repeat("語", 3000)
	r := newRig(t, permission.Auto, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, whole) })
	next := regexp.MustCompile(`\n\[… This is \d+ to \d+ of \d+\. Go on with "offset": (\d+)\. …\]$`)
	var got strings.Builder
	for offset, more := 0, true; more; {
		r.Allowed.ResultBytes = 2000 + offset%7*100
		_, part := r.call(0, args{"url": "a.example", "offset": offset})
		if len(part) > r.Allowed.ResultBytes {
			t.Fatalf("a part has %d bytes", len(part))
		}
		found := next.FindStringSubmatch(part)
		if more = found != nil; more {
			offset, _ = strconv.Atoi(found[1])
		}
		got.WriteString(strings.TrimPrefix(next.ReplaceAllString(part, ""), "https://a.example\n\n"))
	}
	if got.String() != whole || len(r.Dialed()) != 1 {
		t.Errorf("got %d of %d bytes in %d requests", got.Len(), len(whole), len(r.Dialed()))
	}
}

func TestAKeptPageIsHeldToTheRulesOfEachCall(t *testing.T) {
	r := newRig(t, permission.Auto, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("line\n", 1000)) })
	r.Allowed.ResultBytes = 2000
	expect := func(arguments args, want string) {
		t.Helper()
		if _, got := r.call(0, arguments); !strings.Contains(got, want) {
			t.Errorf("%v gave %q, want %q", arguments, got, want)
		}
	}
	r.Point("inside.example", "10.0.0.5")
	r.Permissions.Mode = permission.Ask
	expect(args{"url": "inside.example", "private": true, "view": "source"}, `, "view": "source", "private": true. …]`)
	expect(args{"url": "inside.example", "offset": 5, "view": "source"}, "nothing was sent there")

	r.Permissions.Mode = permission.Auto
	expect(args{"url": "a.example?to=https://b.example/", "offset": 5}, "Fetched anew")
	r.Permissions.Deny = rules("web_fetch(b.example)")
	expect(args{"url": "a.example?to=https://b.example/", "offset": 10}, "forbids")
}

func TestAKeyIsHiddenBeforeAPageIsCut(t *testing.T) {
	const key = "the-key-of-a-search-service"
	secret.Learn(key)
	r := newRig(t, permission.Auto, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "key: ", key) })
	if _, got := r.call(0, args{"url": "a.example", "offset": 7}); strings.Contains(got, key[2:]) || !strings.Contains(got, "DACTED") {
		t.Errorf("got %q", got)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	r := newRig(t, permission.Auto, func(w http.ResponseWriter, request *http.Request) {
		switch request.URL.Path {
		case "/loop":
			http.Redirect(w, request, "/loop", http.StatusFound)
		case "/zip":
			fmt.Fprint(w, "PK\x03\x04\x00\x00\x00\x00\x01\x02")
		case "/app":
			fmt.Fprint(w, "<html><div id=app></div><script src=a.js></script>")
		case "/endless":
			w.Header().Set("Content-Encoding", "gzip")
			packed, _ := gzip.NewWriterLevel(w, gzip.NoCompression)
			for piece := []byte("%PDF-" + strings.Repeat("a", 1<<20)); request.Context().Err() == nil; {
				_, _ = packed.Write(piece)
			}
		case "/stall":
			<-request.Context().Done()
		default:
			http.NotFound(w, request)
		}
	})
	r.Point("gone.example", "")
	for address, want := range map[string]string{
		"a.example/loop": "redirects more than 10 times", "a.example/zip": "of application/zip", "a.example/app": "may need JavaScript",
		"http://a.example/endless": "over 10 MB", "a.example/other": "HTTP 404 Not Found", "gone.example": "gone.example was not found",
	} {
		r.fetch(address, permission.Allow, want)
	}
	r.tools, r.Patience = nil, 20*time.Millisecond
	r.fetch("a.example/stall", permission.Allow, "no whole answer within 20ms")
}

func TestEachSearchService(t *testing.T) {
	const query = `a&b="c" 語`
	r := newRig(t, permission.Ask, func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		asked, hit := request.URL.Query().Get("q") == query, `{"title":"A &amp; B","url":"https://a.example/","%s":"one\ntwo"},{"url":"javascript:x"}`
		switch request.Host + request.URL.Path {
		case "localhost:8888/find/search":
			if asked && request.URL.Query().Get("format") == "json" {
				fmt.Fprintf(w, `{"results":[`+hit+`]}`, "content")
			}
		case "api.search.brave.com/res/v1/web/search":
			if asked && request.Header.Get("X-Subscription-Token") == "good" {
				fmt.Fprintf(w, `{"web":{"results":[`+hit+`]}}`, "description")
			} else {
				http.Error(w, `{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID"}}`, http.StatusUnprocessableEntity)
			}
		case "api.tavily.com/search":
			if string(body) == `{"max_results":8,"query":"a\u0026b=\"c\" 語"}` && request.Header.Get("Authorization") == "Bearer good" {
				fmt.Fprintf(w, `{"results":[`+hit+`]}`, "content")
			} else {
				w.WriteHeader(432)
			}
		default:
			w.WriteHeader(http.StatusForbidden)
		}
	})
	const found = "1. A & B\nhttps://a.example/\none two"
	for service, want := range map[web.Service]string{
		{Name: "searxng", Address: "http://localhost:8888/find/"}: found, {Name: "brave", Key: "good"}: found, {Name: "tavily", Key: "good"}: found,
		{Name: "searxng", Address: "http://localhost:8888"}: "add json to search.formats in its settings.yml",
		{Name: "brave", Key: "bad"}:                         "set web.braveKey again",
		{Name: "tavily", Key: "spent"}:                      "quota is reached (HTTP 432). Try later",
	} {
		r.service = service
		if verdict, got := r.call(1, args{"query": query}); !strings.HasSuffix(got, want) || !slices.Equal(verdict.Suggested, []string{"web_search"}) {
			t.Errorf("%v gave %+v, %q", service, verdict, got)
		}
	}
}
