package responses

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// itemOverhead counts each item against the reply's limit, however empty.
const itemOverhead = 1024

// item is an element of the output as it grows.
type item struct {
	keptItem
	// index is the output_index as it was written, or empty.
	index        string
	callID, name string
	arguments    strings.Builder
	shown, done  bool
}

func (b *replyBuilder) begin(kind string, e gjson.Result) *item {
	it := &item{keptItem: keptItem{Type: kind, ID: e.Get("item_id").Str}, index: strings.Clone(e.Get("output_index").Raw)}
	b.items = append(b.items, it)
	b.Grow(itemOverhead + len(kind) + len(it.ID))
	return it
}

// find gives the item that an event is about. Some servers send no ids, some no indexes, and some never announce an item.
func (b *replyBuilder) find(kind string, e gjson.Result) *item {
	id, callID, index := cmp.Or(e.Get("item_id").Str, e.Get("item.id").Str), e.Get("item.call_id").Str, e.Get("output_index").Raw
	for _, matches := range []func(*item) bool{
		func(it *item) bool { return id != "" && it.ID == id && it.index == index },
		func(it *item) bool {
			return !it.done && (id != "" && it.ID == id || callID != "" && it.callID == callID)
		},
		func(it *item) bool { return !it.done && it.index == index },
	} {
		for _, it := range slices.Backward(b.items) {
			if it.Type == kind && matches(it) {
				return it
			}
		}
	}
	return b.begin(kind, e)
}

// update takes what is known of an item from its start.
func (b *replyBuilder) update(it *item, whole gjson.Result) {
	before := len(it.ID) + len(it.Phase) + len(it.callID)
	it.ID, it.Phase = cmp.Or(whole.Get("id").Str, it.ID), cmp.Or(whole.Get("phase").Str, it.Phase)
	it.callID = cmp.Or(whole.Get("call_id").Str, it.callID)
	b.Grow(len(it.ID) + len(it.Phase) + len(it.callID) - before)
	if name := whole.Get("name").Str; it.Type == typeCall && it.name == "" && name != "" {
		it.name = name
		b.AddCall(name)
	}
}

func (b *replyBuilder) finishItem(it *item, whole gjson.Result) {
	b.update(it, whole)
	it.done = true
	switch shown := it.shown; it.Type {
	case typeCall:
		b.setArguments(it, whole.Get("arguments").String()) // an object, as some servers send, gives its JSON
	case typeMessage:
		for _, content := range whole.Get("content").Array() {
			if !shown {
				b.say(it, cmp.Or(content.Get("text").Str, content.Get("refusal").Str, content.Str))
			}
		}
	case typeReasoning:
		// Only the finished item's encrypted content is whole.
		it.Summary, it.Content, it.Encrypted = parts(whole.Get("summary")), parts(whole.Get("content")), whole.Get("encrypted_content").Str
		b.Grow(len(whole.Raw))
		for i, p := range slices.Concat(it.Summary, it.Content) {
			if !shown {
				b.think(thought{it, int64(i)}, p.Text)
			}
		}
	}
}

func (b *replyBuilder) setArguments(it *item, arguments string) {
	if arguments != "" {
		b.Grow(len(arguments) - it.arguments.Len())
		it.arguments.Reset()
		it.arguments.WriteString(arguments)
	}
}

// parts is never nil, since a reasoning item must have a summary, if only an empty one.
func parts(list gjson.Result) []part {
	found := []part{}
	for _, p := range list.Array() {
		if text := p.Get("text").Str; text != "" {
			found = append(found, part{p.Get("type").Str, text})
		}
	}
	return found
}
