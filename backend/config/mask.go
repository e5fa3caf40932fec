package config

import (
	"errors"
	"slices"
	"strings"
)

// Masked returns a stored value, or an entry of a list, as it may be shown.
func (d *Definition) Masked(value string) string {
	switch {
	case d.Kind == KindSecret && value != "":
		return maskedSecret
	case d.mask == nil || value == "":
		return value
	case d.Kind != KindList || !strings.HasPrefix(strings.TrimSpace(value), "["):
		return d.mask(value)
	}
	items := storedItems(value)
	for i, item := range items {
		items[i] = d.mask(item)
	}
	return formatList(items)
}

// unmasked lets a form send back what it was shown: a masked part keeps what it had before.
func (d *Definition) unmasked(value, before string) (string, error) {
	if d.mask == nil {
		return value, nil
	}
	restore := func(shown string, known []string) (string, error) {
		if i := slices.IndexFunc(known, func(whole string) bool { return d.mask(whole) == shown }); i >= 0 {
			return known[i], nil
		}
		if strings.Contains(shown, maskedSecret) || strings.Contains(shown, ":xxxxx@") {
			return "", errors.New("A hidden value stays only while all around it, and the address, stay the same. Type it again.")
		}
		return shown, nil
	}
	if d.Kind != KindList {
		return restore(value, []string{before})
	}
	items := storedItems(value)
	for i, item := range items {
		var err error
		if items[i], err = restore(item, storedItems(before)); err != nil {
			return "", err
		}
	}
	return formatList(items), nil
}
