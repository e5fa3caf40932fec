package jupyter_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"transom/backend/diff"
	"transom/backend/jupyter"
	"transom/backend/textfile"
)

// saver writes notebooks as one program would. An edit is right if it gives the bytes that the saver would.
type saver struct {
	indent, comma, colon, lineEnd, bom, final string
	ascii, stringSource, typeLast             bool
	minor                                     int
}

type cell struct {
	kind, id, source string
	ran              bool
}

func (s saver) wrap(brackets string, depth int, items ...string) string {
	if len(items) == 0 {
		return brackets
	}
	if s.indent == "" {
		return brackets[:1] + strings.Join(items, s.comma) + brackets[1:]
	}
	line := s.lineEnd + strings.Repeat(s.indent, depth)
	return brackets[:1] + line + s.indent + strings.Join(items, ","+line+s.indent) + line + brackets[1:]
}

func (s saver) quote(text string) string {
	pairs := []string{`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x1b", `\u001b`}
	if s.ascii {
		pairs = append(pairs, "é", `\u00e9`, "😀", `\ud83d\ude00`)
	}
	return `"` + strings.NewReplacer(pairs...).Replace(text) + `"`
}

func (s saver) cell(c cell) string {
	source := s.quote(c.source)
	if !s.stringSource {
		var lines []string
		for line := range strings.Lines(c.source) {
			lines = append(lines, s.quote(line))
		}
		source = s.wrap("[]", 3, lines...)
	}
	values := map[string]string{"cell_type": s.quote(c.kind), "metadata": "{}", "source": source}
	if c.id != "" {
		values["id"] = s.quote(c.id)
	}
	if c.ran {
		values["execution_count"], values["outputs"] = "7", `[{"output_type" : "stream","name":"stdout", "text":"a\/b ] }"}]`
	} else if c.kind == jupyter.Code {
		values["execution_count"], values["outputs"] = "null", "[]"
	}
	order := []string{"cell_type", "execution_count", "id", "metadata", "outputs", "source"}
	if s.typeLast {
		order = []string{"source", "metadata", "id", "cell_type", "execution_count", "outputs"}
	}
	var members []string
	for _, name := range order {
		if value, has := values[name]; has {
			members = append(members, s.quote(name)+s.colon+value)
		}
	}
	return s.wrap("{}", 2, members...)
}

func (s saver) save(cells []cell) string {
	var saved []string
	for _, each := range cells {
		saved = append(saved, s.cell(each))
	}
	return s.bom + s.wrap("{}", 0,
		`"metadata"`+s.colon+`{"cells":1.50e0,"title":`+s.quote("é")+"}",
		`"cells"`+s.colon+s.wrap("[]", 1, saved...),
		`"nbformat"`+s.colon+"4",
		`"nbformat_minor"`+s.colon+fmt.Sprint(s.minor),
	) + strings.ReplaceAll(s.final, "\n", s.lineEnd)
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestEditsLeaveTheRestByteForByte(t *testing.T) {
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 0))
		either := func() bool { return pick(random, true, false) }
		s := saver{
			pick(random, "", " ", "  ", "\t"), pick(random, ",", ", "), pick(random, ":", ": "), pick(random, "\n", "\r\n"),
			pick(random, "", "\uFEFF"), pick(random, "", "\n"), either(), either(), either(), pick(random, 2, 5),
		}
		newCell := func() cell {
			c := cell{kind: pick(random, jupyter.Code, jupyter.Markdown, jupyter.Raw)}
			for range random.IntN(6) {
				c.source += pick(random, "x = 1", "\n", "\n", "\r\n", "é", "😀", `"]},`, `\u00e9`, "\t", "\x1b", "<a>&", "NaN")
			}
			return c
		}
		cells := []cell{{kind: jupyter.Code, source: "first\nlines", ran: true}}
		if s.minor == 5 {
			cells[0].id = "first"
		}
		for step := range 8 {
			file, _ := textfile.Decode([]byte(s.save(cells)))
			notebook := parse(t, file.Text)
			at, next := random.IntN(len(cells)), newCell()
			var edit diff.Edit
			switch operation := random.IntN(4); {
			case operation == 0 && len(cells) > 1:
				edit, cells = notebook.Delete(at), slices.Delete(cells, at, at+1)
			case operation == 1 && (next.kind != cells[at].kind || next.source != cells[at].source):
				next.id = cells[at].id
				edit, cells[at] = notebook.Replace(at, next.kind, next.source), next
			default:
				at += random.IntN(2)
				edit, cells = notebook.Insert(at, next.kind, next.source), slices.Insert(cells, at, next)
				if s.minor == 5 {
					cells[at].id = parse(t, apply(file.Text, edit)).Cells[at].ID
				}
			}
			edited, err := file.WithEdits([]diff.Edit{edit})
			if want := s.save(cells); err != nil || string(edited.Bytes()) != want {
				t.Fatalf("seed %d, step %d: %v\nfrom %q\ngot  %q\nwant %q", seed, step, err, file.Bytes(), edited.Bytes(), want)
			}
		}
	}
}

func parse(t *testing.T, text string) jupyter.Notebook {
	t.Helper()
	notebook, err := jupyter.Parse(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return notebook
}

func apply(text string, edit diff.Edit) string {
	return text[:edit.Start] + edit.New + text[edit.End:]
}

func TestFirstAndLastCell(t *testing.T) {
	text := apply(jupyter.Empty, parse(t, jupyter.Empty).Insert(0, jupyter.Code, "a\nb"))
	notebook := parse(t, text)
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	if want, _ := json.MarshalIndent(value, "", " "); text != string(want)+"\n" || len(notebook.Cells[0].ID) != 8 {
		t.Errorf("got %s", text)
	}
	if got := apply(text, notebook.Delete(0)); got != jupyter.Empty {
		t.Errorf("got %s", got)
	}
}

func TestReplaceKeepsWhatItCan(t *testing.T) {
	const before = `{"cells": [{"cell_type": "markdown", "attachments": {}, "metadata": {"tags": ["a"]}, "source": ["\u0061\/\n", "\u003cb"]}], "x": NaN}`
	notebook := parse(t, before)
	for _, c := range []struct{ kind, source, want string }{
		{jupyter.Markdown, "a/\n<b", before},
		{jupyter.Markdown, "a/\n>", strings.Replace(before, `\u003cb`, `\u003e`, 1)},
		{jupyter.Code, "", `{"cells": [{"cell_type": "code", "metadata": {"tags": ["a"]}, "source": [], "execution_count": null, "outputs": []}], "x": NaN}`},
	} {
		if got := apply(before, notebook.Replace(0, c.kind, c.source)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"{\n \"cells\": [,]\n}":             "line 2, column 12: invalid character ','",
		"{\n<<<<<<< HEAD\n":                 "line 2, column 1: a merge conflict",
		"{\"cells\": [":                     "unexpected end",
		"":                                  "unexpected end",
		"[1]":                               `no list named "cells"`,
		`"cells"`:                           `no list named "cells"`,
		`{"nbformat": 3, "worksheets": []}`: "nbformat 3",
		"{\"cells\": [\n7]}":                "cell 1, at line 2, needs",
		`{"cells": [{"cell_type": "code", "source": [1]}]}`: "cell 1",
		strings.Repeat("[", 20000):                          "max depth",
	} {
		if _, err := jupyter.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", text, err, want)
		}
	}
}
