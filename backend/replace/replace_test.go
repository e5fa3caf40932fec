package replace

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"transom/backend/search"
	"transom/backend/workspace/workspacetest"
)

func replacerOf(p workspacetest.Project) *Replacer {
	return &Replacer{Workspace: p.Workspace, Announce: func(_ []string, write func() error) error { return write() }}
}

// planned has the edits that the page would make of a search's hits.
func planned(t *testing.T, p workspacetest.Project, old, replacement string) (files []FileHitEdits) {
	text, err := search.NewText(search.TextQuery{Text: old})
	p.Must(err)
	text.Sweep(t.Context(), p.Root(), nil, func(found []search.FileHits) {
		for _, file := range found {
			edits := FileHitEdits{Path: file.Path, Version: file.Version}
			for _, hit := range file.Hits {
				edits.Edits = append(edits.Edits, HitEdit{hit.From, hit.From + len(utf16.Encode([]rune(hit.Text))), replacement})
			}
			files = append(files, edits)
		}
	})
	return files
}

func inWindows1251(text string) string {
	encoded, _ := charmap.Windows1251.NewEncoder().String("// Это обычный русский текст, и в нём есть слово " + text + ".\r\n")
	return encoded
}

func TestOnlyTheReplacedBytesChangeAndUndoRestoresThem(t *testing.T) {
	forms := func(word string) map[string]string {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("😀 " + word + "\r\n" + word)
		return map[string]string{
			"plain": "😀" + word + " " + word, "marked": "\uFEFF" + word + "\r\n", "mixed": "a\r\n" + word + "\nb\r\n" + word + "\r\n",
			"stray": "яя\xff " + word, "wide": wide, "legacy": inWindows1251(word),
		}
	}
	p := workspacetest.New(t, forms("цена"))
	p.Must(os.Chmod(p.Abs("plain"), 0o755))
	r := replacerOf(p)
	outcome, err := r.Apply(planned(t, p, "цена", "стоимость"))
	p.Must(err)
	for name, want := range forms("стоимость") {
		p.Expect(name, want)
	}
	if info, _ := os.Stat(p.Abs("plain")); runtime.GOOS != "windows" && info.Mode().Perm() != 0o755 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	_, err = r.Undo(outcome.ID)
	p.Must(err)
	for name, want := range forms("цена") {
		p.Expect(name, want)
	}
	_, err = r.Undo(outcome.ID)
	p.ExpectError(err, "too old")
}

func TestFilesThatCannotBeReplacedAreLeftAndNamed(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"changed": "x", "deleted": "x", "fine": "x", "later": "x", "legacy": inWindows1251("x"), "misfit": "x", "unsaved": "x"})
	files := planned(t, p, "x", "价")
	files[5].Edits[0].To = 9
	p.Write("changed", "x y")
	p.Must(os.Remove(p.Abs("deleted")))
	p.SetUnsaved([]string{"unsaved"})
	r := replacerOf(p)
	outcome, err := r.Apply(files)
	p.Must(err)
	var got []string
	for _, skipped := range outcome.Skipped {
		got = append(got, strings.TrimSpace(skipped.Path+" "+skipped.Cause[:min(len(skipped.Cause), 12)]))
	}
	if want := []string{"changed", "deleted", "legacy its encoding", "misfit the edits do", "unsaved"}; !slices.Equal(got, want) {
		t.Errorf("skipped %q, want %q", got, want)
	}
	p.Expect("changed", "x y")
	p.Expect("fine", "价")

	p.Write("later", "mine")
	outcome, err = r.Undo(outcome.ID)
	p.Must(err)
	p.Expect("fine", "x")
	p.Expect("later", "mine")
	if !slices.Equal(outcome.Skipped, []UnreplacedFile{{Path: "later"}}) {
		t.Errorf("the undo skipped %v", outcome.Skipped)
	}
}
