package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tailscale/hujson"
)

const maxListBytes = 64 << 10

// ListKey reads a setting whose layers add up.
type ListKey struct{ *Definition }

// Item is an entry of a list, with the layer that holds it.
type Item = LayerValue

func list(definition Definition, checkItem func(string) error) ListKey {
	definition.Kind, definition.Default, definition.checkItem = KindList, "[]", checkItem
	Definitions = append(Definitions, &definition)
	return ListKey{&definition}
}

// Items returns the entries of a list in every layer, lowest first.
func (v *Values) Items(definition *Definition) (items []Item) {
	for _, layer := range v.used(definition)[1:] {
		for _, text := range storedItems(layer.Value) {
			items = append(items, Item{Layer: layer.Layer, Value: text, Source: layer.Source})
		}
	}
	return items
}

// In returns the entries of all layers, each once.
func (k ListKey) In(values *Values) (texts []string) {
	for _, item := range values.Items(k.Definition) {
		texts = append(texts, item.Value)
	}
	return distinct(texts)
}

func distinct(texts []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

func storedItems(value string) (items []string) {
	_ = json.Unmarshal([]byte(value), &items) // it was checked when it was stored
	return items
}

func formatList(items []string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(append([]string{}, items...)) // texts always encode
	return strings.TrimSpace(text.String())
}

// checkList takes a JSON array, or entries with commas or line breaks between them.
func (d *Definition) checkList(value string) (string, error) {
	if len(value) > maxListBytes {
		return "", fmt.Errorf("%s takes at most %d KB in a layer. Remove some entries.", d.Key, maxListBytes>>10)
	}
	var items []string
	if d.mask != nil && !strings.HasPrefix(value, "[") {
		items = strings.Split(value, "\n") // a header's value may hold commas
	} else if !strings.HasPrefix(value, "[") {
		items = splitItems(value)
	} else if standard, err := hujson.Standardize([]byte(value + "\n")); err != nil || json.Unmarshal(standard, &items) != nil {
		return "", fmt.Errorf(`%s takes a JSON array of texts, such as ["a", "b"], or entries with commas between them.`, d.Key)
	}
	for i := range items {
		if items[i] = strings.TrimSpace(items[i]); items[i] == "" {
			continue
		}
		if err := d.checkItem(items[i]); err != nil && d.mask != nil {
			return "", fmt.Errorf("Entry %d is not valid for %s. %w", i+1, d.Key, err)
		} else if err != nil {
			return "", fmt.Errorf("%.200q is not valid for %s. %w", items[i], d.Key, err)
		}
	}
	if d.Key == headersKey {
		items = lastOfEachHeader(items)
	}
	return formatList(distinct(items)), nil
}

func splitItems(value string) []string {
	depth := 0
	var items []string
	start := 0
	for i, char := range value {
		switch {
		case char == '(':
			depth++
		case char == ')':
			depth = max(depth-1, 0)
		case char == '\n', char == ',' && depth == 0:
			items, start, depth = append(items, value[start:i]), i+1, 0
		}
	}
	return append(items, value[start:])
}

// CheckItems fails unless the setting is a list that can take these entries.
func (d *Definition) CheckItems(items []string) error {
	if d.Kind != KindList {
		return fmt.Errorf("%s is not a list. Use `transom config set` or `unset`.", d.Key)
	}
	if slices.ContainsFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" }) {
		return errors.New("An entry can't be empty.")
	}
	_, err := d.Check(formatList(items))
	return err
}

// Add appends entries to a list in a layer: all of them, or none.
func (c *Config) Add(scope Scope, layer Layer, definition *Definition, items []string) error {
	if err := definition.CheckItems(items); err != nil {
		return err
	}
	return c.editList(scope, layer, definition, func(held []string) ([]string, error) { return append(held, items...), nil })
}

// Remove takes entries out of a list in a layer: all of them, or none.
func (c *Config) Remove(scope Scope, layer Layer, definition *Definition, items []string) error {
	if err := definition.CheckItems(nil); err != nil {
		return err
	}
	return c.editList(scope, layer, definition, func(held []string) ([]string, error) {
		for _, item := range items {
			at := slices.Index(held, strings.TrimSpace(item))
			if definition == Headers.Definition {
				item = headerName(item)
				at = slices.IndexFunc(held, func(header string) bool { return headerName(header) == item })
			}
			if at < 0 {
				return nil, fmt.Errorf("The %s layer has no %q in %s. `transom config list` shows where each entry comes from.", layer, item, definition.Key)
			}
			held = slices.Delete(held, at, at+1)
		}
		return held, nil
	})
}

// editingList keeps two answers that add rules at once from losing one.
var editingList sync.Mutex

func (c *Config) editList(scope Scope, layer Layer, definition *Definition, edit func([]string) ([]string, error)) error {
	shelf, err := scope.shelf(layer)
	if err != nil {
		return err
	}
	editingList.Lock()
	defer editingList.Unlock()
	stored, err := c.store.Preferences(shelf)
	if err != nil {
		return err
	}
	items, err := edit(storedItems(stored[definition.Key]))
	switch {
	case err != nil:
		return err
	case len(items) == 0:
		return c.Unset(scope, layer, definition.Key)
	}
	return c.Set(scope, layer, definition.Key, formatList(items))
}
