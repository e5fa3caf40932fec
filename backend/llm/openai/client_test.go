package openai

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestConversationWithReasoningAndParallelCalls(t *testing.T) {
	first := scripted.Reply{Text: "Reading both files, 两个文件.", Reasoning: "Both files <matter> here, so read them.", Calls: []scripted.Call{
		{ID: "a", Name: "read", Arguments: `{"path":"a long name.txt"}`}, {ID: "b", Name: "list", Arguments: `{}`},
	}}
	server, provider := script(t, first, scripted.Say("Done."))
	server.RequireKey(testKey)
	request := hello()
	body := must(provider.Encode(request))
	streamed := map[event.DeltaKind]string{}
	reply := must(provider.Stream(t.Context(), body, func(kind event.DeltaKind, text string) { streamed[kind] += text }))

	if want := (map[event.DeltaKind]string{"text": first.Text, "reasoning": first.Reasoning, "call": "readlist"}); !reflect.DeepEqual(streamed, want) {
		t.Errorf("streamed %q", streamed)
	}
	wantCalls := []event.ToolCall{{ID: "a", Name: "read", Arguments: `{"path":"a long name.txt"}`}, {ID: "b", Name: "list", Arguments: `{}`}}
	if reply.Text != first.Text || reply.Reasoning != first.Reasoning || reply.Finish != event.FinishStop || !reflect.DeepEqual(reply.Calls, wantCalls) {
		t.Errorf("got %+v", reply)
	}
	if sent := server.Requests()[0].Raw; !bytes.Equal(sent, bytes.Join(body, nil)) {
		t.Errorf("sent other bytes than were encoded: %s", sent)
	}

	request.Messages = append(request.Messages,
		llm.Message{Role: llm.RoleAssistant, Text: reply.Text, Calls: reply.Calls, Replay: reply.Replay},
		llm.Message{Role: llm.RoleTool, CallID: "a", Text: "broken \xff text"}, llm.Message{Role: llm.RoleTool, CallID: "b", Text: "two"})
	if reply = must(ask(t, provider, request)); reply.Text != "Done." || reply.Usage.CachedTokens == 0 || reply.Replay != nil {
		t.Errorf("got %+v", reply)
	}

	request.System = "Another prompt."
	_, err := ask(t, provider, request)
	wantProblem(t, err, event.ProblemReasoning, false, "bound to a different conversation")
}

func TestBrokenStreamsKeepTextButNoCalls(t *testing.T) {
	for fault, code := range map[scripted.Fault]event.ProblemCode{
		scripted.FaultNoFinish: event.ProblemStream, scripted.FaultReset: event.ProblemStream, scripted.FaultErrorChunk: event.ProblemServer,
	} {
		t.Run(string(fault), func(t *testing.T) {
			server, provider := script(t, scripted.Reply{Text: "So far", Calls: []scripted.Call{scripted.Use("read", nil)}, Fault: fault})
			reply, err := ask(t, provider, hello())
			wantProblem(t, err, code, true)
			if reply.Text != "So far" || reply.Calls != nil || len(server.Requests()) != 1 {
				t.Errorf("got %+v after %d requests", reply, len(server.Requests()))
			}
		})
	}
}

func TestOnlyAGrowingReplyIsProgress(t *testing.T) {
	for name, filler := range map[string]string{
		"silence": "", "comments": ": alive\n\n", "empty data": "data:\n\n", "empty deltas": sse(delta(`"role":"assistant","content":""`)),
	} {
		t.Run(name, func(t *testing.T) {
			address := serve(t, func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				for tick := time.Tick(time.Millisecond); r.Context().Err() == nil; <-tick {
					if filler != "" {
						answer(filler)(w, r)
						w.(http.Flusher).Flush()
					}
				}
			})
			_, err := ask(t, must(New(llm.Config{BaseURL: address, Model: "m", StallTimeout: 50 * time.Millisecond})), hello())
			wantProblem(t, err, event.ProblemStream, true, "llm.stallTimeoutMs")
		})
	}
}

// trickle sends a chunk a minute.
type trickle []string

func (chunks trickle) RoundTrip(request *http.Request) (*http.Response, error) {
	body, server := io.Pipe()
	context.AfterFunc(request.Context(), func() { server.CloseWithError(request.Context().Err()) })
	go func() {
		defer server.Close()
		for _, chunk := range chunks {
			time.Sleep(time.Minute)
			_, _ = io.WriteString(server, sse(chunk))
		}
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
}

func TestSlowReplyThatKeepsGrowingIsNotAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := trickle{
			delta(`"reasoning":"Hm"`), delta(`"reasoning_details":[{"data":"E"}]`), delta(`"content":"Hi"`),
			delta(`"tool_calls":[{"function":{"name":"f"}}]`), delta(`"tool_calls":[{"function":{"arguments":"{}"}}]`), finish("stop"),
		}
		provider := must(New(llm.Config{BaseURL: openRouterURL, Model: "m", StallTimeout: 90 * time.Second, Transport: slow}))
		if reply, err := ask(t, provider, hello()); err != nil || len(reply.Calls) != 1 {
			t.Errorf("got %+v, %v", reply, err)
		}
	})
}

func TestCancelEndsTheStreamWithWhatCame(t *testing.T) {
	_, provider := script(t, scripted.Reply{Text: "Half", Hold: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reply, err := provider.Stream(ctx, must(provider.Encode(hello())), func(event.DeltaKind, string) { cancel() })
	if !errors.Is(err, context.Canceled) || reply.Text != "Half" {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestLingeringConnectionIsNotAwaitedButReused(t *testing.T) {
	mayEnd, peers := make(chan struct{}, 2), make(chan string, 2)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		peers <- r.RemoteAddr
		answer(sse(delta(`"content":"Hi"`), finish("stop"), "[DONE]"))(w, r)
		w.(http.Flusher).Flush()
		<-mayEnd
	})
	provider := must(New(llm.Config{BaseURL: address, Model: "m"}))
	for range 2 {
		idle := make(chan struct{})
		ctx, cancel := context.WithCancel(httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{PutIdleConn: func(error) { close(idle) }}))
		must(provider.Stream(ctx, must(provider.Encode(hello())), nil))
		cancel()
		mayEnd <- struct{}{}
		select {
		case <-idle:
		case <-time.After(time.Minute):
			t.Fatal("the connection was not kept")
		}
	}
	if first, second := <-peers, <-peers; first != second {
		t.Errorf("connected from %s, then from %s", first, second)
	}
}

func TestFinishedReplyNeedsNoEndMarker(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		answer(sse(delta(`"content":"Hi"`), finish("stop")))(w, r)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	if reply := must(ask(t, must(New(llm.Config{BaseURL: address, Model: "m"})), hello())); reply.Text != "Hi" {
		t.Errorf("got %+v", reply)
	}
}

func TestEndlessReplyIsCutOff(t *testing.T) {
	for name, chunk := range map[string]string{
		"text":  delta(`"content":"` + strings.Repeat("a", 1<<20) + `"`),
		"calls": delta(`"tool_calls":[{"function":{"name":"read","arguments":"{}"}}]`),
	} {
		t.Run(name, func(t *testing.T) {
			address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
				for err := error(nil); err == nil; {
					_, err = io.WriteString(w, sse(chunk))
				}
			})
			_, err := ask(t, must(New(llm.Config{BaseURL: address, Model: "m"})), hello())
			wantProblem(t, err, event.ProblemOutputLimit, false, "8 MB or 512 tool calls")
		})
	}
}
