package scripted

import (
	"crypto/sha256"
	"encoding/json"
	"hash/maphash"
	"strings"
	"sync"
)

// Message is one turn of a request. Text joins all its text blocks.
type Message struct {
	Role      string `json:"role"`
	Text      string `json:"text"`
	Calls     []Call `json:"calls,omitempty"`
	CallID    string `json:"callId,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`

	signature  string
	cacheMarks int
	emptyBlock bool
	fault      error
	// digest stands for the message without its cache marks and reasoning.
	digest string
	unit   unit
}

type wireMessage struct {
	Role    string     `json:"role"`
	Content wireBlocks `json:"content"`
	CallID  string     `json:"tool_call_id"`
	Calls   []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
	Details []struct{ Text, Signature string } `json:"reasoning_details"`
}

type wireBlock struct {
	Text         string    `json:"text"`
	CacheControl *struct{} `json:"cache_control"`
}

// wireBlocks reads content that is a string or a list of blocks.
type wireBlocks []wireBlock

func (b *wireBlocks) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]wireBlock)(b))
	}
	var text string
	err := json.Unmarshal(data, &text)
	if text != "" {
		*b = wireBlocks{{Text: text}}
	}
	return err
}

// messageReader decodes each distinct message once, since every request repeats the history.
type messageReader struct {
	seed  maphash.Seed
	mu    sync.Mutex
	known map[string]Message
}

func (r *messageReader) read(raw string) (Message, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if message, found := r.known[raw]; found {
		return message, nil
	}
	var wire wireMessage
	if err := json.Unmarshal([]byte(raw), &wire); err != nil {
		return Message{}, err
	}
	message := wire.flatten()
	fields := []string{message.Role, message.Text, message.CallID}
	for _, call := range message.Calls {
		fields = append(fields, call.ID, call.Name, call.Arguments)
	}
	digest := sha256.Sum256([]byte(strings.Join(fields, "\x00")))
	message.digest, message.fault = string(digest[:]), checkContent(message)
	message.unit = unit{maphash.String(r.seed, message.digest+message.Reasoning), tokensPerMessage + tokens(append(fields[1:], message.Reasoning)...)}
	r.known[strings.Clone(raw)] = message
	return message, nil
}

func (w wireMessage) flatten() Message {
	message := Message{Role: w.Role, CallID: w.CallID}
	for _, block := range w.Content {
		message.Text += block.Text
		message.emptyBlock = message.emptyBlock || block.Text == ""
		if block.CacheControl != nil {
			message.cacheMarks++
		}
	}
	for _, call := range w.Calls {
		message.Calls = append(message.Calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	// A block that was not put together from its pieces loses its signature here.
	for _, detail := range w.Details {
		message.Reasoning += detail.Text
	}
	if len(w.Details) > 0 {
		message.signature = w.Details[0].Signature
	}
	return message
}
