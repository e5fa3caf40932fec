package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
	"unicode/utf8"
)

// Request is a completion request as it arrived.
type Request struct {
	Raw    []byte      `json:"-"`
	Header http.Header `json:"header"`
	Time   time.Time   `json:"time"`
	Model  string      `json:"model"`
	// Messages includes the system message.
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools"`
	// Refusal says why the server turned the request down, which uses up no reply.
	Refusal string `json:"refusal"`

	streamed bool
}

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
}

// Tool is a tool that a request offers.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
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

func (r *Request) parse() error {
	if !utf8.Valid(r.Raw) {
		return errors.New("the body is not valid UTF-8")
	}
	var wire struct {
		Model    string
		Stream   bool
		Messages []wireMessage
		Tools    []struct{ Function Tool }
	}
	if err := json.Unmarshal(r.Raw, &wire); err != nil {
		return fmt.Errorf("the body is not a valid request: %w", err)
	}
	r.Model, r.streamed = wire.Model, wire.Stream
	for _, tool := range wire.Tools {
		r.Tools = append(r.Tools, tool.Function)
	}
	for _, message := range wire.Messages {
		r.Messages = append(r.Messages, message.flatten())
	}
	return nil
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
