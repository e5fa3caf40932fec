package service

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/textfile"
	"transom/backend/viewer"
)

func editorOn(t *testing.T, files map[string]string) (*Editor, string) {
	app, stage := newApp(t, nil)
	for name, content := range files {
		stage.Must(os.WriteFile(filepath.Join(stage.Root(), name), []byte(content), 0o600))
	}
	return &Editor{app}, stage.Root()
}

func TestFilesAreJudgedByTheirBytes(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	editor, _ := editorOn(t, map[string]string{
		"picture.txt": picture.String(), "cars.png": "BMW and others\n", "program": "\x7FELF\x00\x00\x01",
		"bundle.js": strings.Repeat("x", maxLineLength+1), "logo": `<?xml version="1.0"?><!-- Ours --><svg/>`,
		"../outside.png": picture.String(),
	})
	for name, want := range map[string]viewer.RawKind{"picture.txt": "image", "cars.png": "", "program": "binary", "bundle.js": "longLine"} {
		opened, err := editor.Open(name, "", false)
		if err != nil || (opened.Document != nil) != (want == "") || want != "" && opened.Raw.Kind != want {
			t.Errorf("%s: got %+v, %v", name, opened, err)
		}
	}
	if dump, _ := editor.Page("program", 9); !strings.HasPrefix(dump, "00000000  7f 45 4c 46 00") || !strings.HasSuffix(dump, "|.ELF...|\n") {
		t.Errorf("got %q", dump)
	}
	for name, want := range map[string]string{
		"picture.txt": "data:image/png;", "logo": "data:image/svg+xml;", "bundle.js": "not an image", "../outside.png": "outside the project",
	} {
		got, err := editor.Image(name, true)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAGigabyteIsReadAPageAtATime(t *testing.T) {
	editor, root := editorOn(t, map[string]string{"huge.log": strings.Repeat("a line\n", 40_000) + "The Needle\n"})
	if err := os.Truncate(filepath.Join(root, "huge.log"), 1<<30); err != nil {
		t.Fatal(err)
	}
	opened, err := editor.Open("huge.log", "", false)
	if err != nil || opened.Raw.Kind != viewer.RawLarge || opened.Raw.Pages != 8192 {
		t.Fatalf("got %+v, %v", opened, err)
	}
	if page, err := editor.FindPage("huge.log", "the needle", 8191); page != 2 || err != nil {
		t.Fatalf("found on page %d, %v", page, err)
	}
	if text, err := editor.Page("huge.log", 5000); len(text) != textfile.PageSize || err != nil {
		t.Fatalf("got %d bytes, %v", len(text), err)
	}
}

func TestAChosenEncodingHoldsForTheSave(t *testing.T) {
	editor, root := editorOn(t, map[string]string{"a.txt": "\xA4\xA0\r\n"})
	opened, err := editor.Open("a.txt", "CP866", false)
	if err != nil || opened.Document.Text != "да\n" {
		t.Fatalf("got %+v, %v", opened, err)
	}
	_, err = editor.Save("a.txt", "да\nя\n", opened.Document.Version, "CP866", textfile.Form{})
	if stored, _ := os.ReadFile(filepath.Join(root, "a.txt")); err != nil || string(stored) != "\xA4\xA0\r\n\xEF\r\n" {
		t.Fatalf("got %q, %v", stored, err)
	}
}

func TestLatin1FromEditorconfigHoldsUnlessTheFileIsUnicode(t *testing.T) {
	for before, want := range map[string]string{
		"plain\n":            "plain\n\xE9",
		"\xC0\xE9\xEE\xF5\n": "\xC0\xE9\xEE\xF5\n\xE9",
		"naïve\n":            "naïve\né",
		"\uFEFFmarked\n":     "\uFEFFmarked\né",
	} {
		editor, root := editorOn(t, map[string]string{".editorconfig": "[*]\ncharset = latin1\n", "a.txt": before})
		opened, err := editor.Open("a.txt", "", false)
		if err == nil {
			_, err = editor.Save("a.txt", opened.Document.Text+"é", opened.Document.Version, "", textfile.Form{})
		}
		if stored, _ := os.ReadFile(filepath.Join(root, "a.txt")); err != nil || string(stored) != want {
			t.Errorf("%q: got %q, %v", before, stored, err)
		}
	}
}
