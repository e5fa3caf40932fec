package scripted

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

const (
	user      = `{"role":"user","content":"Hi"}`
	assistant = `{"role":"assistant","content":"Hello"}`
	marked    = `{"type":"text","text":"a","cache_control":{"type":"ephemeral"}}`
)

func calling(id, arguments, more string) string {
	return `{"role":"assistant",` + more + `"tool_calls":[{"id":"` + id + `","function":{"name":"f","arguments":"` + arguments + `"}}]}`
}

func result(id string) string { return `{"role":"tool","tool_call_id":"` + id + `","content":"ok"}` }

func start(t *testing.T, replies ...Reply) *Server {
	server, err := Start(replies...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func open(t *testing.T, method, url, body string) io.Reader {
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

func begin(t *testing.T, server *Server, messages ...string) io.Reader {
	return open(t, "POST", server.URL+"/chat/completions", `{"model":"m","stream":true,"messages":[`+strings.Join(messages, ",")+`]}`)
}

func text(body io.Reader) string {
	data, _ := io.ReadAll(body)
	return string(data)
}

func TestRefusals(t *testing.T) {
	server := start(t, Say("Kept"))
	server.SetWindow(200)
	call := calling("a", "{}", "")
	for want, messages := range map[string][]string{
		"have no result":           {user, call},
		"answers no open call":     {user, call, result("a"), result("a")},
		"duplicate":                {user, call, result("a"), call, result("a")},
		"illegal":                  {user, calling("a.b", "{}", ""), result("a.b")},
		"not a JSON object":        {user, calling("a", "null", ""), result("a")},
		"not valid UTF-8":          {"{\"role\":\"user\",\"content\":\"\xff\"}"},
		"must not be empty":        {`{"role":"user","content":" "}`},
		"user after role tool":     {user, call, result("a"), user},
		"user after role user":     {user, user},
		"must come first":          {user, `{"role":"system","content":"a"}`},
		"must end with":            {user, assistant},
		"at most 4":                {`{"role":"user","content":[` + strings.Repeat(marked+",", 4) + marked + `]}`},
		"maximum context length":   {`{"role":"user","content":"` + strings.Repeat("a", 800) + `"}`},
		"is not a valid request: ": {"{"},
	} {
		got := text(begin(t, server, messages...))
		if requests := server.Requests(); !strings.Contains(got, want) || !strings.Contains(requests[len(requests)-1].Refusal, want) {
			t.Errorf("want %q in %s", want, got)
		}
	}
	for _, want := range []string{"Kept", "no reply left"} {
		if got := text(begin(t, server, user, call, result("a"), assistant, user)); !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
	}
}

func TestReasoningIsSigned(t *testing.T) {
	server := start(t, Reply{Reasoning: "Why", Calls: []Call{{ID: "a", Name: "f", Arguments: "{}"}}})
	server.Respond(func(Request) Reply { return Say("Accepted") })
	signature := regexp.MustCompile(`"signature":"[^"]+"`).FindString(text(begin(t, server, user)))
	signed := func(reasoning string) string {
		return calling("a", "{}", `"reasoning_details":[{"text":"`+reasoning+`",`+signature+`}],`)
	}
	const edited = `{"role":"user","content":"Edited"}`
	for _, test := range [][3]string{
		{user, signed("Why"), "Accepted"},
		{user, signed("Other"), "unchanged"},
		{user, calling("a", "{}", ""), "must be sent back"},
		{edited, signed("Why"), unboundReasoning},
		{edited, calling("a", "{}", ""), "Accepted"},
	} {
		if got := text(begin(t, server, test[0], test[1], result("a"))); !strings.Contains(got, test[2]) {
			t.Errorf("want %q in %s", test[2], got)
		}
	}
}

func TestControlFromAnotherProcess(t *testing.T) {
	server := start(t)
	server.EnableControl()
	control := strings.TrimSuffix(server.URL, "/v1") + "/control/"
	if got := text(open(t, "POST", control+"replies", `[{"txet":"a"}]`)); !strings.Contains(got, "txet") {
		t.Errorf("a misspelt field gave %q", got)
	}
	open(t, "POST", control+"replies", `[{"text":"Held","hold":true,"calls":[{"name":"f","noId":true}]}]`)
	held := begin(t, server, user)
	open(t, "POST", control+"release", "")
	if got := text(held); !strings.Contains(got, `"id":""`) || !strings.HasSuffix(got, "[DONE]\n\n") {
		t.Errorf("got %s", got)
	}
	var requests []struct {
		Raw      string
		Messages []Message
	}
	err := json.NewDecoder(open(t, "GET", control+"requests", "")).Decode(&requests)
	if err != nil || len(requests) != 1 || requests[0].Messages[0].Text != "Hi" || !strings.Contains(requests[0].Raw, user) {
		t.Errorf("got %+v, %v", requests, err)
	}
}
