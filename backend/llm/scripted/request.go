package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"transom/backend/llm"
)

// Request is a completion request as it arrived.
type Request struct {
	Raw    []byte      `json:"-"`
	Header http.Header `json:"header"`
	Time   time.Time   `json:"time"`
	API    llm.API     `json:"api"`
	Model  string      `json:"model"`
	// Messages includes the system message.
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools"`
	// Refusal says why the server turned the request down, which uses up no reply.
	Refusal string `json:"refusal"`
	// PromptTokens, which include CachedTokens, are what the reply's usage says,
	// whether or not the client reads it. Both are 0 if the answer is not a stream.
	PromptTokens int `json:"promptTokens"`
	CachedTokens int `json:"cachedTokens"`

	streamed bool
	// fields names the top-level fields of the body.
	fields    []string
	toolsJSON string
	shows     reasoningShown
	units     []unit
}

// Tool is a tool that a request offers.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

func (r *Request) parse(route api, reader *messageReader) error {
	if !utf8.Valid(r.Raw) {
		return errors.New("the body is not valid UTF-8")
	}
	err := errors.New("it is not JSON")
	if gjson.ValidBytes(r.Raw) {
		gjson.ParseBytes(r.Raw).ForEach(func(name, value gjson.Result) bool {
			err = r.readField(route, name.Str, value, reader)
			return err == nil
		})
	}
	if err != nil {
		return fmt.Errorf("the body is not a valid request: %w", err)
	}
	tools := unit{key: maphash.String(reader.seed, r.Model+r.toolsJSON), tokens: tokens(r.toolsJSON)}
	r.units = append(make([]unit, 0, len(r.Messages)+1), tools)
	for _, message := range r.Messages {
		r.units = append(r.units, message.unit)
	}
	return nil
}

func (r *Request) readField(route api, name string, value gjson.Result, reader *messageReader) error {
	r.fields = append(r.fields, strings.Clone(name))
	switch name {
	case "model":
		return json.Unmarshal([]byte(value.Raw), &r.Model)
	case "stream":
		return json.Unmarshal([]byte(value.Raw), &r.streamed)
	case "tools":
		r.toolsJSON = strings.Clone(value.Raw)
	}
	return route.readField(r, name, value, reader)
}

// readMessages appends the messages that decode finds in each element of a list.
func (r *Request) readMessages(list gjson.Result, reader *messageReader, decode func([]byte) ([]Message, error)) (err error) {
	if !list.IsArray() {
		return errors.New("the messages are not a list")
	}
	list.ForEach(func(_, raw gjson.Result) bool {
		var messages []Message
		messages, err = reader.read(string(r.API), raw.Raw, decode)
		r.Messages = append(r.Messages, messages...)
		return err == nil
	})
	return err
}
