package knowledge

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"transom/backend/located"
	"transom/backend/textfile"
)

// lines has the line of each field path in a file.
type lines map[string]int

// of returns the line of a field or, if it is missing, of what should hold it.
func (l lines) of(path string) int {
	for path != "" && l[path] == 0 {
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
	return l[path]
}

func faultAt(path, format string, arguments ...any) *KnowledgeFault {
	return &KnowledgeFault{Field: path, Message: fmt.Sprintf(format, arguments...)}
}

func shown(text string) string { return strconv.Quote(textfile.Shorten(text, 60)) }

// decode fills the struct behind into from a file's text, and checks it. Name is the id that the file's place gives it, if any.
func decode(file, text, name string, into any) *KnowledgeFault {
	if line := conflictLine(text); line > 0 {
		return &KnowledgeFault{File: file, Line: line, Message: "It holds a git conflict. Resolve it."}
	}
	root, broken := located.ParseJSON(file, text)
	if broken != nil {
		return &KnowledgeFault{File: file, Line: broken.Line, Message: broken.Message}
	}
	if root.Kind != located.Object {
		return &KnowledgeFault{File: file, Line: root.Line, Message: "It must hold a JSON object. Restore it, or delete it."}
	}
	if fault := checkVersion(root.Get("version")); fault != nil {
		fault.File, fault.Line = file, root.Get("version").Line
		return fault
	}
	where := lines{}
	fault := where.fill(reflect.ValueOf(into).Elem(), root, "")
	if fault == nil {
		fault = check(into, name)
	}
	if fault != nil {
		fault.File, fault.Line = file, where.of(fault.Field)
	}
	return fault
}

func conflictLine(text string) int {
	at := strings.Index("\n"+text, "\n<<<<<<< ")
	if at < 0 {
		return 0
	}
	return strings.Count(text[:at], "\n") + 1
}

// checkVersion takes a file without one for the first format, since people leave it out.
func checkVersion(version located.Value) *KnowledgeFault {
	number, err := strconv.ParseFloat(strings.TrimSpace(version.Text), 64)
	switch {
	case version.Kind == located.Absent, err == nil && number == Format:
		return nil
	case err == nil && number > Format:
		return faultAt("version", "A newer Transom wrote it, in format %v. Update Transom to use it.", number)
	}
	return faultAt("version", "It must be %d.", Format)
}

func (l lines) fill(into reflect.Value, from located.Value, path string) *KnowledgeFault {
	l[path] = from.Line
	switch {
	case from.Kind == located.Absent:
		return nil
	case into.Kind() == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return l.fill(into.Elem(), from, path)
	case into.Kind() == reflect.Slice:
		return l.fillList(into, from, path)
	case into.Kind() == reflect.Struct && into.Type() != timeType:
		return l.fillObject(into, from, path)
	}
	return fillScalar(into, from, path)
}

func (l lines) fillList(into reflect.Value, from located.Value, path string) *KnowledgeFault {
	items := from.Items
	switch {
	case from.Kind == located.Text && into.Type().Elem().Kind() == reflect.String:
		items = []located.Value{from}
	case from.Kind != located.List:
		return faultAt(path, "It must be a list.")
	}
	if len(items) > maxListItems {
		return tooMany(path, maxListItems)
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if fault := l.fill(into.Index(i), item, itemPath(path, i)); fault != nil {
			return fault
		}
	}
	return nil
}

func (l lines) fillObject(into reflect.Value, from located.Value, path string) *KnowledgeFault {
	if from.Kind != located.Object {
		return faultAt(path, "It must be an object.")
	}
	fields := fieldsOf(into.Type())
	for _, member := range from.Items {
		field, known := fieldNamed(fields, member.Name)
		at := memberPath(path, field.name)
		switch {
		case !known:
			// Any other member is the user's own, and is kept.
			if meant := misspelt(member.Name, fields, from); meant != "" {
				at = memberPath(path, member.Name)
				l[at] = member.Line
				return faultAt(at, "There is no such field. Did you mean %s?", meant)
			}
		case l[at] != 0:
			l[at] = member.Line
			return faultAt(at, "It is given twice. Keep one.")
		default:
			if fault := l.fill(into.Field(field.index), member, at); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// misspelt returns the field that object lacks, and whose name is one slip from name.
func misspelt(name string, fields []field, object located.Value) string {
	const shortest = 4
	for _, field := range fields {
		if len(field.name) >= shortest && oneSlipApart(plain(name), plain(field.name)) && object.Get(field.name).Kind == located.Absent {
			return field.name
		}
	}
	return ""
}

// oneSlipApart reports whether a letter is missing, added, or swapped with the next.
func oneSlipApart(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	same := 0
	for same < len(a) && a[same] == b[same] {
		same++
	}
	a, b = a[same:], b[same:]
	return len(b) == len(a)+1 && a == b[1:] || len(a) == len(b) && len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

var timeLayouts = []string{time.RFC3339Nano, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly}

// isoSigns mends the ways in which people write a time that begins with its year.
var isoSigns = strings.NewReplacer("/", "-", " ", "T")

func fillScalar(into reflect.Value, from located.Value, path string) *KnowledgeFault {
	word := strings.TrimSpace(from.Text)
	switch into.Kind() {
	case reflect.String:
		if !from.IsScalar() {
			return faultAt(path, "It must be text in quotes.")
		}
		into.SetString(from.Text)
	case reflect.Bool:
		if !slices.Contains([]string{"true", "false"}, strings.ToLower(word)) {
			return faultAt(path, "It must be true or false.")
		}
		into.SetBool(from.IsTrue())
	case reflect.Struct:
		for _, layout := range timeLayouts {
			if moment, err := time.Parse(layout, isoSigns.Replace(word)); err == nil {
				into.Set(reflect.ValueOf(moment))
				return nil
			}
		}
		return faultAt(path, "It must be a time such as 2026-01-31T09:30:00Z.")
	default:
		number, err := strconv.ParseInt(strings.TrimSuffix(word, ".0"), 10, 64)
		if err != nil {
			return faultAt(path, "It must be a whole number.")
		}
		into.SetInt(number)
	}
	return nil
}
