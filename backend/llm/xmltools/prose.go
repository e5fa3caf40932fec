package xmltools

import (
	"cmp"
	"slices"
	"strings"

	"transom/backend/event"
)

const shortestFence = 3

var (
	thoughtTags = []string{"think", "thinking"}
	// Models put these around their calls or their reply, or leave them over.
	wrapperTags = []string{"function_calls", "tool_calls", "transom-assistant"}
	resultTags  = []string{"function_result", "function_results", "tool_result", "tool_response", "transom-user"}
)

// scan reads the text outside calls.
func (p *parser) scan() {
	for p.has(p.pos) {
		switch p.text[p.pos] {
		case '`', '~':
			p.scanCode()
		case '<':
			p.scanTag()
		default:
			p.takeUntil(event.DeltaText, "`~<")
		}
	}
}

// takeUntil lets the text be shown while it arrives.
func (p *parser) takeUntil(kind event.DeltaKind, set string) {
	for p.has(p.pos) {
		if found := strings.IndexAny(p.text[p.pos:], set); found >= 0 {
			p.take(kind, p.pos+found)
			return
		}
		p.take(kind, len(p.text))
	}
}

func (p *parser) scanTag() {
	m := p.mark(p.pos)
	_, ownLine := p.indent(p.pos)
	switch {
	case m.name == "" && p.endsInOpening():
		p.addCall(&callSpan{start: p.pos, end: len(p.text), tool: unknown})
	case m.name == "":
		p.take(event.DeltaText, p.pos+1)
	case p.beginsCall(m, ownLine):
		p.scanCall(m)
	case slices.Contains(thoughtTags, m.name) && !m.closing && ownLine:
		p.scanThought(m)
	case m.closes("think") && !p.thought && (ownLine || p.at(m.end) == '\n'):
		p.endUnopenedThought(m)
	case p.lastCall > 0 && p.takeAfterCall(m):
	case slices.Contains(wrapperTags, m.name) && (ownLine || m.closing):
		p.pos = m.end
	default:
		p.take(event.DeltaText, p.pos+1)
	}
}

// takeAfterCall reports whether a tag began a made-up result, or belonged to the call before it.
func (p *parser) takeAfterCall(m mark) bool {
	switch {
	case !m.closing && slices.Contains(resultTags, m.name):
		p.madeUp = cmp.Or(p.madeUp, len(p.spans))
	case !m.closing:
		return false
	case !isFrame(m.name):
		return p.extendCall(m)
	}
	p.pos = m.end
	return true
}

// endsInOpening reports whether the reply breaks off inside a call's first tag.
func (p *parser) endsInOpening() bool {
	const opening = "<function_call>"
	size := 0
	for size < len(opening) && p.at(p.pos+size) == opening[size] {
		size++
	}
	return size > 1 && !p.has(p.pos+size) && !p.clean
}

func (p *parser) scanThought(opening mark) {
	p.pos, p.thought = opening.end, true
	for p.takeUntil(event.DeltaReasoning, "<"); p.has(p.pos); p.takeUntil(event.DeltaReasoning, "<") {
		if m := p.mark(p.pos); m.closes(opening.name) {
			p.pos = m.end
			return
		}
		p.take(event.DeltaReasoning, p.pos+1)
	}
}

// endUnopenedThought serves the templates that open the reasoning themselves: all so far was reasoning.
func (p *parser) endUnopenedThought(closing mark) {
	p.show()
	p.spans, p.lastCall, p.madeUp, p.thought = []span{{kind: event.DeltaReasoning, end: closing.start}}, 0, 0, true
	p.pos, p.shown = closing.end, closing.end
}

// scanCode passes over a code fence or inline code, where a call is only an example.
func (p *parser) scanCode() {
	start, sign := p.pos, p.text[p.pos:p.pos+1]
	_, ownLine := p.indent(start)
	p.take(event.DeltaText, p.skip(start, sign))
	size := p.pos - start
	switch {
	case size >= shortestFence && p.opensFence(sign, ownLine):
		p.scanFence(sign, size)
	case sign == "`":
		p.take(event.DeltaText, p.inlineCodeEnd(size))
	}
}

// opensFence also allows a fence after other text, such as a list's marker, if only a language follows it.
func (p *parser) opensFence(sign string, ownLine bool) bool {
	if ownLine {
		return sign == "~" || p.at(p.seek(p.pos, "`\n")) != '`'
	}
	end := p.pos
	for isNameByte(p.at(end)) {
		end++
	}
	return end > p.pos && p.at(p.skip(end, " \r")) == '\n'
}

func (p *parser) scanFence(sign string, size int) {
	for p.takeUntil(event.DeltaText, "\n"); p.has(p.pos); p.takeUntil(event.DeltaText, "\n") {
		start := p.skip(p.pos+1, " \t>")
		p.take(event.DeltaText, p.skip(start, sign))
		if p.pos-start >= size && p.at(p.skip(p.pos, " \t\r")) == '\n' {
			return
		}
	}
}

// backticks remembers a paragraph in which a run found no partner, so that it is searched only once.
type backticks struct {
	end int
	// last has the end of the last run of each size.
	last map[int]int
}

// inlineCodeEnd returns the end of the next run of as many backticks in this paragraph, or the present place if there is none.
func (p *parser) inlineCodeEnd(size int) int {
	if p.pos <= p.unmatched.end && p.unmatched.last[size] <= p.pos {
		return p.pos
	}
	last := map[int]int{}
	at := p.seek(p.pos, "`\n")
	for ; p.has(at); at = p.seek(at, "`\n") {
		start := at
		if p.text[at] == '\n' {
			// A stray backtick must not hide a call that begins a line.
			if at = p.skip(at+1, " \t\r"); p.at(at) == '\n' || p.mark(at).opens("function_call") || p.startsWith(at, "```") {
				break
			}
			continue
		}
		if at = p.skip(at, "`"); at-start == size {
			return at
		}
		last[at-start] = at
	}
	p.unmatched = backticks{end: at, last: last}
	return p.pos
}
