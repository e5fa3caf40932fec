package ocr_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/ocr"
	"transom/backend/ocr/ocrtest"
)

// onGlass makes the white of an image transparent, as a plot's often is.
func onGlass(t *testing.T, file string) string {
	source, err := png.Decode(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	glass := image.NewNRGBA(source.Bounds())
	for i := range len(glass.Pix) / 4 {
		glass.Pix[4*i+3] = ^color.GrayModel.Convert(source.At(i%glass.Rect.Dx(), i/glass.Rect.Dx())).(color.Gray).Y
	}
	var out bytes.Buffer
	_ = png.Encode(&out, glass)
	return out.String()
}

func TestEnglishAndChineseAreRead(t *testing.T) {
	tesseract := ocrtest.Need(t)
	for file, want := range map[string]string{onGlass(t, ocrtest.English): ocrtest.EnglishText, ocrtest.Chinese: ocrtest.ChineseText} {
		if got, err := tesseract.Read(t.Context(), []byte(file)); got != want || err != nil {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
}

func TestTextIsNeverTakenForAListOfFiles(t *testing.T) {
	if got, err := ocrtest.Need(t).Read(t.Context(), []byte("ocrtest/testdata/english.png\n")); got != "" || err == nil {
		t.Errorf("read %q, %v", got, err)
	}
}

func TestAStoppedReadSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ocrtest.Need(t).Read(ctx, []byte(ocrtest.English)); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestWhatIsMissingIsNamedWithTheWayToGetIt(t *testing.T) {
	ocrtest.Need(t)
	expect := func(want string) {
		t.Helper()
		if advice := ocr.Find(t.Context()).Advice; !strings.Contains(advice, want+". Install it with: ") {
			t.Errorf("the advice is %q; want %q", advice, want)
		}
	}
	languages := t.TempDir()
	t.Setenv("TESSDATA_PREFIX", languages)
	expect("lacks English (eng) and Chinese (chi_sim)")
	if err := os.WriteFile(filepath.Join(languages, "eng.traineddata"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	expect("lacks Chinese (chi_sim)")
	if _, err := ocr.Find(t.Context()).Read(t.Context(), []byte(ocrtest.English)); err == nil || !strings.Contains(err.Error(), "Tesseract failed: ") {
		t.Errorf("an empty language file gave %v", err)
	}
	t.Setenv("PATH", languages)
	expect("is not installed")
}
