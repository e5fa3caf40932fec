// Package pdf reads the text of PDFs and draws their pages. PDFium does that
// as WebAssembly, so a document reaches neither the disk nor the network.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	faults "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// MaxBytes is the size of the largest PDF that is opened.
	MaxBytes = 100 << 20
	// headBytes is how far into a file the header may be.
	headBytes = 1024
	// patience is for opening a document, and for each page.
	patience = 30 * time.Second
)

// Why a PDF can't be read. Each follows the file's name and a colon.
var (
	ErrTooLarge  = fmt.Errorf("it is over %d MB. Split it, as with qpdf --split-pages", MaxBytes>>20)
	ErrEncrypted = errors.New("it needs a password. Save a copy without one, as with qpdf --decrypt")
	ErrDamaged   = errors.New("it is damaged or cut short. Get it again, or try to mend it with qpdf")
	errTooSlow   = fmt.Errorf("it took more than %d seconds", int(patience.Seconds()))
)

// Is reports whether a file that begins with head is a PDF. A text that only speaks of one is not.
func Is(head []byte) bool {
	before, after, found := bytes.Cut(head[:min(len(head), headBytes)], []byte("%PDF-"))
	if !found || len(after) < 2 || after[1] != '.' {
		return false
	}
	// Servers and mail programs put things before the header. The binary comment after it then tells a real one.
	_, comment, _ := bytes.Cut(after[:min(len(after), 16)], []byte("%"))
	return len(bytes.Trim(before, "\uFEFF \t\r\n\x00")) == 0 || len(comment) > 0 && comment[0] > unicode.MaxASCII
}

// Document is an open PDF, whose pages count from 1. It is not safe for concurrent use.
type Document struct {
	Pages int

	instance pdfium.Pdfium
	handle   references.FPDF_DOCUMENT
	stop     func()
}

// Open needs a Close. The first call compiles PDFium, and keeps the code below cacheDir, unless that is empty.
func Open(ctx context.Context, cacheDir string, data []byte) (_ *Document, err error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	library, d := borrow(cacheDir), &Document{}
	select {
	case <-library.ready:
		if err = library.err; err == nil {
			d.instance, err = library.pool.GetInstanceWithContext(ctx)
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		library.release()
		return nil, fmt.Errorf("the PDF reader did not start: %w", err)
	}
	d.stop = sync.OnceFunc(func() {
		_ = d.instance.Kill()
		library.release()
	})
	if err := d.within(ctx, func() error { return d.load(data) }); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Document) load(data []byte) error {
	opened, err := d.instance.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return err
	}
	counted, err := d.instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || counted.PageCount < 1 {
		return ErrDamaged
	}
	d.handle, d.Pages = opened.Document, counted.PageCount
	return nil
}

// Close frees the document's memory.
func (d *Document) Close() { d.stop() }

// within stops PDFium in mid-work if ctx ends or patience runs out, which closes the document.
func (d *Document) within(ctx context.Context, work func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errTooSlow)
	defer cancel()
	spare := context.AfterFunc(ctx, d.stop)
	switch err := work(); {
	case !spare():
		return context.Cause(ctx)
	case errors.Is(err, faults.ErrPassword), errors.Is(err, faults.ErrSecurity):
		return ErrEncrypted
	case err != nil:
		return ErrDamaged
	}
	return nil
}

func (d *Document) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: number - 1}}
}

// Text returns a page's text layer, which for a scan is empty.
func (d *Document) Text(ctx context.Context, number int) (text string, err error) {
	err = d.within(ctx, func() error {
		layer, err := d.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: d.page(number)})
		if err != nil {
			return err
		}
		defer func() { _, _ = d.instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: layer.TextPage}) }()
		counted, err := d.instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: layer.TextPage})
		if err != nil || counted.Count <= 0 {
			return err
		}
		read, err := d.instance.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: layer.TextPage, Count: counted.Count})
		if err == nil {
			text = plain(read.Text)
		}
		return err
	})
	return text, err
}

// plain drops control characters, and the marks that PDFium leaves where it joined a hyphenated word.
func plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\uFFFE' {
			return -1
		}
		return r
	}, text))
}

// Draw returns a page as a PNG whose longer side has edge pixels.
func (d *Document) Draw(ctx context.Context, number, edge int) ([]byte, error) {
	var out bytes.Buffer
	err := d.within(ctx, func() error {
		drawn, err := d.instance.RenderPageInPixels(&requests.RenderPageInPixels{Page: d.page(number), Width: edge, Height: edge})
		if err != nil {
			return err
		}
		defer drawn.Cleanup()
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, drawn.Result.RenderedImage)
	})
	return out.Bytes(), err
}

// Texts returns the text of the first pages, until they have limit bytes, and the number of all pages. A damaged page is empty.
func Texts(ctx context.Context, cacheDir string, data []byte, limit int) (texts []string, pages int, err error) {
	d, err := Open(ctx, cacheDir, data)
	if err != nil {
		return nil, 0, err
	}
	defer d.Close()
	for limit > 0 && len(texts) < d.Pages {
		text, err := d.Text(ctx, len(texts)+1)
		if err != nil && !errors.Is(err, ErrDamaged) {
			return nil, 0, err
		}
		texts, limit = append(texts, text), limit-len(text)-len("[Page 1]\n\n")
	}
	return texts, d.Pages, nil
}
