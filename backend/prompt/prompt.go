// Package prompt alone decides what the model sees. It is pure: the same
// events always give the same prompt.
package prompt

import (
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
)

const paragraphBreak = "\n\n"

// Prompt is the next request of a session.
type Prompt struct {
	epoch   event.EpochStarted
	epochID int64
	turns   []turn
}

// Build returns the request that follows events.
func Build(events []event.Event) Prompt {
	var builder Builder
	for _, e := range events {
		builder.Apply(e)
	}
	return builder.Build()
}

// Builder is Build taken one event at a time, so that a step doesn't pay for the whole past again.
type Builder struct {
	epoch   event.EpochStarted
	epochID int64
	history history
	tail    tail
	steps   int
}

// Apply takes the session's next event.
func (b *Builder) Apply(e event.Event) {
	switch data := e.Data.(type) {
	case event.EpochStarted:
		b.epoch, b.epochID = data, e.ID
		b.history.forgetEpoch()
		b.tail.resend()
	case event.UserMessage:
		b.history.addUser(e.ID, data.Text)
	case event.AssistantMessage:
		b.history.addAssistant(e.ID, data)
		b.tail.dropHint()
	case event.ToolResult:
		b.history.setResult(e.ID, data)
	case event.TailObserved:
		for _, section := range data.Sections {
			b.tail.set(e.ID, section)
		}
	case event.Nudged:
		b.tail.set(e.ID, event.Section{Name: hintSection, Text: data.Text})
	case event.RequestSent:
		b.finish(&b.history)
		b.history.sent = len(b.history.turns)
		b.tail.markSent()
		b.steps = data.Step
	}
}

// Build returns the request that follows the events so far.
func (b *Builder) Build() Prompt {
	next := history{turns: slices.Clone(b.history.turns)}
	b.finish(&next)
	if b.epoch.TailForm == event.TailReplace {
		next.last().showTail(b.tail.whole())
	}
	return Prompt{epoch: b.epoch, epochID: b.epochID, turns: next.turns}
}

// finish adds what a request leaves in the history for good.
func (b *Builder) finish(h *history) {
	h.yieldToModel()
	if b.epoch.TailForm == event.TailAppend {
		h.last().keepTail(b.tail.changes(b.steps + 1))
	}
}

// TailForm is the form that the prompt's epoch uses.
func (p Prompt) TailForm() event.TailForm { return p.epoch.TailForm }

// Request returns the prompt for a provider.
func (p Prompt) Request() llm.Request {
	modules := make([]string, len(p.epoch.Modules))
	for i, module := range p.epoch.Modules {
		modules[i] = module.Text
	}
	messages := make([]llm.Message, len(p.turns))
	for i, turn := range p.turns {
		messages[i] = turn.Message
	}
	return llm.Request{System: strings.Join(modules, paragraphBreak), Tools: p.epoch.Tools, Messages: messages}
}
