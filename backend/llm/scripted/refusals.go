package scripted

import (
	"errors"
	"fmt"
	"slices"
)

// Refusals are what the server turns down in every API, as a limited server or model would.
type Refusals struct {
	Tools  bool `json:"tools,omitempty"`
	Images bool `json:"images,omitempty"`
	// Parameters are top-level fields of the body, such as "temperature".
	Parameters []string `json:"parameters,omitempty"`
}

// Refuse replaces the refusals.
func (s *Server) Refuse(refusals Refusals) { s.locked(func() { s.refusals = refusals }) }

func (f Refusals) check(r *Request) error {
	if f.Tools && len(r.Tools) > 0 {
		return errors.New(r.Model + " does not support tools")
	}
	if f.Images && slices.ContainsFunc(r.Messages, func(m Message) bool { return len(m.Images) > 0 }) {
		return errors.New(r.Model + " does not support image input")
	}
	for _, name := range f.Parameters {
		if slices.Contains(r.fields, name) {
			return fmt.Errorf("Unsupported parameter: '%s' is not supported with this model.", name)
		}
	}
	return nil
}
