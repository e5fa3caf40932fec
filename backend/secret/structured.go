package secret

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// namingFields are the fields of events that name something else, and must go on doing so.
var namingFields = []string{"ID", "CallID", "Name", "Tool", "Dir", "ForkedFrom", "Manifest", "Blob", "MediaType", "Before", "Version", "Hunks", "HunkList", "Layer", "Source"}

// namingKeys are the same in a request's body.
var namingKeys = []string{"role", "type", "id", "tool_call_id", "name", "model", "session_id", "prompt_cache_key"}

var stringType = reflect.TypeFor[string]()

// Payload is Text for the text of an event. Ids, hashes and enumerations stay as they are, and so does the payload that is given.
func (m *Matcher) Payload(payload event.Payload) (replaced event.Payload, count int) {
	switch data := payload.(type) {
	case event.EditStarted:
		return payload, 0 // a rewind writes to its path
	case event.AssistantMessage:
		// A signature covers the reasoning, so that can only go as a whole.
		if _, count = m.Text(string(data.Replay)); count == 0 {
			_, count = m.JSON(string(data.Replay)) // an XML call as it was written may hold JSON in turn
		}
		if count > 0 {
			data.Replay = nil
			payload = data
		}
	}
	value, inText := m.value(reflect.ValueOf(payload), m.Text)
	if inText > 0 {
		payload, _ = reflect.TypeAssert[event.Payload](value)
		count = inText // the reasoning that is replayed is the same that is shown
	}
	return payload, count
}

type replacer func(string) (string, int)

// value copies only what it changes.
func (m *Matcher) value(v reflect.Value, replace replacer) (replaced reflect.Value, count int) {
	switch {
	case v.Type() == stringType:
		if text, count := replace(v.String()); count > 0 {
			return reflect.ValueOf(text), count
		}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		if target, count := m.value(v.Elem(), replace); count > 0 {
			replaced = reflect.New(target.Type())
			replaced.Elem().Set(target)
			return replaced, count
		}
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		return m.items(v, replace)
	case v.Kind() == reflect.Struct:
		return m.fields(v)
	}
	return v, 0
}

func (m *Matcher) items(v reflect.Value, replace replacer) (replaced reflect.Value, count int) {
	for i := range v.Len() {
		if item, n := m.value(v.Index(i), replace); n > 0 {
			if count == 0 {
				v = reflect.AppendSlice(reflect.Zero(v.Type()), v)
			}
			v.Index(i).Set(item)
			count += n
		}
	}
	return v, count
}

func (m *Matcher) fields(v reflect.Value) (replaced reflect.Value, count int) {
	replaced = v
	for i := range v.NumField() {
		field, replace := v.Type().Field(i), m.Text
		if !field.IsExported() || slices.Contains(namingFields, field.Name) {
			continue
		}
		if field.Name == "Arguments" {
			replace = m.arguments
		}
		if value, n := m.value(v.Field(i), replace); n > 0 {
			if count == 0 {
				replaced = reflect.New(v.Type()).Elem()
				replaced.Set(v)
			}
			replaced.Field(i).Set(value)
			count += n
		}
	}
	return replaced, count
}

// arguments is Text for what a model wrote as a call's arguments, which stay JSON if they were.
func (m *Matcher) arguments(text string) (string, int) {
	replaced, count := m.Text(text)
	if count == 0 || !json.Valid([]byte(text)) || json.Valid([]byte(replaced)) {
		return replaced, count
	}
	if replaced, count = m.JSON(text); count > 0 {
		if _, left := m.Text(replaced); left == 0 {
			return replaced, count
		}
	}
	// The secret is a number, or takes in some of the structure.
	return `{"redacted":"` + m.placeholder + `"}`, max(count, 1)
}

// JSON is Text for the string values in JSON, or in a piece of it that begins and ends between values. All other bytes stay.
// A piece that begins with "<" is from a transcript: it begins inside a string, and may end in one.
func (m *Matcher) JSON(data string) (replaced string, count int) {
	if strings.HasPrefix(data, "<") {
		replaced, count = m.JSON(`"` + data + `"`)
		return replaced[1 : len(replaced)-1], count
	}
	var out strings.Builder
	key, done := "", 0
	for token := nextString(data, 0); token.end > 0; token = nextString(data, token.end) {
		quoted := data[token.start:token.end]
		if strings.HasPrefix(strings.TrimLeft(data[token.end:], " \t\r\n"), ":") {
			before := key
			// Anthropic's API has a call's arguments as an object, whose keys name nothing of ours.
			if key = quoted[1 : len(quoted)-1]; key == "input" && before == "name" && strings.HasPrefix(data[token.end:], ":{") {
				start := token.end + len(":")
				object := gjson.Get("["+data[start:], "0").Raw
				token.end = start + len(object)
				if text, n := m.arguments(object); n > 0 {
					out.WriteString(data[done:start] + text)
					done, count = token.end, count+n
				}
			}
			continue
		}
		var text string
		if slices.Contains(namingKeys, key) || json.Unmarshal([]byte(quoted), &text) != nil {
			continue
		}
		replace := m.Text
		if key == "arguments" {
			replace = m.arguments
		}
		if text, n := replace(text); n > 0 {
			out.WriteString(data[done:token.start])
			out.WriteString(quote(text))
			done, count = token.end, count+n
		}
	}
	return out.String() + data[done:], count
}

// nextString finds a string with its quotes, or returns the zero span.
func nextString(data string, from int) span {
	start := strings.IndexByte(data[from:], '"')
	for i := from + start + 1; start >= 0 && i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return span{from + start, i + 1}
		}
	}
	return span{}
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
