package wire

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// AppendJSON leaves HTML unescaped, so that a stored request reads as the model reads it.
func AppendJSON(prefix []byte, value any) ([]byte, error) {
	buffer := bytes.NewBuffer(prefix)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return slices.Clip(bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))), nil
}

// DecodeJSON keeps numbers as they were written.
func DecodeJSON(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(target)
}

// ValidText replaces what is not UTF-8.
func ValidText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// IsBlank reports whether text holds only white space.
func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// ContainsAny reports whether text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
