package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
)

// translator collects a TypeScript declaration for each named Go type that it meets.
type translator struct {
	source       *source
	declarations map[string]string
	owners       map[string]reflect.Type
}

func (t *translator) typeOf(goType reflect.Type) string {
	switch goType {
	case reflect.TypeFor[time.Time]():
		return "string"
	case reflect.TypeFor[json.RawMessage]():
		return "unknown"
	case reflect.TypeFor[event.Event]():
		return t.declare(goType, "SessionEvent", t.eventUnion)
	}
	switch goType.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		if values := t.source.constants(goType); len(values) > 0 {
			return t.declare(goType, goType.Name(), func() string { return strings.Join(values, " | ") })
		}
		return "string"
	case reflect.Slice:
		return t.typeOf(goType.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + t.typeOf(goType.Elem()) + ">"
	case reflect.Pointer:
		return t.typeOf(goType.Elem()) + " | null"
	case reflect.Struct:
		return t.declare(goType, goType.Name(), func() string { return t.object(goType) })
	default:
		return "number"
	}
}

func (t *translator) declare(goType reflect.Type, name string, body func() string) string {
	if owner, taken := t.owners[name]; taken {
		if owner != goType {
			panic(fmt.Sprintf("%s and %s would both be %s; rename one", owner, goType, name))
		}
		return name
	}
	t.owners[name] = goType
	t.declarations[name] = fmt.Sprintf("export type %s = %s;\n", name, body())
	return name
}

func (t *translator) object(goType reflect.Type) string {
	var fields strings.Builder
	for _, field := range reflect.VisibleFields(goType) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		fieldType := t.typeOf(field.Type)
		if options != "" {
			name, fieldType = name+"?", strings.TrimSuffix(fieldType, " | null")
		}
		fmt.Fprintf(&fields, "  %s: %s;\n", name, fieldType)
	}
	if fields.Len() == 0 {
		return "Record<string, never>"
	}
	return "{\n" + fields.String() + "}"
}

func (t *translator) eventUnion() string {
	var union strings.Builder
	for _, payload := range event.Payloads {
		fmt.Fprintf(&union, "  | { type: %q; data: %s }\n", payload.Type(), t.typeOf(reflect.TypeOf(payload)))
	}
	return "{ id: number; parent: number; session: string; time: string } & (\n" + union.String() + ")"
}

func (t *translator) service(goType reflect.Type) string {
	var methods strings.Builder
	for method := range goType.Methods() {
		doc, names := t.source.method(goType.Elem(), method.Name)
		parameters := make([]string, len(names))
		for i, name := range names {
			parameters[i] = name + ": " + t.typeOf(method.Type.In(i+1))
		}
		result := "void"
		if method.Type.NumOut() > 0 && method.Type.Out(0) != reflect.TypeFor[error]() {
			result = t.typeOf(method.Type.Out(0))
		}
		fmt.Fprintf(&methods, "    /** %s */\n    %s(%s): Promise<%s>;\n", doc, method.Name, strings.Join(parameters, ", "), result)
	}
	return fmt.Sprintf("  %s: {\n%s  };\n", goType.Elem().Name(), methods.String())
}

// typeScript declares the services, the extra types, and every type that they mention.
func typeScript(root string, services []any, extra ...reflect.Type) string {
	t := translator{source: newSource(root), declarations: map[string]string{}, owners: map[string]reflect.Type{}}
	var out strings.Builder
	out.WriteString("// Code generated from the Go types by `make generate`. DO NOT EDIT.\n\nexport type Services = {\n")
	for _, service := range services {
		out.WriteString(t.service(reflect.TypeOf(service)))
	}
	out.WriteString("};\n")
	for _, goType := range extra {
		t.typeOf(goType)
	}
	for _, name := range slices.Sorted(maps.Keys(t.declarations)) {
		out.WriteString("\n" + t.declarations[name])
	}
	return out.String()
}
