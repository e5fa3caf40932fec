// Package ocr reads the text in images with the user's Tesseract, in English and Chinese.
package ocr

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"transom/backend/picture"
	"transom/backend/secret"
)

const (
	patience = time.Minute
	// Looking for columns in a strip of a few lines loses words.
	stripHeight           = 800
	findColumns, oneBlock = "3", "6"
)

// turns keeps parallel calls from starting more programs than there are cores.
var turns = make(chan struct{}, runtime.NumCPU())

// Read returns the text in an image file, of any format that package picture reads.
func (t Tesseract) Read(ctx context.Context, file []byte) (string, error) {
	if len(t.Languages) == 0 {
		return "", errors.New(t.Advice)
	}
	grey, err := picture.ForOCR(file)
	if err != nil {
		return "", fmt.Errorf("The image can't be read: %w.", err)
	}
	return t.ReadGrey(ctx, grey)
}

// ReadGrey returns the text in an image. Tesseract takes input that is no image for a list of files and addresses, so it only ever gets this PGM.
func (t Tesseract) ReadGrey(ctx context.Context, grey *image.Gray) (string, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	pgm := fmt.Appendf(make([]byte, 0, len(grey.Pix)+32), "P5\n%d %d\n255\n", grey.Rect.Dx(), grey.Rect.Dy())
	for row := range slices.Chunk(grey.Pix, grey.Stride) {
		pgm = append(pgm, row[:grey.Rect.Dx()]...)
	}
	layout := findColumns
	if grey.Rect.Dy() < stripHeight {
		layout = oneBlock
	}
	text, err := t.run(ctx, pgm, "stdin", "stdout", "-l", strings.Join(t.Languages, "+"), "--psm", layout, "-c", "preserve_interword_spaces=0")
	return tidy(text), err
}

func (t Tesseract) run(ctx context.Context, input []byte, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("Tesseract took more than a minute."))
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, t.Path, arguments...)
	cmd.Env = append(secret.WithoutKeys(os.Environ()), "OMP_THREAD_LIMIT=1") // its threads spin, and only slow it down
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), &complaint, time.Second
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil:
		first, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n")
		return "", fmt.Errorf("Tesseract failed: %s.", strings.TrimRight(cmp.Or(first, err.Error()), ".\r"))
	}
	return string(output), nil
}

var chineseRun = sync.OnceValue(func() *regexp.Regexp {
	const letter = `[\p{Han}\x{3001}-\x{303F}\x{FF01}-\x{FF60}]`
	return regexp.MustCompile(letter + `(?: *` + letter + `)+`)
})

// tidy takes out the spaces that Tesseract puts between Chinese words.
func tidy(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\r", "")
	return strings.TrimSpace(chineseRun().ReplaceAllStringFunc(text, func(run string) string { return strings.ReplaceAll(run, " ", "") }))
}
