package scripted

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func postTo(t *testing.T, address, body string) string {
	t.Helper()
	response, err := http.Post(address, "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return string(answer)
}

func TestResponsesRefusesWhatOpenAIWould(t *testing.T) {
	server, err := Start(Say("Hi"))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	const user = `{"role":"user","content":"Hi"}`
	valid := `{"model":"m","stream":true,"store":false,"tools":[{"type":"function","name":"f","strict":false}],"input":[` + user +
		`,{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"` + encrypt("Hm", "m") + `"}` +
		`,{"type":"message","id":"msg_1_r","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"So"}]}` +
		`,{"type":"function_call","call_id":"a","name":"f","arguments":"{}"},{"type":"function_call_output","call_id":"a","output":"x"}]}`
	for _, test := range []struct{ from, to, want string }{
		{`"store":false`, `"store":true`, "set store to false"},
		{`"store":false`, `"max_tokens":9`, "Unknown parameter: 'max_tokens'"},
		{`,"strict":false`, "", "strict"},
		{`"summary":[],`, "", "input.summary"},
		{"encrypted_content", "other", "'rs_1' not found"},
		{`"model":"m"`, `"model":"another"`, "could not be verified"},
		{`"id":"msg_1_r",`, "", "required following item"},
		{`"id":"rs_1",`, "", "required 'reasoning' item"},
		{`"phase":"commentary",`, "", "with its phase"},
		{"output_text", "input_text", "no content for the role"},
		{`"a","output"`, `"b","output"`, "answers no open call"},
		{"", "", "response.completed"},
	} {
		if got := postTo(t, server.URL+"/responses", strings.Replace(valid, test.from, test.to, 1)); !strings.Contains(got, test.want) {
			t.Errorf("want %s in %s", test.want, got)
		}
	}

	server.EnableControl()
	postTo(t, server.URL+"/control/refuse", `{"tools":true}`)
	if got := postTo(t, server.URL+"/responses", valid); !strings.Contains(got, "does not support tools") {
		t.Errorf("got %s", got)
	}
}
