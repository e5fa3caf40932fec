package filetool_test

import (
	"os"
	"strings"
	"testing"
)

const salesNotebook = `{
 "cells": [
  {"cell_type": "markdown", "id": "title", "metadata": {}, "source": ["# Sales\n", "By month"]},
  {"cell_type": "code", "execution_count": 3, "id": "load", "metadata": {}, "source": "load()", "outputs": [
   {"output_type": "stream", "name": "stdout", "text": ["10%\r"]},
   {"output_type": "stream", "name": "stdout", "text": ["100%\n"]},
   {"output_type": "execute_result", "data": {"text/html": "<table>", "text/plain": ["   a\n", "0  1"]}},
   {"output_type": "display_data", "data": {"image/png": "UE5H\n", "text/plain": "<Figure>"}},
   {"output_type": "display_data", "data": {"application/json": {"a": NaN}, "text/plain": "<JSON object>"}},
   {"output_type": "display_data", "data": {"application/vnd.plotly.v1+json": {}}},
   {"output_type": "error", "ename": "KeyError", "evalue": "'b'", "traceback": ["\u001b[0;31mline 1\u001b[0m"]}]}
 ],
 "metadata": {}, "nbformat": 4, "nbformat_minor": 5
}`

func (b bench) mentions(name string, a args, parts ...string) {
	b.t.Helper()
	got := b.call(name, a).Content
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.t.Errorf("%s %v lacks %q:\n%.3000s", name, a, part, got)
		}
	}
}

func TestReadJupyterNotebook(t *testing.T) {
	b := newBench(t, map[string]string{"a.IPYNB": "\uFEFF" + strings.ReplaceAll(salesNotebook, "\n", "\r\n"), "broken.ipynb": "{\n\"cells\" []}", "empty.ipynb": ""})
	got := b.call("file_read", args{"path": "a.IPYNB"})
	_, cells, _ := strings.Cut(got.Content, "\n")
	const want = "[Cell 1: markdown, id title]\n# Sales\nBy month\n\n[Cell 2: code, id load, execution count 3]\nload()\n" +
		"[Output, stdout]\n100%\n[Output]\n   a\n0  1\n[Output: image 1 of cell 2, 3 bytes]\n[Output, application/json]\n{\"a\":NaN}\n" +
		"[Output, not shown: application/vnd.plotly.v1+json]\n[Error]\nKeyError: 'b'\nline 1"
	if cells != want || len(got.Pictures) != 1 || string(got.Pictures[0].Data) != "PNG" || got.Display.Summary != "Read a.IPYNB, cells 1–2" || got.Display.Line != 3 {
		t.Errorf("got %+v", got)
	}
	b.mentions("file_read", args{"path": "a.IPYNB", "limit": 1}, "notebook_edit", "By month\n[Showing up to cell 1 of 2. Continue with offset 2.]")
	b.mentions("file_read", args{"path": "a.IPYNB", "offset": 13, "column": 1}, "13\t \"metadata\": {}")
	b.refuses("file_read", args{"path": "a.IPYNB", "offset": 13}, "offset counts cells")
	b.mentions("file_read", args{"path": "broken.ipynb"}, "plain text, because its JSON is wrong at line 2, column 9", "2\t\"cells\" []}")
	b.says("file_read", args{"path": "empty.ipynb"}, "[The file is empty.]", "Read empty.ipynb, which is empty")
	b.refuses("file_read", args{"path": "a.ipynbb"}, "Did you mean")
}

func TestReadLongOutputs(t *testing.T) {
	cell := `{"cell_type": "code", "source": "", "outputs": [{"output_type": "stream", "name": "stdout", "text": "` + strings.Repeat("я", 700) + "middle" + strings.Repeat("я", 700) + `"}]}`
	b := newBench(t, map[string]string{"a.ipynb": `{"cells": [` + strings.Repeat(cell+",", 99) + cell + `]}`})
	b.mentions("file_read", args{"path": "a.ipynb"}, "я\n[… 806 bytes cut …]\nя", "of 100. Continue with offset", "with limit 1")
	b.mentions("file_read", args{"path": "a.ipynb", "offset": 100, "limit": 1}, "[Cell 100: code]", "яmiddleя")
	if size := len(b.call("file_read", args{"path": "a.ipynb"}).Content); size > b.session.Limits().ResultBytes {
		t.Errorf("a page took %d bytes", size)
	}
}

