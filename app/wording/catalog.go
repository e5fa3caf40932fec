package wording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These catalogs list what the extractor can't see.
const (
	// composed has single words, and texts that are built in steps.
	composed = "composed"
	// system has the errors of the operating system and of Go's library.
	system = "system"
)

// place is {1}, {+1} for a value to translate in turn, or {1|one|few|many} for the word that follows a number.
var place = regexp.MustCompile(`\{(\+?)(\d)((?:\|[^|{}]*)*)\}`)

// catalogs has a language's translations, by file and message.
type catalogs map[string]map[string]string

func readCatalogs(folder string) (catalogs, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	all := catalogs{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		var catalog map[string]string
		if err := json.Unmarshal(text, &catalog); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		all[entry.Name()] = catalog
	}
	return all, nil
}

// tidied puts each translation in its home, drops those not in use, and adds an empty one for each new message.
func (c catalogs) tidied(homes map[string]string) catalogs {
	known, tidy := map[string]string{}, catalogs{}
	for _, catalog := range c {
		maps.Copy(known, catalog)
	}
	for message, home := range homes {
		if tidy[home] == nil {
			tidy[home] = map[string]string{}
		}
		tidy[home][message] = known[message]
	}
	return tidy
}

func (c catalogs) write(folder string, old catalogs) error {
	for name, catalog := range c {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(catalog); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text.Bytes(), 0o644); err != nil {
			return err
		}
	}
	for name := range old {
		if c[name] == nil {
			if err := os.Remove(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// faults lists what is missing, stale or wrong.
func (c catalogs) faults(homes map[string]string, pluralForms int) []string {
	var faults []string
	for message, home := range homes {
		if text := c[home][message]; text == "" {
			faults = append(faults, fmt.Sprintf("%s: no translation: %s", home, message))
		} else if !placesFit(message, text, pluralForms) {
			faults = append(faults, fmt.Sprintf("%s: wrong places: %s", home, message))
		}
	}
	for name, catalog := range c {
		for message := range catalog {
			if homes[message] != name {
				faults = append(faults, fmt.Sprintf("%s: stale: %s", name, message))
			}
		}
	}
	slices.Sort(faults)
	return faults
}

// placesFit reports whether a translation shows each value, translates errors, and leaves numbers and quotations alone.
func placesFit(message, text string, pluralForms int) bool {
	verbs := slices.DeleteFunc(verb.FindAllString(message, -1), func(verb string) bool { return verb == "%%" })
	shown := map[int]bool{}
	for _, found := range place.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(found[2])
		if number < 1 || number > len(verbs) {
			return false
		}
		kind, translated, forms := verbs[number-1], found[1] != "", strings.Count(found[3], "|")
		if kind != "%s" && translated != (kind == "%w") || forms > 0 && (kind != "%d" || forms != pluralForms) {
			return false
		}
		if forms == 0 {
			shown[number] = true
		}
	}
	return len(shown) == len(verbs)
}
