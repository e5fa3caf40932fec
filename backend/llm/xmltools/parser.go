package xmltools

import (
	"iter"
	"strings"

	"transom/backend/event"
)

// parsed is a reply taken apart.
type parsed struct {
	text, reasoning string
	calls           []event.ToolCall
	// written is the reply up to a result that the model made up, if it did.
	written string
	madeUp  bool
}

// span is a part of the reply: text, reasoning, or else a call.
type span struct {
	kind       event.DeltaKind
	start, end int
	call       *callSpan
}

// parser reads one reply as it streams. Its scan runs as a coroutine, which pauses when it needs more text.
type parser struct {
	source
	received strings.Builder
	resume   func() (struct{}, bool)
	ended    bool
	// clean is set if the model ended the reply by itself.
	clean bool

	tools   toolbox
	onDelta func(event.DeltaKind, string)

	// pos is how far the scan has come, and spans cover all before it. What follows a call may
	// yet turn out to be a part of it, so from the first call on nothing is shown until the end.
	pos, shown int
	spans      []span
	// lastCall counts the spans up to and with the newest call, and madeUp those before a made-up result.
	lastCall, madeUp int
	thought          bool
	unmatched        backticks
	noCDATAEnd       bool
}

func newParser(tools toolbox, onDelta func(event.DeltaKind, string)) *parser {
	p := &parser{tools: tools, onDelta: onDelta}
	// finish runs the scan to its end, so it needs no stop.
	p.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
		p.wait = func() bool {
			p.show()
			return !p.ended && yield(struct{}{})
		}
		p.scan()
	})
	return p
}

// parse reads a whole reply that ended cleanly.
func parse(tools toolbox, text string) parsed {
	p := newParser(tools, func(event.DeltaKind, string) {})
	p.feed(text)
	return p.finish(true)
}

func (p *parser) feed(chunk string) {
	p.received.WriteString(chunk)
	p.text = p.received.String()
	p.resume()
}

// take gives the text up to end to a span.
func (p *parser) take(kind event.DeltaKind, end int) {
	if last := len(p.spans) - 1; last >= p.madeUp && p.spans[last].kind == kind && p.spans[last].end == p.pos {
		p.spans[last].end = end
	} else if end > p.pos {
		p.show()
		p.spans = append(p.spans, span{kind: kind, start: p.pos, end: end})
	}
	p.pos = end
}

func (p *parser) show() {
	if p.lastCall == 0 && len(p.spans) > 0 {
		p.showSpan(p.spans[len(p.spans)-1])
	}
}

func (p *parser) showSpan(s span) {
	if start := max(s.start, p.shown); s.call == nil && start < s.end {
		p.shown = s.end
		p.onDelta(s.kind, p.text[start:s.end])
	}
}

// finish must be called, also after a failure.
func (p *parser) finish(clean bool) parsed {
	p.ended, p.clean = true, clean
	p.resume()
	read := parsed{written: p.text, madeUp: p.madeUp > 0}
	if read.madeUp {
		p.spans = p.spans[:p.madeUp]
		read.written = strings.TrimRight(p.text[:p.spans[p.madeUp-1].end], blank)
	} else if !clean && p.lastCall > 0 {
		p.spans = p.spans[:p.lastCall] // the rest may be a part of that call
	}
	var text, reasoning strings.Builder
	for _, s := range p.spans {
		part := p.text[s.start:s.end]
		switch {
		case s.call != nil:
			read.calls = append(read.calls, s.call.read(p.text))
		case len(read.calls) > 0 && isBlank(part):
			continue
		case s.kind == event.DeltaReasoning:
			reasoning.WriteString(part)
		default:
			text.WriteString(part)
		}
		p.showSpan(s)
	}
	read.text, read.reasoning = text.String(), strings.Trim(reasoning.String(), blank)
	if len(read.calls) > 0 || p.thought {
		read.text = strings.Trim(read.text, blank)
	}
	// Code can hold what looks like the end of its call, so only the model's own stop proves that the last one is whole.
	if last := len(read.calls) - 1; last >= 0 && !clean && !read.madeUp {
		read.calls[last].Arguments, read.calls[last].Fault = "{}", "the reply ended before this call was complete, so it was not run"
	}
	return read
}
