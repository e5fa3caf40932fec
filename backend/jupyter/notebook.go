// Package jupyter reads Jupyter notebooks (nbformat 4), shows their cells as text, and works out edits
// that leave the rest of the JSON as it is.
package jupyter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// The types of a cell.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Empty is a new notebook, as Jupyter would save it.
const Empty = `{
 "cells": [],
 "metadata": {
  "kernelspec": {
   "display_name": "Python 3",
   "language": "python",
   "name": "python3"
  },
  "language_info": {
   "name": "python"
  }
 },
 "nbformat": 4,
 "nbformat_minor": 5
}
`

// Notebook is a parsed text.
type Notebook struct {
	Cells []Cell
	// Language is that of the code cells, if the notebook names it.
	Language   string
	root, list container
}

// Cell is one cell. ID is empty in most notebooks before nbformat 4.5.
type Cell struct {
	ID, Type, Source string
	object           container
}

// IsNotebook judges a file by its name.
func IsNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }

// Parse reads clean text. Its error says where the text is wrong.
func Parse(text string) (Notebook, error) {
	if err := checkSyntax(text); err != nil {
		return Notebook{}, err
	}
	n := Notebook{root: parseContainer(text)}
	if version := n.root.get("nbformat"); version.Exists() && version.Int() != 4 {
		return Notebook{}, fmt.Errorf("it is in nbformat %d, and only 4 is read; `jupyter nbconvert --to notebook` converts it", version.Int())
	}
	if !n.root.get("cells").IsArray() {
		return Notebook{}, errors.New(`its JSON has no list named "cells"`)
	}
	n.list = containerOf(text, n.root.get("cells"))
	metadata := n.root.get("metadata")
	n.Language = cmp.Or(metadata.Get("language_info.name").Str, metadata.Get("kernelspec.language").Str)
	for i, element := range n.list.items {
		object := parseContainer(element.value.Raw)
		source, isText := multiline(object.get("source"))
		cell := Cell{cmp.Or(object.get("id").Str, object.get("metadata").Get("id").Str), object.get("cell_type").Str, source, object}
		if cell.Type == "" || !isText {
			return Notebook{}, fmt.Errorf(`cell %d, at line %d, needs a "cell_type" and a "source" that are text`, i+1, n.Line(i))
		}
		n.Cells = append(n.Cells, cell)
	}
	return n, nil
}

// Line returns the line of the JSON at which a cell begins.
func (n Notebook) Line(index int) int {
	return strings.Count(n.root.text[:n.list.items[index].start], "\n") + 1
}

func checkSyntax(text string) error {
	data := []byte(text)
	if json.Valid(data) {
		return nil
	}
	// Python writes and reads these words as numbers.
	data = regexp.MustCompile(`NaN|Infinity`).ReplaceAllFunc(data, func(word []byte) []byte { return []byte("11111111")[:len(word)] })
	wrong, isWrong := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{}))
	if !isWrong {
		return nil
	}
	before := text[:max(wrong.Offset-1, 0)]
	reason := wrong.Error()
	if strings.HasPrefix(text[len(before):], "<<<<<<<") {
		reason = "a merge conflict begins there"
	}
	return fmt.Errorf("its JSON is wrong at line %d, column %d: %s", strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n'), reason)
}

// multiline reads a string, or a list of them. What is absent counts as empty.
func multiline(value gjson.Result) (text string, isText bool) {
	var joined strings.Builder
	for _, line := range value.Array() {
		if line.Type != gjson.String {
			return "", false
		}
		joined.WriteString(line.Str)
	}
	return joined.String(), true
}
