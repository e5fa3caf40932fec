package serve

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"transom/app/service"
)

type Shout struct{}

func (*Shout) Upper(text string, times int) (string, error) {
	if times < 0 {
		return "", errors.New("Too few.")
	}
	return strings.Repeat(strings.ToUpper(text), times), nil
}

func start(t *testing.T) *Server {
	server, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(fstest.MapFS{"index.html": {Data: []byte("page")}}, []any{&Shout{}}) }()
	t.Cleanup(func() { server.Close() })
	return server
}

func (s *Server) ask(t *testing.T, method, path, body string, headers map[string]string) (int, io.Reader) {
	request, _ := http.NewRequestWithContext(t.Context(), method, "http://"+s.hosts[0]+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+s.token)
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = headers["Host"]
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response.StatusCode, response.Body
}

func TestOnlyItsOwnPageWithTheTokenGetsIn(t *testing.T) {
	server := start(t)
	if !strings.HasPrefix(server.Link(), "http://127.0.0.1:") {
		t.Fatalf("it listens at %s", server.Link())
	}
	for _, test := range []struct {
		header, value string
		want          int
	}{
		{"Origin", "http://" + server.hosts[0], 200},
		{"Host", server.hosts[1], 200},
		{"Authorization", "", 401},
		{"Authorization", "Bearer ", 401},
		{"Authorization", "Bearer wrong", 401},
		{"Origin", "http://site.example", 403},
		{"Origin", "http://127.0.0.1:1", 403},
		{"Origin", "null", 403},
		{"Host", "site.example", 403},
	} {
		for method, path := range map[string]string{"POST": "/api/Shout/Upper", "GET": "/api/pushes"} {
			if status, _ := server.ask(t, method, path, `["a", 1]`, map[string]string{test.header: test.value}); status != test.want {
				t.Errorf("%s with %s: %q gave %d, want %d", path, test.header, test.value, status, test.want)
			}
		}
	}
}

func TestCallsCarryResultsAndErrors(t *testing.T) {
	server := start(t)
	for _, test := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"Shout/Upper", `["a", 2]`, 200, `"AA"`},
		{"Shout/Upper", `["a", -1]`, 422, "Too few."},
		{"Shout/Upper", `["a"]`, 400, "array of 2 arguments"},
		{"Shout/Upper", `[1, 1]`, 400, "array of 2 arguments"},
		{"Shout/lower", `[]`, 404, "no call"},
		{"Other/Upper", `[]`, 404, "no call"},
	} {
		status, body := server.ask(t, "POST", "/api/"+test.path, test.body, nil)
		if text, _ := io.ReadAll(body); status != test.status || !strings.Contains(string(text), test.want) {
			t.Errorf("%s %s gave %d %s", test.path, test.body, status, text)
		}
	}
}

func TestPushesBeginWithAResync(t *testing.T) {
	server := start(t)
	_, body := server.ask(t, "GET", "/api/pushes", "", nil)
	server.Push(service.Push{Kind: service.PushFiles, Paths: []string{"a\nb"}})
	lines := bufio.NewScanner(body)
	for _, want := range []string{`{"kind":"resync"}`, `{"kind":"files","paths":["a\nb"]}`} {
		if lines.Scan(); lines.Text() != want {
			t.Fatalf("got %s, want %s", lines.Text(), want)
		}
	}
}

func TestAPageThatFallsBehindIsDropped(t *testing.T) {
	var pushes Pushes
	page, leave := pushes.subscribe()
	defer leave()
	for range 2 * pageBacklog {
		pushes.Push(service.Push{Kind: service.PushDelta})
	}
	received := 0
	for range page {
		received++
	}
	if received != pageBacklog {
		t.Fatalf("it got %d pushes", received)
	}
}
