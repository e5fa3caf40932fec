package wire

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// Layout is how an API writes one request. P is what a message's bytes depend on besides the message.
type Layout[P comparable] struct {
	// Head comes before the messages, and may depend only on the system prompt and the tools.
	Head    func() ([]byte, error)
	Place   func(i int) P
	Message func(llm.Message, P) ([]byte, error)
	Closing string
}

// Segments keeps the last request, so that a step encodes only what is new.
type Segments[P comparable] struct {
	system   string
	tools    []event.ToolSpec
	head     []byte
	messages []segment[P]
	images   map[string]string
}

type segment[P comparable] struct {
	source    llm.Message
	placement P
	data      []byte
}

// Encode returns the head, one segment for each message that has any bytes, and the closing.
func (s *Segments[P]) Encode(request llm.Request, layout Layout[P]) (llm.Body, error) {
	if s.head == nil || s.system != request.System || !slices.EqualFunc(s.tools, request.Tools, sameTool) {
		head, err := layout.Head()
		if err != nil {
			return nil, fmt.Errorf("encode the tools: %w", err)
		}
		s.head, s.system, s.tools = head, request.System, slices.Clone(request.Tools)
	}
	body := append(make(llm.Body, 0, len(request.Messages)+2), s.head)
	for i, message := range request.Messages {
		if at := layout.Place(i); i == len(s.messages) || s.messages[i].placement != at || !s.messages[i].source.Equal(message) {
			data, err := layout.Message(message, at)
			if err != nil {
				return nil, fmt.Errorf("encode message %d: %w", i+1, err)
			}
			message.Calls, message.Replay, message.Images = slices.Clone(message.Calls), slices.Clone(message.Replay), slices.Clone(message.Images)
			s.messages = slices.Replace(s.messages, i, min(i+1, len(s.messages)), segment[P]{message, at, data})
		}
		if data := s.messages[i].data; len(data) > 0 {
			body = append(body, data)
		}
	}
	s.messages = slices.Delete(s.messages, len(request.Messages), len(s.messages))
	maps.DeleteFunc(s.images, func(blob, _ string) bool { return !s.shows(blob) })
	return append(body, []byte(layout.Closing)), nil
}

// Base64 loads and encodes an image once, for as long as the requests show it.
func (s *Segments[P]) Base64(image event.Image, load func(blob string) ([]byte, error)) (string, error) {
	if encoded, found := s.images[image.Blob]; found {
		return encoded, nil
	}
	data, err := load(image.Blob)
	if err != nil {
		return "", Fatal(event.ProblemImage, fmt.Sprintf("The image %q could not be read: %v.", image.Name, err), "Attach it again in a new message.")
	}
	if s.images == nil {
		s.images = map[string]string{}
	}
	s.images[image.Blob] = base64.StdEncoding.EncodeToString(data)
	return s.images[image.Blob], nil
}

// DataURL is Base64 as OpenAI's APIs take it.
func (s *Segments[P]) DataURL(image event.Image, load func(blob string) ([]byte, error)) (string, error) {
	data, err := s.Base64(image, load)
	return "data:" + image.MediaType + ";base64," + data, err
}

// WithTransient is all of a message's text, for where no cache mark parts it.
func WithTransient(message llm.Message) string {
	if message.Text == "" || message.Transient == "" {
		return message.Text + message.Transient
	}
	return message.Text + "\n\n" + message.Transient
}

func (s *Segments[P]) shows(blob string) bool {
	for i := range s.messages {
		if slices.ContainsFunc(s.messages[i].source.Images, func(image event.Image) bool { return image.Blob == blob }) {
			return true
		}
	}
	return false
}

func sameTool(a, b event.ToolSpec) bool {
	return a.Name == b.Name && a.Description == b.Description && bytes.Equal(a.Parameters, b.Parameters)
}
