package agent

import (
	"context"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/secret"
)

// streamScrubbed is one attempt at a reply, whose live pieces show no key even if it is split among them.
func streamScrubbed(ctx context.Context, model Model, body llm.Body, show func(event.DeltaKind, string)) (llm.Reply, error) {
	var stream secret.Stream
	var current event.DeltaKind
	pass := func(text string) {
		if text != "" {
			show(current, text)
		}
	}
	defer func() { pass(stream.Flush()) }()
	return model.Provider.Stream(ctx, body, func(kind event.DeltaKind, text string) {
		if kind != current {
			pass(stream.Flush())
			current = kind
		}
		if kind == event.DeltaCall {
			show(kind, secret.Scrub(text)) // a whole name
		} else {
			pass(stream.Next(text))
		}
	})
}
