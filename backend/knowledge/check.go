package knowledge

import (
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"transom/backend/secret"
)

const (
	commitPattern = `^[0-9a-f]{7,64}$`
	branchPattern = `^[A-Za-z0-9_][A-Za-z0-9_./-]*$`
)

var (
	commitForm = regexp.MustCompile(commitPattern)
	branchForm = regexp.MustCompile(branchPattern)
	driveForm  = regexp.MustCompile(`^[A-Za-z]:/`)
)

// Validate tidies a value as a write would, and returns the *KnowledgeFault for which a write would refuse it. It takes a pointer.
func Validate(value any) error {
	if fault := check(value, ""); fault != nil {
		return fault
	}
	return nil
}

// named is a file whose id is the name of its file or folder.
type named interface{ id() *string }

func (t *Task) id() *string        { return &t.ID }
func (r *ProjectRule) id() *string { return &r.ID }
func (c *Component) id() *string   { return &c.ID }

func check(value any, name string) *KnowledgeFault {
	if fault := tidy(reflect.ValueOf(value).Elem(), field{}, ""); fault != nil {
		return fault
	}
	if own, is := value.(named); is && name != "" {
		if id := *own.id(); id != "" && id != name {
			return faultAt("id", "It must be %s, the name under which it is filed.", shown(name))
		}
		*own.id() = name
	}
	if whole, is := value.(interface{ check() *KnowledgeFault }); is {
		return whole.check()
	}
	return nil
}

func tooMany(at string, most int) *KnowledgeFault {
	return faultAt(at, "It has over %d items. Shorten it.", most)
}

// tidy gives a value its one stored form, and checks each of its parts alone.
func tidy(value reflect.Value, declared field, at string) *KnowledgeFault {
	switch value.Kind() {
	case reflect.String:
		text := tidyText(value.String(), declared)
		value.SetString(text)
		return checkText(text, declared, at)
	case reflect.Pointer:
		if !value.IsNil() {
			return tidy(value.Elem(), declared, at)
		}
	case reflect.Slice:
		return tidyList(value, declared, at)
	case reflect.Int, reflect.Int64:
		if value.Int() < 0 {
			return faultAt(at, "It must not be negative.")
		}
	case reflect.Struct:
		if value.Type() == timeType {
			value.Set(reflect.ValueOf(value.Interface().(time.Time).UTC().Truncate(time.Second)))
			return nil
		}
		for _, member := range fieldsOf(value.Type()) {
			if fault := tidy(value.Field(member.index), member, memberPath(at, member.name)); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// tidyList drops empty texts, and copies the list so that the caller's stays as it is.
func tidyList(list reflect.Value, declared field, at string) *KnowledgeFault {
	if list.Len() > maxListItems {
		return tooMany(at, maxListItems)
	}
	kept := reflect.MakeSlice(list.Type(), 0, list.Len())
	for i := range list.Len() {
		if item := list.Index(i); item.Kind() != reflect.String || strings.TrimSpace(item.String()) != "" {
			kept = reflect.Append(kept, item)
			if fault := tidy(kept.Index(kept.Len()-1), declared, itemPath(at, i)); fault != nil {
				return fault
			}
		}
	}
	list.Set(kept)
	return nil
}

func tidyText(text string, declared field) string {
	text = secret.Scrub(strings.ToValidUTF8(text, "\uFFFD"))
	if declared.must("path") {
		return strings.TrimPrefix(text, "./") // any other character may be part of a file's name
	}
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	switch {
	case declared.must("id"), declared.must("commit"), choicesOf(declared.goType) != nil:
		return strings.ToLower(text)
	case declared.must("glob"):
		if !strings.Contains(text, "/") {
			text = strings.ReplaceAll(text, `\`, "/") // as typed on Windows
		}
		if text != "./" {
			return strings.TrimPrefix(text, "./")
		}
	case declared.must("line"):
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
	}
	return text
}

func checkText(text string, declared field, at string) *KnowledgeFault {
	choices := choicesOf(declared.goType)
	switch {
	case text == "" && !declared.must("given"):
		return nil
	case choices != nil && !slices.Contains(choices, text):
		return faultAt(at, "It must be one of %s, not %s.", strings.Join(choices, ", "), shown(text))
	case text == "":
		return faultAt(at, "It is missing or empty. Fill it in.")
	case len(text) > declared.maxRunes() && utf8.RuneCountInString(text) > declared.maxRunes():
		return faultAt(at, "It has over %d characters. Shorten it.", declared.maxRunes())
	}
	return checkForm(text, declared, at)
}

func checkForm(text string, declared field, at string) *KnowledgeFault {
	switch {
	case declared.must("id") && !IsID(text):
		return faultAt(at, "%s is no id. Use up to %d of a-z, 0-9, - and _, such as %s.", shown(text), maxIDLength, Slug(text, "item"))
	case declared.must("commit") && !commitForm.MatchString(text):
		return faultAt(at, "%s is not a git hash.", shown(text))
	case declared.must("branch") && (!branchForm.MatchString(text) || strings.Contains(text, "..")):
		return faultAt(at, "%s is not a branch's name.", shown(text))
	case (declared.must("glob") || declared.must("path")) && leavesProject(text):
		return faultAt(at, "%s must start at the project's folder, and stay in it.", shown(text))
	case declared.must("glob") && !doublestar.ValidatePattern(text):
		return faultAt(at, "%s is not a valid glob. Close its brackets.", shown(text))
	}
	return nil
}

func leavesProject(name string) bool {
	return path.IsAbs(name) || driveForm.MatchString(name) || strings.ContainsRune(name, 0) || slices.Contains(strings.Split(name, "/"), "..")
}
