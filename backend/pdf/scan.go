package pdf

import (
	"context"
	"image"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// stampBytes is the most text that a scan has: a page number, or the scanner's name.
const stampBytes = 64

// IsScan reports whether a page with this text layer may show words that the layer lacks.
func (d *Document) IsScan(ctx context.Context, number int, text string) (scan bool) {
	if len(text) > stampBytes {
		return false
	}
	_ = d.within(ctx, func() error { // a page that can't be looked at is no scan
		objects, err := d.instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: d.page(number)})
		for i := 0; err == nil && !scan && i < min(objects.Count, stampBytes); i++ {
			scan, err = d.isImage(number, i)
			scan = scan || text == "" // letters may be drawn as outlines
		}
		return err
	})
	return scan
}

// DrawForOCR returns a page with 300 dots an inch, if it is A4.
func (d *Document) DrawForOCR(ctx context.Context, number int) (grey *image.Gray, err error) {
	const edge = 3508
	err = d.within(ctx, func() error {
		drawn, err := d.instance.RenderPageInPixels(&requests.RenderPageInPixels{
			Page: d.page(number), Width: edge, Height: edge, ImageFormat: requests.RenderImageFormatGrayscale,
		})
		if err != nil {
			return err
		}
		defer drawn.Cleanup()
		grey = drawn.Result.RenderedImage.(*image.Gray)
		grey.Pix = slices.Clone(grey.Pix) // it lies in PDFium's memory
		return nil
	})
	return grey, err
}

func (d *Document) isImage(number, index int) (bool, error) {
	object, err := d.instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: d.page(number), Index: index})
	if err != nil {
		return false, err
	}
	kind, err := d.instance.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
	return err == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM), err
}
