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

// Prompt is one request of a session.
type Prompt struct {
	prefix prefix
	turns  []turn
	ledger ledger
}

// Build returns the request that follows events.
func Build(events []event.Event) Prompt { return Fold(events).Build() }

// Fold returns a builder that has taken events.
func Fold(events []event.Event) *Builder {
	builder := &Builder{}
	builder.Apply(events...)
	return builder
}

// Builder is Build taken one event at a time, so that a step doesn't pay for
// the whole past again.
type Builder struct {
	past    past
	prefix  prefix
	history history
	tail    tail
	ledger  ledger
	steps   int
}

// Apply takes the session's next events.
func (b *Builder) Apply(events ...event.Event) {
	// Each epoch renders the history anew, so only the last one among events needs to.
	lastEpoch := 0
	for i, e := range events {
		if _, begins := e.Data.(event.EpochStarted); begins {
			lastEpoch = i
		}
	}
	for i, e := range events {
		added := b.past.record(e, b.steps)
		b.note(e)
		if i >= lastEpoch {
			b.show(e, added)
		}
	}
}

// note keeps what outlasts an epoch.
func (b *Builder) note(e event.Event) {
	switch data := e.Data.(type) {
	case event.EpochStarted:
		if data.Model != b.prefix.epoch.Model {
			b.ledger = ledger{}
		}
		b.prefix = prefix{epoch: data}
		b.tail.clear()
	case event.AssistantMessage:
		b.ledger.report(data.Usage.InputTokens)
		b.tail.dropHint()
	case event.Rewound:
		if data.Conversation {
			b.tail.dropHint()
		}
	case event.Nudged:
		b.tail.addHint(e.ID, data.Text)
	case event.RequestSent:
		b.steps, b.ledger.sent = data.Step, data.Estimate
	}
}

func (b *Builder) show(e event.Event, added []entry) {
	for _, entry := range added {
		b.history.add(entry)
	}
	switch data := e.Data.(type) {
	case event.EpochStarted:
		b.prefix = newPrefix(e.ID, data)
		b.render()
	case event.Rewound:
		if data.Conversation {
			b.render()
		}
	case event.ImageTranscribed:
		b.history.transcribed = b.past.transcribed
		b.history.addTranscription(data)
	case event.TailObserved:
		for _, section := range data.Sections {
			b.tail.set(e.ID, section)
		}
	case event.RequestSent:
		if data.Summary == nil {
			b.finish(&b.history, data.Step)
			b.history.sent = len(b.history.turns)
			b.tail.markSent()
		}
	}
}

// Copy returns a builder to read from while the user edits this one. It shares
// the history, so it must not be used once this one has taken a reply or a result.
func (b *Builder) Copy() *Builder {
	copied := *b
	return &copied
}

// render makes the history anew, as an epoch begins.
func (b *Builder) render() {
	b.history = b.past.render(b.prefix.epoch)
	b.ledger.reported = 0
}

// Build returns the request that follows the events so far.
func (b *Builder) Build() Prompt {
	next := history{turns: slices.Clone(b.history.turns)}
	b.finish(&next, b.steps+1)
	if b.prefix.epoch.TailForm == event.TailReplace {
		next.last().showTail(b.tail.whole())
	}
	return Prompt{prefix: b.prefix, turns: next.turns, ledger: b.ledger}
}

// finish adds what a request leaves in the history for good.
func (b *Builder) finish(h *history, step int) {
	h.yieldToModel()
	if b.prefix.epoch.TailForm == event.TailAppend {
		h.last().keepTail(b.tail.changes(step))
	}
}

// Try returns the request that would follow if a compaction began a new epoch.
func (b *Builder) Try(compaction event.Payload) Prompt {
	trial := *b
	trial.past.edits = append(slices.Clip(b.past.edits), event.Event{Data: compaction})
	trial.tail = b.tail.unsent()
	trial.render()
	return trial.Build()
}

// BuildSummary returns a request for a summary. It begins as the last request did, so the cache serves it.
func (b *Builder) BuildSummary(summary event.SummaryRequest) Prompt {
	end := len(b.history.turns)
	for end > 0 && b.history.turns[end-1].group > summary.Through {
		end--
	}
	span := history{turns: slices.Clone(b.history.turns[:end]), sent: end}
	span.addUser(0, fillerBlock(summary.Instruction))
	return Prompt{prefix: b.prefix, turns: span.turns, ledger: ledger{ratio: b.ledger.ratio}}
}

// TailForm is the form that the prompt's epoch uses.
func (p Prompt) TailForm() event.TailForm { return p.prefix.epoch.TailForm }

// Request returns the prompt for a provider.
func (p Prompt) Request() llm.Request {
	messages := make([]llm.Message, len(p.turns))
	for i := range p.turns {
		messages[i] = p.turns[i].Message
	}
	return llm.Request{System: p.prefix.system, Tools: p.prefix.epoch.Tools, Messages: messages}
}

// prefix is the first zone.
type prefix struct {
	epoch  event.EpochStarted
	system string
	blocks []Block
	tokens int
}

func newPrefix(eventID int64, epoch event.EpochStarted) prefix {
	p := prefix{epoch: epoch}
	var texts []string
	for _, module := range epoch.Modules {
		block := Block{Kind: BlockModule, Name: module.Name, Label: moduleLabel(module), Text: module.Text}
		if module.Name == event.Instructions {
			block.Kind, block.Text = BlockInstructions, tagged(event.Instructions, module.Path, module.Text)
		}
		p.blocks, texts = append(p.blocks, block), append(texts, block.Text)
	}
	for _, spec := range epoch.Tools {
		p.blocks = append(p.blocks, Block{Kind: BlockTool, Name: spec.Name, Label: "tool " + spec.Name, Text: spec.Description + paragraphBreak + string(spec.Parameters)})
	}
	for i := range p.blocks {
		p.blocks[i].EventID = eventID
		p.blocks[i] = p.blocks[i].measured(0)
		p.tokens += p.blocks[i].Tokens
	}
	p.system = strings.Join(texts, paragraphBreak)
	return p
}

func moduleLabel(module event.Module) string {
	label := module.Name
	if module.Name == event.Instructions {
		label = module.Path
	}
	if module.Version != "" {
		label += " v" + module.Version
	}
	return label + " (" + module.Source + ")"
}