func TestNotebookEdit(t *testing.T) {
	b := newBench(t, map[string]string{"a.ipynb": salesNotebook, "a.py": ""})
	replace := args{"notebook_path": "a.ipynb", "cell_id": "load", "new_source": "load(2)"}
	b.refuses("notebook_edit", replace, "read it with file_read first")
	b.call("file_read", args{"path": "a.ipynb"})
	for reason, a := range map[string]args{
		"no cell has the id":     {"cell_id": "lode", "new_source": ""},
		"there is no cell 0":     {"cell": 0, "edit_mode": "delete"},
		"there is no cell 3":     {"cell": 3, "edit_mode": "insert", "new_source": ""},
		"that of cell 2, not 1":  {"cell": 1, "cell_id": "load", "new_source": ""},
		"give the cell":          {"new_source": ""},
		"give new_source":        {"cell": 1},
		"code, markdown or raw":  {"cell": 1, "cell_type": "python"},
		"not a Jupyter notebook": {"notebook_path": "a.py", "cell": 1, "new_source": ""},
	} {
		a["path"] = "a.ipynb"
		b.refuses("notebook_edit", a, reason)
	}
	action := b.prepare("notebook_edit", replace)
	if action.Intent.Diff == nil || !strings.Contains(action.Intent.Diff.Unified, "load(2)") || action.Edit.Before != salesNotebook {
		t.Errorf("got %+v", action.Intent)
	}
	b.Expect("a.ipynb", salesNotebook)
	b.says("notebook_edit", replace, "Replaced cell 2 of 2 (code, id load) in a.ipynb. Its outputs were cleared.", "Edited a.ipynb")
	b.mentions("notebook_edit", args{"path": "a.ipynb", "edit_mode": "insert", "cell": 0, "new_source": "top"}, "Inserted cell 1 of 3 (code, id ")
	b.mentions("notebook_edit", args{"path": "a.ipynb", "cell": 2, "cell_type": "raw"}, "(raw, id title)")
	b.mentions("notebook_edit", args{"path": "a.ipynb", "edit_mode": "delete", "cell": 1}, "Deleted cell 1")
	b.Expect("a.ipynb", `{
 "cells": [
  {"cell_type": "raw", "id": "title", "metadata": {}, "source": ["# Sales\n", "By month"]},
  {"cell_type": "code", "execution_count": null, "id": "load", "metadata": {}, "source": "load(2)", "outputs": []}
 ],
 "metadata": {}, "nbformat": 4, "nbformat_minor": 5
}`)

	for _, source := range []string{"one", "two"} {
		b.call("notebook_edit", args{"path": "new/b.ipynb", "edit_mode": "insert", "new_source": source})
	}
	b.mentions("file_read", args{"path": "new/b.ipynb"}, "one\n\n[Cell 2: code")
}

func TestNotebookThatChangedSinceItWasRead(t *testing.T) {
	b := newBench(t, map[string]string{"a.ipynb": salesNotebook})
	b.call("file_read", args{"path": "a.ipynb"})
	changed := strings.NewReplacer("By month", "By week", `"cells": [`, `"cells": [{"cell_type": "raw", "source": "new"},`).Replace(salesNotebook)
	b.Must(os.WriteFile(b.Abs("a.ipynb"), []byte(changed), 0o644))

	b.refuses("notebook_edit", args{"path": "a.ipynb", "cell_id": "title", "new_source": ""}, "Read that cell again")
	b.refuses("notebook_edit", args{"path": "a.ipynb", "cell": 2, "edit_mode": "delete"}, "Read that cell again")
	for _, source := range []string{"load(2)", "load(3)"} {
		b.call("notebook_edit", args{"path": "a.ipynb", "cell_id": "load", "new_source": source})
	}
	b.mentions("file_read", args{"path": "a.ipynb", "offset": 2, "limit": 1}, "By week")
	b.call("notebook_edit", args{"path": "a.ipynb", "cell": 2, "edit_mode": "delete"})
	b.refuses("file_write", args{"path": "a.ipynb", "content": `{"cells": []}`}, "has changed since")
	b.call("file_read", args{"path": "a.ipynb"})
	b.call("file_write", args{"path": "a.ipynb", "content": `{"cells": []}`})
}

func TestOtherEditsCannotBreakANotebook(t *testing.T) {
	b := newBench(t, map[string]string{"a.ipynb": salesNotebook, "broken.ipynb": "{{{"})
	b.refuses("file_write", args{"path": "new.ipynb", "content": "[Cell 1: code]\nx"}, "notebook_edit")
	b.refuses("file_patch", args{"path": "a.ipynb", "search": "load()", "replace": `load("x")`}, "would no longer open")
	b.refuses("file_patch", args{"path": "a.ipynb", "search": "# Sales\nBy month", "replace": ""}, "notebook_edit")
	b.refuses("apply_patch", args{"input": "*** Begin Patch\n*** Update File: a.ipynb\n@@\n- ],\n+ ]\n*** End Patch"}, "would no longer open")
	b.Expect("a.ipynb", salesNotebook)
	b.call("file_patch", args{"path": "a.ipynb", "search": "load()", "replace": "load(1)"})
	b.call("file_patch", args{"path": "broken.ipynb", "search": "{{{", "replace": "{{"})
}

func TestAmendNotebookEdit(t *testing.T) {
	before := strings.Replace(salesNotebook, "UE5H", strings.Repeat("UE5H", 100), 1)
	b := newBench(t, map[string]string{"a.ipynb": before})
	b.call("file_read", args{"path": "a.ipynb"})
	action := b.prepare("notebook_edit", args{"path": "a.ipynb", "cell": 2, "new_source": "theirs"})
	_, err := action.Edit.Amend(action.Edit.After[1:])
	b.ExpectError(err, "would no longer open")
	mine := strings.Replace(action.Edit.After, "theirs", "mine", 1)
	action, err = action.Edit.Amend(mine)
	b.Must(err)
	result, err := action.Run(t.Context())
	b.Must(err)
	b.Expect("a.ipynb", mine)
	if !strings.Contains(result.Content, `"UE5HUE5HUE5H… (402 characters)"`) {
		t.Errorf("got %s", result.Content)
	}
}
