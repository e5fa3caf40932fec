package conformance

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

var thoughtful = scripted.Reply{
	Text: "Reading both files, 两个文件.", Reasoning: "Both files <matter> here, so read them.", Calls: []scripted.Call{read("a long name.txt"), read("b")},
}

func TestConversationWithReasoningAndParallelCalls(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server, provider := s.script(t, thoughtful, scripted.Say("Done."))
		server.RequireKey(testKey)
		body := must(provider.Encode(hello()))
		streamed := map[event.DeltaKind]string{}
		reply := must(provider.Stream(t.Context(), body, func(kind event.DeltaKind, text string) { streamed[kind] += text }))

		if strings.TrimSpace(streamed["text"]) != thoughtful.Text || streamed["reasoning"] != thoughtful.Reasoning || streamed["call"] != "readread" {
			t.Errorf("streamed %q", streamed)
		}
		if wantCalls(t, reply, thoughtful.Calls); reply.Text != thoughtful.Text || reply.Reasoning != thoughtful.Reasoning {
			t.Errorf("got %+v", reply)
		}
		first := server.Requests()[0]
		if !bytes.Equal(first.Raw, bytes.Join(body, nil)) || first.API != s.api || s.xml == (len(first.Tools) == 1) {
			t.Errorf("sent to %s: %s", first.API, first.Raw)
		}

		// A new process has only the log.
		provider = s.connect(llm.Config{BaseURL: server.URL, APIKey: testKey})
		if reply = must(ask(t, provider, answered(hello(), reply))); reply.Text != "Done." {
			t.Errorf("got %+v", reply)
		}
		if turn := server.Requests()[1].Messages[2]; turn.Reasoning != thoughtful.Reasoning || !strings.HasPrefix(turn.Text, thoughtful.Text) {
			t.Errorf("the turn went back as %+v", turn)
		}
	})
}

func TestReasoningGoesOnlyToTheModelThatWroteIt(t *testing.T) {
	forEach(t, func(t *testing.T, writer subject) {
		_, provider := writer.script(t, thoughtful)
		reply := must(ask(t, provider, hello()))
		for _, reader := range subjects() {
			config := llm.Config{BaseURL: reader.start(t, scripted.Say("Done.")).URL}
			if reader.api == writer.api {
				config.Model = "another"
			}
			provider := reader.connect(config)
			wantText(t, bodyOf(provider, answered(hello(), reply)), "!matter", "!signature", `!"encrypted_content"`, "a long name.txt")
			if _, err := ask(t, provider, answered(hello(), reply)); err != nil {
				t.Errorf("%s: %v", reader, err)
			}
		}
	})
}

func TestUnreadableReplayIsIgnored(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		_, provider := s.script(t)
		want := bodyOf(provider, answered(hello(), llm.Reply{Text: "Hi"}))
		for _, replay := range []string{`[1]`, `"text"`, `null`, `{"model":7,"reasoning":{}}`} {
			if got := bodyOf(provider, answered(hello(), llm.Reply{Text: "Hi", Replay: json.RawMessage(replay)})); got != want {
				t.Errorf("%s gave %s", replay, got)
			}
		}
	})
}

func TestEachStepReadsThePreviousOneFromTheCache(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server, provider := s.script(t, thoughtful, scripted.Say("And?"), scripted.Do(read("c")), thoughtful, scripted.Say("Done."))
		server.SetPrices(event.Prices{Input: 4, Output: 20, CacheRead: 0.4, CacheWrite: 5})
		request, previous, bodies := hello(), 0, []llm.Body{}
		for step := range 5 {
			bodies = append(bodies, must(provider.Encode(request)))
			reply := must(provider.Stream(t.Context(), bodies[step], nil))
			billed, got := server.Requests()[step].PromptTokens, reply.Usage
			if got.InputTokens != billed || got.CachedTokens != previous || got.CacheWriteTokens != billed-previous ||
				got.OutputTokens <= got.ReasoningTokens || (got.ReasoningTokens > 0) != (reply.Reasoning != "") {
				t.Errorf("step %d used %+v of %d tokens, after %d", step, got, billed, previous)
			}
			request, previous = answered(request, reply), billed
		}
		// The cache marks have moved past the first two steps, whose bytes are now the very same.
		for i := range len(bodies[1]) - 1 {
			if &bodies[3][i][0] != &bodies[4][i][0] {
				t.Errorf("segment %d was encoded again: %s", i, bodies[4][i])
			}
		}
	})
}

func TestTransientTextIsSentOnce(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		server, provider := s.script(t, scripted.Do(read("a")), scripted.Say("Done."))
		request := hello()
		request.Messages[0].Transient = "first tail"
		request = answered(hello(), must(ask(t, provider, request)))
		request.Messages[2].Transient = "second tail"
		must(ask(t, provider, request))
		wantText(t, string(server.Requests()[0].Raw), "first tail")
		wantText(t, string(server.Requests()[1].Raw), "!first tail", "second tail")
	})
}

// The scripted model judges an image by its first bytes.
var pictures = map[string][]byte{"png": []byte("\x89PNG\r\n\x1a\n picture"), "jpeg": []byte("\xff\xd8\xff picture")}

func loadPicture(blob string) ([]byte, error) {
	if data, found := pictures[blob]; found {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func withImages(text string, blobs ...string) llm.Request {
	request := hello()
	request.Messages[0].Text = text
	for _, blob := range blobs {
		request.Messages[0].Images = append(request.Messages[0].Images, event.Image{Blob: blob, MediaType: "image/" + blob, Name: "shot." + blob})
	}
	return request
}

func TestImagesAreSentAtEveryStepAndLoadedOnce(t *testing.T) {
	want := []string{fmt.Sprintf("%x", sha256.Sum256(pictures["png"])), fmt.Sprintf("%x", sha256.Sum256(pictures["jpeg"]))}
	forEach(t, func(t *testing.T, s subject) {
		for _, text := range []string{"What is this?", ""} {
			server, loads := s.start(t, thoughtful, thoughtful, scripted.Say("Done.")), 0
			provider := s.connect(llm.Config{BaseURL: server.URL, LoadImage: func(blob string) ([]byte, error) {
				loads++
				return loadPicture(blob)
			}})
			request := withImages(text, "png", "jpeg")
			for step := range 3 {
				request = answered(request, must(ask(t, provider, request)))
				if sent := server.Requests()[step].Messages[1]; !slices.Equal(sent.Images, want) || sent.Text != text || loads != 2 {
					t.Errorf("step %d sent %+v after %d loads", step, sent, loads)
				}
			}
		}
		_, err := s.connect(llm.Config{BaseURL: s.start(t).URL, LoadImage: loadPicture}).Encode(withImages("Look", "gif"))
		if failure, ok := errors.AsType[*llm.Error](err); !ok || failure.Code != event.ProblemImage || !strings.Contains(failure.Cause, "shot.gif") {
			t.Errorf("a lost image gave %v", err)
		}
	})
}
