package openai

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// The limits of one reply. Each token comes wrapped in a chunk many times its size.
const (
	maxReplyBytes  = 8 << 20
	maxReplyCalls  = 512
	maxStreamBytes = 256 << 20
)

// replyReader reads one successful response, and feeds the watchdog while the reply grows.
type replyReader struct {
	*endpoint
	reply    replyBuilder
	watchdog *time.Timer
	patience time.Duration
}

// read judges a body by its first character, since servers mislabel their content.
func (r *replyReader) read(response *http.Response) error {
	body := bufio.NewReader(http.MaxBytesReader(nil, response.Body, maxStreamBytes))
	first, err := skipSpace(body)
	switch {
	case err != nil:
		return r.readError(err)
	case first == '<':
		return r.notAnAPI("a web page")
	case first == '{' || first == '[':
		return r.readWhole(body)
	}
	chunks, err := r.readEvents(body)
	if kind := response.Header.Get("Content-Type"); chunks == 0 && errors.Is(err, io.EOF) && !strings.Contains(kind, "event-stream") {
		return r.notAnAPI("something other than a completion")
	}
	return r.readError(err)
}

func skipSpace(body *bufio.Reader) (rune, error) {
	for {
		first, _, err := body.ReadRune()
		if err != nil {
			return 0, err
		}
		if !unicode.IsSpace(first) && first != '\uFEFF' {
			return first, body.UnreadRune()
		}
	}
}

func (r *replyReader) readWhole(body io.Reader) error {
	var data json.RawMessage
	if err := json.NewDecoder(http.MaxBytesReader(nil, io.NopCloser(body), maxJSONBytes)).Decode(&data); err != nil {
		return r.readError(err)
	}
	if err := r.readChunk(data); err != nil {
		return err
	}
	if !gjson.GetBytes(data, "choices.0.message").IsObject() {
		return r.notAnAPI("JSON that is not a completion")
	}
	return nil
}

// readEvents succeeds once the reply is known to be whole: by its finish reason or by the end marker.
func (r *replyReader) readEvents(body io.Reader) (chunks int, err error) {
	// The SDK's typed stream fails on empty data and on a null error, and its decoder drops an unterminated last event.
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(io.MultiReader(body, strings.NewReader("\n\n")))})
	for events.Next() {
		data := bytes.TrimSpace(events.Event().Data)
		switch kind := events.Event().Type; {
		case kind == "error":
			return chunks, r.refusal(http.StatusOK, nil, data)
		case len(data) == 0 || kind == "ping":
			continue
		case string(data) == "[DONE]" && r.reply.size > 0:
			return chunks, nil
		case string(data) == "[DONE]":
			return chunks, r.unlessFinished(io.EOF)
		case !json.Valid(data):
			return chunks, r.unlessFinished(fmt.Errorf("a chunk is not JSON: %s", data))
		}
		chunks++
		if err := r.readChunk(data); err != nil {
			return chunks, err
		}
	}
	if err := events.Err(); err != nil {
		return chunks, r.unlessFinished(err)
	}
	return chunks, r.unlessFinished(io.EOF)
}

func (r *replyReader) unlessFinished(err error) error {
	if r.reply.finish != "" {
		return nil
	}
	return err
}

func (r *replyReader) readChunk(data []byte) error {
	chunk := gjson.ParseBytes(data)
	if errorIn(chunk).Exists() {
		return r.refusal(http.StatusOK, nil, data)
	}
	size, finish := r.reply.size, r.reply.finish
	r.reply.add(chunk)
	switch {
	case r.reply.size > maxReplyBytes || len(r.reply.calls) > maxReplyCalls:
		return tooLarge()
	case r.reply.aborted():
		return transient(event.ProblemServer, r.address.Host+" gave up on the reply: "+r.quote(r.reply.finish), serverRemedy)
	case r.reply.finish != finish:
		r.watchdog.Reset(min(r.patience, lingerTimeout))
	case r.reply.size > size:
		r.watchdog.Reset(r.patience)
	}
	return nil
}
