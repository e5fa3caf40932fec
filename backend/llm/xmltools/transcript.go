package xmltools

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"transom/backend/llm"
	"transom/backend/tag"
)

var textBlockOpenings = []string{`{"type":"text","text":"`, `{"type":"input_text","text":"`}

// encodeTranscript has a placeholder encoded, and puts a segment for each turn in its place. So a step
// encodes and stores only what is new. The segments that begin inside a JSON string begin with "<", which redaction goes by.
func (p *provider) encodeTranscript() (llm.Body, error) {
	last := &p.turns[len(p.turns)-1]
	message := llm.Message{Role: llm.RoleUser, Text: p.placeholder, Transient: last.Transient}
	for i := range p.turns {
		message.Images = append(message.Images, p.turns[i].Images...)
	}
	frame, err := p.Provider.Encode(llm.Request{System: p.system.sent, Messages: []llm.Message{message}})
	if err != nil {
		return nil, err
	}
	for at, segment := range slices.Backward(frame) {
		before, after, found := bytes.Cut(segment, []byte(p.placeholder))
		if !found {
			continue
		}
		body := append(slices.Clone(frame[:at]), cutBetweenBlocks(before)...)
		between, separator := blockSeparator(before), ""
		for i := range p.turns {
			body = append(body, p.turns[i].inTranscript(separator))
			separator = p.turns[i].closing() + between
		}
		return append(append(body, append([]byte(last.closing()), after...)), frame[at+1:]...), nil
	}
	return nil, errors.New("this provider's requests can't hold a transcript; set llm.layout to messages")
}

// blockSeparator gives each turn a block of its own where the message has blocks, since a marked cache matches only whole ones.
func blockSeparator(before []byte) string {
	for _, opening := range textBlockOpenings {
		if bytes.HasSuffix(before, []byte(opening)) {
			return `"},` + opening
		}
	}
	return ""
}

// cutBetweenBlocks keeps a new image from storing all earlier ones again.
func cutBetweenBlocks(data []byte) (segments [][]byte) {
	for {
		end := bytes.Index(data, []byte(`},{"type":"`)) + 1
		if end == 0 {
			return append(segments, slices.Clip(data))
		}
		segments, data = append(segments, data[:end:end]), data[end:]
	}
}

func (t *turn) inTranscript(separator string) []byte {
	if t.segment == nil || t.separator != separator {
		var text strings.Builder
		text.WriteString("<transom-" + string(t.Role) + ">\n")
		for _, image := range t.Images {
			text.WriteString("[Image, shown above: " + tag.EscapeCalls(tag.Escape(image.Name)) + "]\n")
		}
		if t.Role == llm.RoleAssistant {
			text.WriteString(tag.Escape(t.Text) + "\n")
		} else {
			text.WriteString(t.Text + "\n")
		}
		quoted := encodeJSON(text.String())
		t.segment, t.separator = []byte(separator+quoted[1:len(quoted)-1]), separator
	}
	return t.segment
}

// closing is written as it is inside a JSON string.
func (t *turn) closing() string { return "</transom-" + string(t.Role) + `>\n` }
