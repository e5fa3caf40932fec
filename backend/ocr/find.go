package ocr

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"transom/backend/shell"
)

// Tesseract is the program as it is installed. It reads nothing if it has no Languages.
type Tesseract struct {
	Path      string
	Languages []string
	// Advice says what is missing and how to get it, and is empty if nothing is.
	Advice string
}

// Find looks anew each time, so that installing Tesseract needs no restart.
func Find(ctx context.Context) (t Tesseract) {
	var err error
	if t.Path, err = shell.FindProgram(ctx, "tesseract"); err != nil && runtime.GOOS == "windows" {
		// Its installer leaves the PATH alone.
		t.Path, err = shell.FindProgram(ctx, filepath.Join(os.Getenv("ProgramFiles"), "Tesseract-OCR", "tesseract.exe"))
	}
	if err != nil {
		return Tesseract{Advice: "Tesseract, which reads the text in images, is not installed. " + howToGet(runtime.GOOS)}
	}
	listed, err := t.run(ctx, nil, "--list-langs")
	installed := strings.Fields(listed)
	t.Languages = slices.DeleteFunc([]string{"chi_sim", "eng", "chi_tra"}, func(name string) bool { return !slices.Contains(installed, name) })
	var lacking []string
	if !slices.Contains(t.Languages, "eng") {
		lacking = append(lacking, "English (eng)")
	}
	if !slices.Contains(t.Languages, "chi_sim") {
		lacking = append(lacking, "Chinese (chi_sim)")
	}
	if err != nil {
		t.Advice = err.Error() + " " + howToGet(runtime.GOOS)
	} else if lacking != nil {
		t.Advice = "Tesseract lacks " + strings.Join(lacking, " and ") + ". " + howToGet(runtime.GOOS)
	}
	return t
}

func howToGet(system string) string {
	switch system {
	case "darwin":
		return "Install it with: brew install tesseract tesseract-lang"
	case "windows":
		return "Install it with: winget install -i UB-Mannheim.TesseractOCR (choose Chinese among the languages)"
	}
	return "Install it with: sudo apt install tesseract-ocr tesseract-ocr-eng tesseract-ocr-chi-sim " +
		"(Fedora: tesseract tesseract-langpack-chi_sim; Arch: tesseract tesseract-data-eng tesseract-data-chi_sim)"
}
