package scripted

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/maphash"
	"net/http"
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
	// Images holds the SHA-256 of each image, in hex.
	Images []string `json:"images,omitempty"`

	signature  string
	itemID     string
	cacheMarks int
	emptyBlock bool
	fault      error
	// continues marks one that came in the same element as the message before it.
	continues bool
	// digest stands for the message without its cache marks and reasoning.
	digest string
	unit   unit
}

// messageReader decodes each distinct message once, since every request repeats the history.
type messageReader struct {
	seed  maphash.Seed
	mu    sync.Mutex
	known map[messageKey][]Message
}

// read gives the messages that raw, an element of a request to the route, stands for.
func (r *messageReader) read(route, raw string, decode func([]byte) ([]Message, error)) ([]Message, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := messageKey{route, raw}
	if messages, found := r.known[key]; found {
		return messages, nil
	}
	messages, err := decode([]byte(raw))
	if err != nil {
		return nil, err
	}
	for i := range messages {
		r.seal(&messages[i])
	}
	r.known[messageKey{route, strings.Clone(raw)}] = messages
	return messages, nil
}

type messageKey struct{ route, raw string }

// seal works out what caching and billing need of a message.
func (r *messageReader) seal(message *Message) {
	fields := []string{message.Role, message.Text, message.CallID}
	for _, call := range message.Calls {
		fields = append(fields, call.ID, call.Name, call.Arguments)
	}
	size := tokensPerMessage + tokensPerImage*len(message.Images) + tokens(append(fields[1:], message.Reasoning)...)
	digest := sha256.Sum256([]byte(strings.Join(append(fields, message.Images...), "\x00")))
	message.digest = string(digest[:])
	message.unit = unit{maphash.String(r.seed, message.digest+message.Reasoning), size}
}

// addImage takes an image in base64, which must be of the type that it claims.
func (m *Message) addImage(mediaType, data string) error {
	image, err := base64.StdEncoding.DecodeString(data)
	if err != nil || http.DetectContentType(image) != mediaType {
		return fmt.Errorf("invalid image: the data is not %s in base64", mediaType)
	}
	m.Images = append(m.Images, fmt.Sprintf("%x", sha256.Sum256(image)))
	return nil
}

func (m *Message) addImageURL(address string) error {
	mediaType, data, _ := strings.Cut(address, ";base64,")
	mediaType, isData := strings.CutPrefix(mediaType, "data:")
	if !isData {
		return errors.New("invalid image: this server takes only data URLs")
	}
	return m.addImage(mediaType, data)
}
