package conformance

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestRefusals(t *testing.T) {
	forEachAPI(t, func(t *testing.T, s subject) {
		geminiQuota := func(id string) string {
			return `[{"error":{"code":429,"message":"You exceeded your current quota","details":[{"violations":[{"quotaId":"` + id + `"}]},{"retryDelay":"7s"}]}}]`
		}
		for _, test := range []struct {
			status    int
			body      string
			code      event.ProblemCode
			retryable bool
			want      string
		}{
			{401, says("Incorrect key " + testKey), event.ProblemAuth, false, "(HTTP 401): Incorrect key [key]. Check that llm.apiKey"},
			{400, `[{"error":{"code":400,"message":"API key not valid."}}]`, event.ProblemAuth, false, ": API key not valid. Check"},
			{403, says("Input was flagged"), event.ProblemRequest, false, "flagged"},
			{402, says("Requires more credits, or fewer max_tokens"), event.ProblemQuota, false, "llm.maxTokens"},
			{429, `{"error":{"message":"Spent","type":"insufficient_quota"}}`, event.ProblemQuota, false, "Spent"},
			{429, `{"error":{"message":"Spent","details":{"error_code":"enforced_spend_limit_reached"}}}`, event.ProblemQuota, false, "Spent"},
			{429, `{"error":{"message":"Spent","type":"budget_exceeded"}}`, event.ProblemQuota, false, "Spent"},
			{429, geminiQuota("RequestsPerDayPerProject"), event.ProblemQuota, false, "current quota"},
			{429, geminiQuota("RequestsPerMinutePerProject"), event.ProblemRateLimit, true, "current quota"},
			{429, says("Prompt is too long for your tokens per minute"), event.ProblemRateLimit, true, "per minute"},
			{400, says("Your input Exceeds The Context Window"), event.ProblemOverflow, false, "larger window"},
			{400, says("The input token count (9) exceeds the maximum"), event.ProblemOverflow, false, "(9)"},
			{500, says("the request exceeds the available context size"), event.ProblemOverflow, false, "context size"},
			{400, `{"error":"Tokens to keep is greater than the context length"}`, event.ProblemOverflow, false, ": Tokens to keep"},
			{413, "", event.ProblemOverflow, false, "Too Large"},
			{400, `{"error":{"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"Block is bound to a different conversation\"}}"}}}`,
				event.ProblemReasoning, false, "Provider returned error: Block is bound"},
			{404, says("model 'x' not found"), event.ProblemRequest, false, "llm.model"},
			{404, "404 page not found", event.ProblemUnreachable, false, "llm.baseUrl"},
			{400, says("max_tokens is too large"), event.ProblemRequest, false, "llm.maxTokens"},
			{400, says("Unsupported value: temperature"), event.ProblemRequest, false, "llm.temperature"},
			{422, `{"detail":[{"msg":"Extra inputs","input":"my rate limit code"}]}`, event.ProblemRequest, false, ": Extra inputs."},
			{403, "<html><title>Blocked &amp; logged</title><script>x()</script>", event.ProblemUnreachable, false, ": Blocked & logged. Check"},
			{502, "<html><body>nginx</body></html>", event.ProblemServer, true, ": Bad Gateway. Try"},
			{529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, event.ProblemServer, true, "Overloaded"},
			{400, says("Your credit balance is too low"), event.ProblemQuota, false, "balance"},
			{400, `{"error":{"message":"It could not be verified.","code":"invalid_encrypted_content"}}`, event.ProblemReasoning, false, "earlier reasoning"},
			{404, says("Item with id 'rs_1' not found."), event.ProblemReasoning, false, "rs_1"},
			{400, says("Function tools are not supported for this model. Please use /v1/responses instead."), event.ProblemRequest, false, "Set llm.api to responses"},
			{408, "", event.ProblemServer, true, "Timeout"},
			{500, "\x1b[31m\n" + strings.Repeat("长", 1<<20), event.ProblemServer, true, ": [31m " + strings.Repeat("长", 295) + "… Try"},
		} {
			t.Run(test.want[:min(20, len(test.want))], func(t *testing.T) {
				server, provider := s.script(t, scripted.Reply{Status: test.status, Body: test.body})
				_, err := ask(t, provider, hello())
				wait := wantProblem(t, err, test.code, test.retryable, test.want).RetryAfter
				if asked := test.retryable && strings.Contains(test.body, "7s"); asked != (wait == 7*time.Second) {
					t.Errorf("waits %s", wait)
				}
				if sent := len(server.Requests()); sent != 1 {
					t.Errorf("sent %d requests", sent)
				}
			})
		}
	})
}

func TestRetryAfterHeader(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		limited := func(seconds string) scripted.Reply {
			return scripted.Reply{Status: 429, Header: map[string]string{"Retry-After": seconds}}
		}
		_, provider := s.script(t, limited("12"), limited("10800"))
		_, err := ask(t, provider, hello())
		if wait := wantProblem(t, err, event.ProblemRateLimit, true).RetryAfter; wait != 12*time.Second {
			t.Errorf("waits %s", wait)
		}
		_, err = ask(t, provider, hello())
		wantProblem(t, err, event.ProblemRateLimit, false, "come back in about 3 hours")
	})
}

func TestFailedConnections(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for want, cause := range map[string]error{
			"Start the model server": syscall.ECONNREFUSED,
			"was not found":          &net.DNSError{Err: "no such host", IsNotFound: true},
		} {
			transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
				return nil, &net.OpError{Op: "dial", Err: cause}
			}}
			_, err := ask(t, s.connect(llm.Config{BaseURL: "localhost:9/v1?token=secret", Transport: transport}), hello())
			wantProblem(t, err, event.ProblemUnreachable, true, want, "!secret")
		}

		untrusted := httptest.NewUnstartedServer(nil)
		untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
		untrusted.StartTLS()
		defer untrusted.Close()
		plainText := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "It works") })
		for address, want := range map[string]string{
			untrusted.URL: "is not trusted",
			plainText:     "not a model API",
			strings.Replace(plainText, "http", "https", 1): "Try http://",
		} {
			_, err := ask(t, s.connect(llm.Config{BaseURL: address}), hello())
			wantProblem(t, err, event.ProblemUnreachable, false, want)
		}

		dropped := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		_, err := ask(t, s.connect(llm.Config{BaseURL: dropped}), hello())
		wantProblem(t, err, event.ProblemStream, true, "broke")
	})
}
