package conformance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestBrokenStreamsKeepTextButNoCalls(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for fault, code := range map[scripted.Fault]event.ProblemCode{
			scripted.FaultNoFinish: event.ProblemStream, scripted.FaultReset: event.ProblemStream, scripted.FaultErrorChunk: event.ProblemServer,
		} {
			t.Run(string(fault), func(t *testing.T) {
				server, provider := s.script(t, scripted.Reply{Text: "So far", Calls: []scripted.Call{read("a")}, Fault: fault})
				reply, err := ask(t, provider, hello())
				wantProblem(t, err, code, true)
				if strings.TrimSpace(reply.Text) != "So far" || reply.Calls != nil || len(server.Requests()) != 1 {
					t.Errorf("got %+v after %d requests", reply, len(server.Requests()))
				}
			})
		}
	})
}

func TestOnlyAGrowingReplyIsProgress(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for name, filler := range map[string]string{
			"silence": "", "comments": ": alive\n\n", "empty data": "data:\n\n", "empty events": sse(s.idle),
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
				_, err := ask(t, s.connect(llm.Config{BaseURL: address, StallTimeout: 50 * time.Millisecond}), hello())
				wantProblem(t, err, event.ProblemStream, true, "llm.stallTimeoutMs")
			})
		}
	})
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
	forEach(t, func(t *testing.T, s subject) {
		synctest.Test(t, func(t *testing.T) {
			slow := trickle{fmt.Sprintf(s.thought, "Hm"), s.say("H"), s.say("i"), fmt.Sprintf(s.call, 2), s.finish}
			provider := s.connect(llm.Config{BaseURL: "https://models.example/v1", StallTimeout: 90 * time.Second, Transport: slow})
			if reply, err := ask(t, provider, hello()); err != nil || len(reply.Calls) != 1 {
				t.Errorf("got %+v, %v", reply, err)
			}
		})
	})
}

func TestCancelEndsTheStreamWithWhatCame(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		_, provider := s.script(t, scripted.Reply{Text: "Half", Hold: true})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reply, err := provider.Stream(ctx, must(provider.Encode(hello())), func(event.DeltaKind, string) { cancel() })
		if !errors.Is(err, context.Canceled) || reply.Text != "Half" {
			t.Errorf("got %+v, %v", reply, err)
		}
	})
}

func TestLingeringConnectionIsNotAwaitedButReused(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		mayEnd, peers := make(chan struct{}, 2), make(chan string, 2)
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			peers <- r.RemoteAddr
			answer(s.hi()+sse("[DONE]"))(w, r)
			w.(http.Flusher).Flush()
			<-mayEnd
		})
		provider := s.connect(llm.Config{BaseURL: address})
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
	})
}

func TestFinishedReplyNeedsNoEndMarker(t *testing.T) {
	forEachAPI(t, func(t *testing.T, s subject) {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			answer(s.hi())(w, r)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		})
		if reply := must(ask(t, s.connect(llm.Config{BaseURL: address}), hello())); reply.Text != "Hi" {
			t.Errorf("got %+v", reply)
		}
	})
}

func TestEndlessReplyIsCutOff(t *testing.T) {
	forEachAPI(t, func(t *testing.T, s subject) {
		for name, chunk := range map[string]string{
			"text":  s.say(strings.Repeat("a", 1<<20)),
			"calls": s.call,
		} {
			t.Run(name, func(t *testing.T) {
				address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
					for i, err := 0, error(nil); err == nil; i++ {
						_, err = io.WriteString(w, sse(strings.Replace(chunk, "%d", fmt.Sprint(i), 1)))
					}
				})
				_, err := ask(t, s.connect(llm.Config{BaseURL: address}), hello())
				wantProblem(t, err, event.ProblemOutputLimit, false, "8 MB or 512 tool calls")
			})
		}
	})
}
