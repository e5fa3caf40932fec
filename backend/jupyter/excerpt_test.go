package jupyter_test

import (
	"strings"
	"testing"
)

func TestExcerptSaysWhereToGoOn(t *testing.T) {
	notebook := parse(t, `{"cells": [{"cell_type": "raw", "source": "one"}, {"cell_type": "raw", "source": "two"}]}`)
	for limit, end := range map[int]string{100: "one\n\n[Cell 2: raw]\ntwo", 20: "one\n[Cut to fit. file_read has the rest, from offset 2.]", 5: "from offset 1.]"} {
		if text, whole := notebook.Excerpt(limit); !strings.HasSuffix(text, end) || whole != (limit == 100) {
			t.Errorf("in %d bytes: got %q, %t", limit, text, whole)
		}
	}
}
