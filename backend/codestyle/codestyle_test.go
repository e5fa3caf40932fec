package codestyle

import (
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const sample = `# Shared
root = true

[*]
indent_style = space
indent_size = 2
end_of_line = crlf
charset = utf-8-bom
trim_trailing_whitespace = true
insert_final_newline = true

[*.{go,mk}]
indent_style = tab
tab_width = 8
`

func styleOf(t *testing.T, name string, configs map[string]string) CodeStyle {
	t.Helper()
	dir := t.TempDir()
	for folder, text := range configs {
		if err := workspace.WriteAtomic(filepath.Join(dir, folder, configName), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	project, err := workspace.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return Of(project, project.PathOf(filepath.Join(project.Root(), name)))
}

func TestHoweverItIsSavedItSaysTheSame(t *testing.T) {
	want := CodeStyle{
		IndentStyle: "tab", IndentSize: 2, TabWidth: 8, TrimSpaces: true, FinalNewline: true,
		NewFile: textfile.Form{Encoding: "UTF-8 with BOM", LineEnding: "CRLF"},
	}
	wide, _ := textfile.New("").Convert(sample, textfile.Form{Encoding: "UTF-16 LE with BOM", LineEnding: "CRLF"})
	for name, text := range map[string]string{
		"plain":    sample,
		"BOM":      "\uFEFF" + sample,
		"CR":       strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":   string(wide.Bytes()),
		"capitals": strings.ReplaceAll(strings.ToUpper(sample), "GO,MK", "go,mk"),
		"padded":   strings.ReplaceAll(sample, "\n", " \n\t"),
	} {
		if got := styleOf(t, "a/b.go", map[string]string{".": text}); got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheNearestFileWins(t *testing.T) {
	inner := "[*]\nindent_size = 3\ncharset = unset\ntrim_trailing_whitespace = false\n"
	want := CodeStyle{IndentStyle: "space", IndentSize: 3, TabWidth: 3, FinalNewline: true, NewFile: textfile.Form{LineEnding: "CRLF"}}
	if got := styleOf(t, "a/b/c.txt", map[string]string{".": sample, "a": inner}); got != want {
		t.Errorf("got %+v", got)
	}
	for _, root := range []string{"root = true", "Root = True"} {
		if got := styleOf(t, "a/c.txt", map[string]string{".": sample, "a": root}); got != (CodeStyle{}) {
			t.Errorf("beyond %q, got %+v", root, got)
		}
	}
}

func TestABrokenFileIsNamedAndLeftOut(t *testing.T) {
	for _, broken := range []string{"[*\n", "[{1..999999999}]\n", "[src[]\n", "\x00\x01\x02"} {
		got := styleOf(t, "a/c.txt", map[string]string{".": sample, "a": broken})
		if got.IndentSize != 2 || !strings.HasPrefix(got.Problem, "a/.editorconfig is ignored") {
			t.Errorf("%q: got %+v", broken, got)
		}
	}
}

func TestAMistypedValueIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"indent_style = spaces": `indent_style can't be "spaces"`,
		"tab_width = huge":      `tab_width can't be "huge"`,
		"charset = utf8":        `charset can't be "utf8"`,
		"indent_size = tab":     "",
		"max_line_length = off": "",
	} {
		got := styleOf(t, "a.txt", map[string]string{".": "[*]\ninsert_final_newline = true\n" + line})
		if !got.FinalNewline || !strings.Contains(got.Problem, want) || (want == "") != (got.Problem == "") {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
