package conformance

import (
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestStreamsAsServersSendThem(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for name, body := range map[string]string{
			"comments and empty data": ": wait\n\ndata:\n\nevent: ping\ndata: alive\n\n" + s.hi() + sse("[DONE]"),
			"idle and unknown events": sse(s.idle, s.say("H"), `{"type":"news"}`, "null", s.say("i"), s.finish),
			"BOM and CRLF":            "\uFEFF" + strings.ReplaceAll(s.hi(), "\n", "\r\n"),
			"no space after data":     strings.ReplaceAll(s.hi(), "data: ", "data:"),
			"unterminated last event": strings.TrimSpace(s.hi()),
			"end marker alone":        sse(s.say("Hi"), "[DONE]"),
			"rubbish after the end":   s.hi() + sse(`{"cut`),
			"plain JSON":              "\n  " + s.whole,
		} {
			if reply, err := s.receive(t, body); err != nil || reply.Text != "Hi" || reply.Finish != event.FinishStop || reply.Calls != nil {
				t.Errorf("%s: got %+v, %v", name, reply, err)
			}
		}
		if reply := must(s.receive(t, sse(s.say("a\xffb"), s.finish))); reply.Text != "a\uFFFDb" {
			t.Errorf("broken UTF-8 gave %q", reply.Text)
		}
	})
}

func TestBodiesThatAreNoReply(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for name, test := range map[string]struct {
			body      string
			code      event.ProblemCode
			retryable bool
		}{
			"empty":              {"", event.ProblemStream, true},
			"only a beginning":   {sse(s.begin), event.ProblemStream, true},
			"only an end marker": {sse("[DONE]"), event.ProblemStream, true},
			"cut event":          {"data: " + s.say("Hi")[:20], event.ProblemStream, true},
			"cut JSON":           {s.whole[:20], event.ProblemStream, true},
			"deep nesting":       {sse(strings.Repeat("[", 1<<20)), event.ProblemStream, true},
			"web page":           {"\n<!doctype html><title>Sign in</title>", event.ProblemUnreachable, false},
			"other JSON":         {`{"status":"ok"}`, event.ProblemUnreachable, false},
			"LM Studio's route":  {`{"error":"Unexpected endpoint or method. (POST ` + s.route + `)"}`, event.ProblemUnreachable, false},
			"error event":        {"event: error\ndata: {\"message\":\"Overloaded\"}\n\n", event.ProblemServer, true},
			"late rate limit":    {sse(s.say("Hi"), `{"error":{"code":429,"message":"Slow down"}}`), event.ProblemRateLimit, true},
			"late overflow":      {sse(says("prompt is too long")), event.ProblemOverflow, false},
		} {
			t.Run(name, func(t *testing.T) {
				_, err := s.receive(t, test.body)
				wantProblem(t, err, test.code, test.retryable)
			})
		}
	})
}

func TestFinishReasons(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for reason, want := range map[string]event.Finish{"stop": event.FinishStop, "length": event.FinishLength, "content_filter": event.FinishFiltered} {
			_, provider := s.script(t, scripted.Reply{Text: "So far", Finish: reason})
			if reply := must(ask(t, provider, hello())); reply.Finish != want || reply.Text != "So far" || reply.Usage.OutputTokens == 0 {
				t.Errorf("%s gave %+v", reason, reply)
			}
		}
	})
}

func TestCallsComeWhateverTheFinishReasonAndTheIDs(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		calls := []scripted.Call{read("a"), read("b"), read("c")}
		calls[0].ID, calls[1].ID, calls[2].NoID = "same", "same", true
		_, provider := s.script(t, scripted.Reply{Calls: calls, Finish: "stop"})
		wantCalls(t, must(ask(t, provider, hello())), calls)
	})
}

func wantCalls(t *testing.T, reply llm.Reply, want []scripted.Call) {
	t.Helper()
	if len(reply.Calls) != len(want) || reply.Finish != event.FinishStop {
		t.Fatalf("got %+v", reply)
	}
	for i, call := range reply.Calls {
		if call.Name != want[i].Name || call.Arguments != want[i].Arguments {
			t.Errorf("call %d is %+v", i, call)
		}
	}
}
