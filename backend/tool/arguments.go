package tool

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// decodeArguments checks what the model wrote against the schema, in words that it can act on.
func decodeArguments(schema *jsonschema.Schema, arguments string, target any) error {
	if strings.TrimSpace(arguments) == "" {
		arguments = "{}"
	}
	var value any
	if err := json.Unmarshal([]byte(arguments), &value); err != nil {
		return fmt.Errorf("the arguments are not valid JSON (%w)", err)
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return errors.New("the arguments must be a JSON object")
	}
	if err := conformObject(schema, object, ""); err != nil {
		return err
	}
	conformed, err := json.Marshal(object)
	if err != nil {
		return err
	}
	return json.Unmarshal(conformed, target)
}

func conformObject(schema *jsonschema.Schema, object map[string]any, prefix string) error {
	maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
	for _, name := range slices.Sorted(maps.Keys(object)) {
		property, known := schema.Properties[name]
		if !known {
			return fmt.Errorf("there is no argument %q; the arguments are %s", prefix+name, strings.Join(schema.PropertyOrder, ", "))
		}
		value, err := conform(property, object[name], prefix+name)
		if err != nil {
			return err
		}
		object[name] = value
	}
	for _, name := range schema.Required {
		if _, given := object[name]; !given {
			return fmt.Errorf("the argument %q is missing", prefix+name)
		}
	}
	return nil
}

// conform returns value as the schema's type. Models often quote a number, a boolean or a list.
func conform(schema *jsonschema.Schema, value any, name string) (any, error) {
	if text, quoted := value.(string); quoted && schema.Type != "string" {
		var unquoted any
		if json.Unmarshal([]byte(text), &unquoted) == nil {
			value = unquoted
		}
	}
	if !hasType(value, schema.Type) {
		return nil, fmt.Errorf("the argument %q must be of type %s", name, schema.Type)
	}
	switch value := value.(type) {
	case map[string]any:
		return value, conformObject(schema, value, name+".")
	case []any:
		for i, item := range value {
			var err error
			if value[i], err = conform(schema.Items, item, name+"["+strconv.Itoa(i)+"]"); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func hasType(value any, schemaType string) bool {
	switch value := value.(type) {
	case string:
		return schemaType == "string"
	case bool:
		return schemaType == "boolean"
	case float64:
		return schemaType == "number" || schemaType == "integer" && value == math.Trunc(value) && math.Abs(value) < 1<<53
	case []any:
		return schemaType == "array"
	case map[string]any:
		return schemaType == "object"
	}
	return false
}
