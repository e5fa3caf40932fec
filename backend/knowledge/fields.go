package knowledge

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// field is a member of a file, as its Go tags declare it. Reading, checking, writing and the schemas all follow from these.
type field struct {
	name, doc string
	index     int
	goType    reflect.Type
	// musts holds for a text, or for each text of a list: given, line, short, id, glob, path, branch or commit.
	musts    []string
	optional bool
}

func (f field) must(what string) bool { return slices.Contains(f.musts, what) }

func (f field) maxRunes() int {
	switch {
	case f.must("line"):
		return maxLineRunes
	case f.must("short"), f.must("glob"), f.must("path"):
		return maxShortRunes
	}
	return maxTextRunes
}

type enumeration interface{ choices() []string }

func choicesOf(goType reflect.Type) []string {
	if goType == nil || goType.Kind() != reflect.String {
		return nil
	}
	if values, is := reflect.Zero(goType).Interface().(enumeration); is {
		return values.choices()
	}
	return nil
}

var (
	timeType    = reflect.TypeFor[time.Time]()
	knownFields sync.Map
)

func fieldsOf(goType reflect.Type) []field {
	if known, found := knownFields.Load(goType); found {
		return known.([]field)
	}
	var fields []field
	for index := range goType.NumField() {
		if declared := goType.Field(index); !declared.Anonymous {
			name, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
			fields = append(fields, field{
				name: name, doc: declared.Tag.Get("doc"), index: index, goType: declared.Type,
				musts: strings.Split(declared.Tag.Get("must"), ","), optional: options != "",
			})
		}
	}
	knownFields.Store(goType, fields)
	return fields
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// plain is a member's name as it is compared, so that depends_on is dependsOn.
func plain(name string) string { return strings.ToLower(separators.Replace(name)) }

func fieldNamed(fields []field, name string) (field, bool) {
	wanted := plain(name)
	at := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, wanted) })
	if at < 0 {
		return field{}, false
	}
	return fields[at], true
}

func memberPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

func itemPath(parent string, index int) string { return parent + "[" + strconv.Itoa(index) + "]" }
