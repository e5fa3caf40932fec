package wire

import (
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
)

// Reader reads one reply into a Draft. It is given no errors and no keep-alives.
type Reader interface {
	// ReadEvent takes the JSON of one event.
	ReadEvent(gjson.Result) error
	// ReadWhole takes the JSON of a server that ignored "stream".
	ReadWhole(gjson.Result) error
	// Complete adds the calls, the replay and the finish to the Draft's Partial.
	Complete() llm.Reply
}

// Draft is a reply as it grows. An event that leaves it as it was is no progress.
type Draft struct {
	OnDelta func(event.DeltaKind, string)
	Usage   event.Usage
	// Calls counts the calls begun.
	Calls int
	// Finished says that the reply is whole, though its usage may follow. Ended says that nothing follows.
	Finished, Ended bool

	text, reasoning strings.Builder
	size            int
}

// AddText keeps and shows a piece of the answer.
func (d *Draft) AddText(text string) {
	d.text.WriteString(text)
	d.show(event.DeltaText, text)
}

// AddReasoning keeps and shows a piece of the reasoning.
func (d *Draft) AddReasoning(text string) {
	d.reasoning.WriteString(text)
	d.show(event.DeltaReasoning, text)
}

// AddCall counts a call and shows its name.
func (d *Draft) AddCall(name string) {
	d.Calls++
	d.show(event.DeltaCall, name)
}

// Grow counts bytes that the Reader keeps itself, such as arguments and signatures.
func (d *Draft) Grow(size int) { d.size += size }

func (d *Draft) show(kind event.DeltaKind, text string) {
	d.Grow(len(text))
	if text != "" && d.OnDelta != nil {
		d.OnDelta(kind, ValidText(text))
	}
}

// Partial is the text, the reasoning and the usage so far.
func (d *Draft) Partial() llm.Reply {
	return llm.Reply{Text: ValidText(d.text.String()), Reasoning: ValidText(d.reasoning.String()), Usage: d.Usage}
}
