package wire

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
)

// The limits of one reply. Each token comes wrapped in a chunk many times its size.
const (
	maxReplyBytes  = 8 << 20
	maxReplyCalls  = 512
	maxStreamBytes = 256 << 20
)

// bodyReader reads one successful response, and feeds the watchdog while the reply grows.
type bodyReader struct {
	*Endpoint
	api      Reader
	draft    *Draft
	sent     offer
	watchdog *time.Timer
	patience time.Duration
}

// read judges a body by its first character, since servers mislabel their content.
func (r *bodyReader) read(response *http.Response) error {
	body := bufio.NewReader(http.MaxBytesReader(nil, response.Body, maxStreamBytes))
	first, err := skipSpace(body)
	switch {
	case err != nil:
		return r.readError(err)
	case first == '<':
		return r.NotAnAPI("a web page")
	case first == '{' || first == '[':
		return r.readWhole(body)
	}
	chunks, err := r.readEvents(body)
	if kind := response.Header.Get("Content-Type"); chunks == 0 && errors.Is(err, io.EOF) && !strings.Contains(kind, "event-stream") {
		return r.NotAnAPI("something other than a completion")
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

func (r *bodyReader) readWhole(body io.Reader) error {
	var data json.RawMessage
	if err := json.NewDecoder(http.MaxBytesReader(nil, io.NopCloser(body), maxJSONBytes)).Decode(&data); err != nil {
		return r.readError(err)
	}
	return r.readChunk(data, r.api.ReadWhole)
}

// readEvents succeeds once the reply is known to be whole: by its finish reason or by the end marker.
func (r *bodyReader) readEvents(body io.Reader) (chunks int, err error) {
	// The SDK's typed stream fails on empty data and on a null error, and its decoder drops an unterminated last event.
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(io.MultiReader(body, strings.NewReader("\n\n")))})
	for events.Next() {
		data := bytes.TrimSpace(events.Event().Data)
		switch kind := events.Event().Type; {
		case kind == "error":
			return chunks, r.refusal(http.StatusOK, nil, data, r.sent)
		case len(data) == 0 || kind == "ping":
			continue
		case string(data) == "[DONE]" && r.draft.size > 0:
			return chunks, nil
		case string(data) == "[DONE]":
			return chunks, r.unlessFinished(io.EOF)
		case !json.Valid(data):
			return chunks, r.unlessFinished(fmt.Errorf("a chunk is not JSON: %s", data))
		}
		chunks++
		if err := r.readChunk(data, r.api.ReadEvent); err != nil || r.draft.Ended {
			return chunks, err
		}
	}
	if err := events.Err(); err != nil {
		return chunks, r.unlessFinished(err)
	}
	return chunks, r.unlessFinished(io.EOF)
}

func (r *bodyReader) unlessFinished(err error) error {
	if r.draft.Finished {
		return nil
	}
	return err
}

func (r *bodyReader) readChunk(data []byte, read func(gjson.Result) error) error {
	chunk := gjson.ParseBytes(data)
	if errorIn(chunk).Exists() {
		return r.refusal(http.StatusOK, nil, data, r.sent)
	}
	size, finished := r.draft.size, r.draft.Finished
	switch err := read(chunk); {
	case err != nil:
		return err
	case r.draft.size > maxReplyBytes || r.draft.Calls > maxReplyCalls:
		return tooLarge()
	case r.draft.Finished != finished:
		r.watchdog.Reset(min(r.patience, lingerTimeout))
	case r.draft.size > size:
		r.watchdog.Reset(r.patience)
	}
	return nil
}
