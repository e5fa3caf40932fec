package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	maxCacheMarks = 4
	maxImages     = 100
	maxIDLength   = 64
	idAlphabet    = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
)

// check applies the rules of the strictest providers.
func (r *Request) check(window int) error {
	switch size := sumTokens(r.units); {
	case r.Model == "":
		return errors.New("model is required")
	case !r.streamed:
		return errors.New("this server only streams: set stream to true")
	case len(r.Messages) == 0:
		return errors.New("messages must not be empty")
	case window > 0 && size > window:
		return fmt.Errorf("This model's maximum context length is %d tokens. However, you requested %d tokens.", window, size)
	}
	marks, images, previous := 0, 0, ""
	calls := pairing{seen: map[string]bool{}, open: map[string]bool{}}
	for i, message := range r.Messages {
		if err := errors.Join(checkOrder(previous, message.Role), message.fault, calls.add(message)); err != nil {
			return fmt.Errorf("messages[%d]: %w", i, err)
		}
		marks, images, previous = marks+message.cacheMarks, images+len(message.Images), message.Role
	}
	if images > maxImages {
		return fmt.Errorf("too many images: %d, and at most %d are allowed", images, maxImages)
	}
	if marks > maxCacheMarks {
		return fmt.Errorf("at most %d blocks may have cache_control; found %d", maxCacheMarks, marks)
	}
	if err := calls.allAnswered(); err != nil {
		return err
	}
	if previous != "user" && previous != "tool" {
		return errors.New("the conversation must end with a user or tool message")
	}
	return nil
}

func checkOrder(previous, role string) error {
	switch {
	case !slices.Contains([]string{"system", "user", "assistant", "tool"}, role):
		return fmt.Errorf("role %q is unknown", role)
	case role == "system" && previous != "":
		return errors.New("a system message must come first")
	case role == "user" && (previous == "user" || previous == "tool"):
		return fmt.Errorf("unexpected role user after role %s", previous)
	}
	return nil
}

func checkContent(message Message) error {
	if message.emptyBlock || strings.TrimSpace(message.Text) == "" && len(message.Calls)+len(message.Images) == 0 {
		return errors.New("content must not be empty")
	}
	for _, call := range message.Calls {
		var arguments map[string]json.RawMessage
		if json.Unmarshal([]byte(call.Arguments), &arguments) != nil || arguments == nil {
			return fmt.Errorf("the arguments of call %q are not a JSON object", call.ID)
		}
	}
	return nil
}

// pairing holds every call to exactly one result, directly after it.
type pairing struct{ seen, open map[string]bool }

func (p pairing) add(message Message) error {
	if message.Role == "tool" {
		if !p.open[message.CallID] {
			return fmt.Errorf("the result for %q answers no open call", message.CallID)
		}
		delete(p.open, message.CallID)
		return nil
	}
	if err := p.allAnswered(); err != nil {
		return err
	}
	for _, call := range message.Calls {
		if call.ID == "" || len(call.ID) > maxIDLength || strings.Trim(call.ID, idAlphabet) != "" {
			return fmt.Errorf("call id %q is illegal: use 1 to %d letters, digits, _ or -", call.ID, maxIDLength)
		}
		if p.seen[call.ID] {
			return fmt.Errorf("call id %q is a duplicate", call.ID)
		}
		p.seen[call.ID], p.open[call.ID] = true, true
	}
	return nil
}

func (p pairing) allAnswered() error {
	if len(p.open) > 0 {
		return fmt.Errorf("calls %q have no result", slices.Sorted(maps.Keys(p.open)))
	}
	return nil
}
