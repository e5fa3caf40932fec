package service

import (
	"os"
	"path/filepath"
	"testing"

	"transom/backend/replace"
	"transom/backend/search"
	"transom/backend/textfile"
)

// A quoted "~" in a shell makes such a folder, often with copies of the home's files in it.
func TestAFolderNamedWithATildeIsNotTheHome(t *testing.T) {
	app, stage := newApp(t, nil)
	home := t.TempDir()
	t.Setenv("HOME", home)
	stage.Must(os.WriteFile(filepath.Join(home, "rc"), []byte("one"), 0o600))
	stage.Must(os.WriteFile(filepath.Join(home, "private"), nil, 0o600))
	stage.Write("~/rc", "one")
	project, editor, find := &Project{app}, &Editor{app}, &Find{app: app}

	if entries, err := project.List("~"); err != nil || len(entries) != 1 {
		t.Errorf("listed %v, %v", entries, err)
	}
	edits := []replace.FileHitEdits{{Path: "~/rc", Version: search.TextVersion("one"), Edits: []replace.HitEdit{{To: 3, Text: "two"}}}}
	_, err := find.Replace(edits)
	stage.Must(err)
	stage.Expect("~/rc", "two")
	opened, err := editor.Open("~/rc", "", false)
	stage.Must(err)
	_, err = editor.Save("~/rc", opened.Document.Text+" three", "", "", textfile.Form{})
	stage.Must(err)
	stage.Expect("~/rc", "two three")

	project.SetUnsaved([]string{"~/rc"})
	if folder := app.project.Load().workspace; !folder.IsUnsaved(folder.PathOf(stage.Abs("~/rc"))) {
		t.Error("its unsaved text is not guarded")
	}
}
