package scripted

import (
	"fmt"
	"hash/maphash"
	"strings"
	"testing"

	"transom/backend/event"
)

func asks(text string) string { return `{"role":"user","content":"` + text + `"}` }

func TestPrefixCache(t *testing.T) {
	server := start(t)
	server.Respond(func(Request) Reply { return Say("Done") })
	send := func(messages ...string) Request {
		text(begin(t, server, messages...))
		requests := server.Requests()
		return requests[len(requests)-1]
	}
	long := strings.Repeat("a", 400)
	first := send(`{"role":"user","content":[{"text":"` + long + `","cache_control":{}}]}`)
	if first.PromptTokens != 104 || first.CachedTokens != 0 {
		t.Errorf("got %d and %d", first.PromptTokens, first.CachedTokens)
	}
	want := func(what string, request Request, cached int) {
		if request.CachedTokens != cached {
			t.Errorf("%s: %d tokens are cached, want %d", what, request.CachedTokens, cached)
		}
	}
	want("a message that grew", send(asks(long+"b")), 0)
	second := send(asks(long), assistant, user)
	want("an earlier request, without its mark", second, first.PromptTokens)
	want("the longest prefix", send(asks(long), assistant, user, assistant, user), second.PromptTokens)

	server.ForgetCache()
	server.Add(Reply{Status: 500})
	if failed := send(asks(long)); failed.PromptTokens != 0 {
		t.Errorf("a failed request has %d tokens", failed.PromptTokens)
	}
	want("after forgetting and a failure", send(asks(long)), 0)
	for range cachedRequests {
		send(user)
	}
	want("an old request", send(asks(long)), 0)
}

func TestUsageAndWindowCountAlike(t *testing.T) {
	server := start(t, Say("語語"), Say("語語"))
	server.SetWindow(1000)
	server.SetPrices(event.Prices{Input: 2000, CacheRead: 200, Output: 4000})
	for _, test := range []struct {
		characters int
		want       string
	}{{997, "requested 1001 tokens"}, {996, `"cost":2.008,"prompt_tokens":1000`}, {996, `"cost":0.208,`}} {
		if got := text(begin(t, server, asks(strings.Repeat("語", test.characters)))); !strings.Contains(got, test.want) {
			t.Errorf("want %s in %s", test.want, got)
		}
	}
}

func BenchmarkAdmitLongRequest(b *testing.B) {
	messages := []string{user}
	for i := range 400 {
		id := fmt.Sprint("c", i)
		messages = append(messages, calling(id, "{}", ""), strings.Replace(result(id), "ok", strings.Repeat(`a line of code\n`, 120), 1))
	}
	raw := []byte(`{"model":"m","stream":true,"messages":[` + strings.Join(messages, ",") + `]}`)
	server := &Server{reader: messageReader{seed: maphash.MakeSeed(), known: map[messageKey][]Message{}}}
	b.SetBytes(int64(len(raw)))
	for b.Loop() {
		server.requests = nil
		server.admit(chatAPI{}, Request{Raw: raw})
	}
}
