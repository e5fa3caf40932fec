package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Kind decides a setting's form field.
type Kind string

// The kinds of setting.
const (
	KindText    Kind = "text"
	KindSecret  Kind = "secret"
	KindInteger Kind = "integer"
	KindNumber  Kind = "number"
	KindBoolean Kind = "boolean"
	KindChoice  Kind = "choice"
	KindList    Kind = "list" // a JSON array of texts; the layers add up
)

const maxValueBytes = 4096

// Definition is one setting: its validation, its form field and its line in the docs.
type Definition struct {
	Key         string   `json:"key"`
	Group       string   `json:"group"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Kind        Kind     `json:"kind"`
	Choices     []string `json:"choices,omitempty"`
	// Advanced is set for what few people change, which the form folds away.
	Advanced bool   `json:"advanced,omitempty"`
	Default  string `json:"-"`
	// Env is the environment variable that sets it, if any.
	Env string `json:"-"`

	// check returns a value in its stored form, or says what is wanted.
	check func(string) (string, error)
	// checkItem takes its place in a list.
	checkItem func(string) error
	belongs   owner
	// mask hides what is secret in a value, or in an entry of a list.
	mask func(string) string
}

// owner is what a value is tied to.
type owner int

const (
	toUser owner = iota
	toConnection
	toModel
)

// Definitions lists every setting, in the order of the form.
var Definitions []*Definition

// Key reads one setting with its Go type.
type Key[Value any] struct {
	*Definition
	parse func(string) (Value, error)
}

// In returns the setting's value. Values are checked when they are set, so they parse.
func (k Key[Value]) In(values *Values) Value {
	value, _ := k.parse(values.Effective(k.Definition).Value)
	return value
}

func define[Value any](kind Kind, definition Definition, parse func(string) (Value, error), format func(Value) string) Key[Value] {
	definition.Kind = kind
	definition.check = func(text string) (string, error) {
		value, err := parse(text)
		if err != nil {
			return "", err
		}
		return format(value), nil
	}
	Definitions = append(Definitions, &definition)
	return Key[Value]{Definition: &definition, parse: parse}
}

// text stores what tidy returns.
func text(kind Kind, definition Definition, tidy func(string) (string, error)) Key[string] {
	return define(kind, definition, tidy, func(value string) string { return value })
}

func integer(definition Definition, lowest, highest int) Key[int] {
	return define(KindInteger, definition, func(text string) (int, error) {
		value, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
		if err != nil || value < lowest || value > highest {
			return 0, fmt.Errorf("Give a whole number from %d to %d, in digits alone.", lowest, highest)
		}
		return value, nil
	}, strconv.Itoa)
}

// optionalNumber is nil when it is empty.
func optionalNumber(definition Definition, highest float64) Key[*float64] {
	return define(KindNumber, definition, func(text string) (*float64, error) {
		if text == "" {
			return nil, nil
		}
		value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if err != nil || math.IsNaN(value) || value < 0 || value > highest {
			return nil, fmt.Errorf("Give a number from 0 to %g, or nothing.", highest)
		}
		return &value, nil
	}, func(value *float64) string {
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(*value, 'f', -1, 64)
	})
}

func boolean(definition Definition) Key[bool] {
	return define(KindBoolean, definition, func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "on", "yes", "1":
			return true, nil
		case "false", "off", "no", "0":
			return false, nil
		}
		return false, errors.New("Give true or false.")
	}, strconv.FormatBool)
}

func choice[Value ~string](definition Definition, choices ...Value) Key[Value] {
	for _, name := range choices {
		definition.Choices = append(definition.Choices, string(name))
	}
	return define(KindChoice, definition, func(text string) (Value, error) {
		if i := slices.IndexFunc(choices, func(value Value) bool { return strings.EqualFold(string(value), text) }); i >= 0 {
			return choices[i], nil
		}
		return "", fmt.Errorf("Give one of %s.", strings.Join(definition.Choices, ", "))
	}, func(value Value) string { return string(value) })
}

// Check returns a value in its stored form, or an error that says what is wanted.
func (d *Definition) Check(value string) (string, error) {
	value = strings.TrimSpace(value)
	if d.Kind == KindList {
		return d.checkList(value)
	}
	if len(value) > maxValueBytes || strings.ContainsFunc(value, unicode.IsControl) {
		return "", fmt.Errorf("%s takes one line of at most %d bytes.", d.Key, maxValueBytes)
	}
	checked, err := d.check(value)
	switch {
	case err == nil:
		return checked, nil
	case d.Kind == KindText:
		// Free text is not echoed, since it may be a key in the wrong field.
		return "", fmt.Errorf("That is not valid for %s. %w", d.Key, err)
	}
	return "", fmt.Errorf("%q is not valid for %s. %w", value, d.Key, err)
}

// Lookup finds a setting by its key, in any letter case.
func Lookup(key string) (*Definition, error) {
	key = strings.TrimSpace(key)
	group, name, dotted := strings.Cut(strings.ToLower(key), ".")
	if !dotted {
		name = group
	}
	name = strings.NewReplacer("_", "", "-", "").Replace(name)
	for _, definition := range Definitions {
		if strings.EqualFold(definition.Key, key) {
			return definition, nil
		}
	}
	var near []string
	for _, definition := range Definitions {
		known := strings.ToLower(definition.Key)
		if _, knownName, _ := strings.Cut(known, "."); sameLetters(knownName, name) {
			return nil, fmt.Errorf("There is no setting %q. Did you mean %s?", key, definition.Key)
		}
		if strings.HasPrefix(known, group+".") {
			near = append(near, definition.Key)
		}
	}
	if len(near) > 0 {
		return nil, fmt.Errorf("There is no setting %q. Did you mean one of %s?", key, strings.Join(near, ", "))
	}
	return nil, fmt.Errorf("There is no setting %q. `transom config list` shows them all.", key)
}

// sameLetters forgives letters that changed places.
func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
