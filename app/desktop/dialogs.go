package desktop

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"transom/app/phrases"
)

// prepare names the buttons of the dialog that comes next, and returns its text.
func (w *Window) prepare(text, accept phrases.Phrase) string {
	language := w.App.Language()
	nameButtons(accept.In(language), phrases.Cancel.In(language))
	return text.In(language)
}

// PickFolder shows the system's folder dialog.
func (w *Window) PickFolder(start string) (string, error) {
	return runtime.OpenDirectoryDialog(*w.ctx.Load(), runtime.OpenDialogOptions{
		Title: w.prepare(phrases.OpenFolder, phrases.Open), DefaultDirectory: start, CanCreateDirectories: true,
	})
}

// PickFiles shows the system's dialog for opening files.
func (w *Window) PickFiles(title phrases.Phrase, pattern string) ([]string, error) {
	return runtime.OpenMultipleFilesDialog(*w.ctx.Load(), runtime.OpenDialogOptions{
		Title: w.prepare(title, phrases.Open), ShowHiddenFiles: true, Filters: []runtime.FileFilter{{DisplayName: pattern, Pattern: pattern}},
	})
}

// PickSaveFile shows the system's dialog for saving a file, which asks before it replaces one.
func (w *Window) PickSaveFile(title phrases.Phrase, name string) (string, error) {
	return runtime.SaveFileDialog(*w.ctx.Load(), runtime.SaveDialogOptions{
		Title: w.prepare(title, phrases.Save), DefaultFilename: name, CanCreateDirectories: true,
	})
}

// ConfirmClose asks whether to close a window whose page is hung. Where it can't ask, the close button has the last word.
func (w *Window) ConfirmClose() bool {
	language := w.App.Language()
	accept, cancel := phrases.Close.In(language), phrases.Cancel.In(language)
	answer, err := runtime.MessageDialog(*w.ctx.Load(), runtime.MessageDialogOptions{
		Type: runtime.QuestionDialog, Title: "Transom", Message: w.prepare(phrases.CloseAnyway, phrases.Close),
		Buttons: []string{accept, cancel}, DefaultButton: cancel, CancelButton: cancel,
	})
	// Only macOS answers with a button's own label.
	return err != nil || answer == accept || answer == "Yes"
}
