// Package codestyle reads what .editorconfig files say about a file.
package codestyle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/editorconfig/editorconfig-core-go/v2"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	configName = ".editorconfig"
	maxWidth   = 16
	latin1     = "ISO-8859-1"
)

// CodeStyle has the zero value for whatever no .editorconfig sets. IndentStyle is "tab" or "space".
type CodeStyle struct {
	IndentStyle  string        `json:"indentStyle"`
	IndentSize   int           `json:"indentSize"`
	TabWidth     int           `json:"tabWidth"`
	NewFile      textfile.Form `json:"newFile"`
	TrimSpaces   bool          `json:"trimSpaces"`
	FinalNewline bool          `json:"finalNewline"`
	// Problem says why an .editorconfig, or a value in one, was left out.
	Problem string `json:"problem"`
}

var (
	indentStyles = map[string]string{"tab": "tab", "space": "space"}
	lineEndings  = map[string]string{"lf": textfile.LF, "crlf": textfile.CRLF, "cr": textfile.CR}
	encodings    = map[string]string{
		"utf-8": "UTF-8", "utf-8-bom": "UTF-8 with BOM", "latin1": latin1,
		"utf-16le": "UTF-16 LE with BOM", "utf-16be": "UTF-16 BE with BOM",
	}
	// The library knows this key only in small letters.
	rootKey = regexp.MustCompile(`(?im)^\s*root\b`)
	// The library spells out each number of a range.
	hugeRange = regexp.MustCompile(`\d{5}\.\.|\.\.[+-]?\d{5}`)
)

// Of reads the .editorconfig files from a file's folder upwards. As the format asks, unknown values are ignored.
func Of(project *workspace.Workspace, file workspace.Path) CodeStyle {
	values, problem := map[string]string{}, ""
	for dir, last := filepath.Dir(file.Abs), file.Abs; dir != last; dir, last = filepath.Dir(dir), dir {
		config := filepath.Join(dir, configName)
		root, err := collect(values, project, config, filepath.ToSlash(file.Abs[len(dir):]))
		if err != nil && !workspace.IsMissing(err) {
			problem = fmt.Sprintf("%s is ignored: %s", project.PathOf(config).Name, strings.TrimSpace(err.Error()))
		}
		if root {
			break
		}
	}
	return CodeStyle{
		IndentStyle:  indentStyles[values["indent_style"]],
		IndentSize:   cmp.Or(width(values["indent_size"]), width(values["tab_width"])),
		TabWidth:     cmp.Or(width(values["tab_width"]), width(values["indent_size"])),
		NewFile:      textfile.Form{Encoding: encodings[values["charset"]], LineEnding: lineEndings[values["end_of_line"]]},
		TrimSpaces:   values["trim_trailing_whitespace"] == "true",
		FinalNewline: values["insert_final_newline"] == "true",
		Problem:      cmp.Or(problem, unknownValue(values)),
	}
}

// EncodingOf returns the encoding to read a file in, or "" to have it detected.
// Of the charsets, only Latin-1 leaves no mark, so it holds unless the bytes are plainly Unicode.
func (s CodeStyle) EncodingOf(path workspace.Path) string {
	if s.NewFile.Encoding != latin1 {
		return ""
	}
	file, err := path.ReadText()
	ascii := utf8.RuneCountInString(file.Text) == len(file.Text) && file.Encoding == "UTF-8"
	if err != nil || strings.HasPrefix(file.Encoding, "UTF-") && !ascii {
		return ""
	}
	return latin1
}

// collect adds what one file says about name to the values that nearer files have set.
// The library's own search would wait on a pipe, and reads only UTF-8.
func collect(values map[string]string, project *workspace.Workspace, config, name string) (root bool, err error) {
	path, err := project.Resolve(config)
	if err != nil {
		return false, err
	}
	file, err := path.ReadText()
	if err != nil {
		return false, err
	}
	parsed, _, err := editorconfig.ParseGraceful(strings.NewReader(rootKey.ReplaceAllString(file.Text, "root")))
	if err != nil {
		return false, err
	}
	for _, section := range parsed.Definitions {
		if hugeRange.MatchString(section.Selector) {
			return parsed.Root, errors.New("a range of numbers in it goes beyond 9999")
		}
	}
	definition, err := definitionFor(parsed, name)
	if err != nil {
		return parsed.Root, err
	}
	for key, value := range definition.Raw {
		values[key] = cmp.Or(values[key], strings.ToLower(value))
	}
	return parsed.Root, nil
}

// definitionFor survives the library, which panics on a pattern that ends in "[".
func definitionFor(parsed *editorconfig.Editorconfig, name string) (_ *editorconfig.Definition, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a section's pattern in it is not valid")
		}
	}()
	return parsed.GetDefinitionForFilename(name)
}

// unknownValue names the first value that has no effect, since it is likely a slip.
func unknownValue(values map[string]string) string {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if value := values[key]; value != "" && value != "unset" && !understood(key, value) {
			return fmt.Sprintf("In .editorconfig, %s can't be %q, so that line is ignored.", key, value)
		}
	}
	return ""
}

func understood(key, value string) bool {
	switch key {
	case "indent_style":
		return indentStyles[value] != ""
	case "indent_size", "tab_width":
		return value == "tab" || width(value) > 0
	case "charset":
		return encodings[value] != ""
	case "end_of_line":
		return lineEndings[value] != ""
	case "trim_trailing_whitespace", "insert_final_newline":
		return value == "true" || value == "false"
	}
	return true
}

func width(value string) int {
	if number, err := strconv.Atoi(value); err == nil && number > 0 && number <= maxWidth {
		return number
	}
	return 0
}
