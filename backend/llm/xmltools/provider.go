// Package xmltools gives tools to a model that has no native ones: they are described, called and answered in text.
package xmltools

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
)

type provider struct {
	llm.Provider
	transcript bool
	// placeholder stands for the transcript while the wrapped provider encodes it.
	placeholder string

	specs  []event.ToolSpec
	tools  toolbox
	system struct{ source, sent string }
	turns  []turn
}

// Wrap sends inner no tools, calls or results, but only text. With transcript, all history is one user message.
func Wrap(inner llm.Provider, transcript bool) llm.Provider {
	return &provider{Provider: inner, tools: newToolbox(nil), transcript: transcript, placeholder: rand.Text()}
}

func (p *provider) Encode(request llm.Request) (llm.Body, error) {
	if !slices.EqualFunc(p.specs, request.Tools, sameSpec) {
		p.specs, p.tools, p.turns, p.system.sent = slices.Clone(request.Tools), newToolbox(request.Tools), nil, ""
	}
	if p.system.sent == "" || p.system.source != request.System {
		p.system.source, p.system.sent = request.System, systemPrompt(request.System, p.specs, p.transcript)
	}
	p.follow(request.Messages)
	if p.transcript && len(p.turns) > 0 {
		return p.encodeTranscript()
	}
	messages := make([]llm.Message, len(p.turns))
	for i := range p.turns {
		messages[i] = p.turns[i].Message
	}
	return p.Provider.Encode(llm.Request{System: p.system.sent, Messages: messages})
}

// Stream reads calls to the tools of the request that was encoded last.
func (p *provider) Stream(ctx context.Context, body llm.Body, onDelta func(event.DeltaKind, string)) (llm.Reply, error) {
	if len(p.specs) == 0 {
		return p.Provider.Stream(ctx, body, onDelta)
	}
	if onDelta == nil {
		onDelta = func(event.DeltaKind, string) {}
	}
	parser := newParser(p.tools, onDelta)
	reply, err := p.Provider.Stream(ctx, body, func(kind event.DeltaKind, text string) {
		if kind == event.DeltaText {
			parser.feed(text)
		} else {
			onDelta(kind, text)
		}
	})
	read := parser.finish(err == nil && reply.Finish == event.FinishStop)
	reply.Text, reply.Reasoning = read.text, reply.Reasoning+read.reasoning
	if err != nil {
		return reply, err
	}
	// A server may take calls out of the text by itself, and then the model's own words are lost.
	if len(reply.Calls) == 0 && len(read.calls) > 0 && !p.tools.rendersAs(read) {
		reply.Replay = json.RawMessage(encodeJSON(replay{Written: read.written, Inner: reply.Replay}))
	}
	if read.madeUp && reply.Finish == event.FinishLength {
		reply.Finish = event.FinishStop // only what is thrown away was cut
	}
	reply.Calls = append(read.calls, reply.Calls...)
	return reply, nil
}

// replay keeps a reply as the model wrote it, which is what the server has in its cache.
type replay struct {
	Written string          `json:"xml_written"`
	Inner   json.RawMessage `json:"inner,omitempty"`
}

func sameSpec(a, b event.ToolSpec) bool {
	return a.Name == b.Name && a.Description == b.Description && slices.Equal(a.Parameters, b.Parameters)
}

// encodeJSON leaves HTML unescaped, so that what is stored reads as the model wrote it.
func encodeJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only strings and valid JSON come here
	return strings.TrimSuffix(out.String(), "\n")
}
