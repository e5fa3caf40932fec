// Package pdftest writes small PDFs for tests.
package pdftest

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"strings"
	"unicode/utf16"
)

// Page is a page's drawing operators, and the image that they may draw.
type Page struct {
	Content string
	image   string
}

// Text is a page of lines in ASCII.
func Text(lines ...string) Page {
	return Page{Content: "BT /Latin 8 Tf 10 TL 40 760 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"}
}

// Chinese is a page with a line in a font that is not embedded.
func Chinese(line string) Page {
	return Page{Content: "BT /Song 12 Tf 40 760 Td <" + strings.Trim(fmt.Sprintf("%04x", utf16.Encode([]rune(line))), "[]") + "> Tj ET"}
}

// Scan is a page with an image and no text.
func Scan(img image.Image) Page {
	var data bytes.Buffer
	_ = jpeg.Encode(&data, img, &jpeg.Options{Quality: 95})
	size, space := img.Bounds().Size(), "RGB"
	if _, grey := img.(*image.Gray); grey {
		space = "Gray"
	}
	return Page{
		Content: fmt.Sprintf("q %d 0 0 %d 40 600 cm /Scan Do Q", size.X/2, size.Y/2),
		image:   stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/Device%s/BitsPerComponent 8/Filter/DCTDecode", size.X, size.Y, space), data.String()),
	}
}

func stream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

const fonts = `/Font<</Latin<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Song<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H` +
	`/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>>>`

// New returns a PDF of the pages, which are narrow so that they are quick to draw.
func New(pages ...Page) string {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	for _, page := range pages {
		n := len(objects) + 1
		kids += fmt.Sprintf("%d 0 R ", n)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 320 792]/Contents %d 0 R/Resources<<%s/XObject<</Scan %d 0 R>>>>>>", n+1, fonts, n+2),
			stream("", page.Content), page.image)
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), kids)
	var file, table strings.Builder
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[2]d/Root 1 0 R>>\nstartxref\n%[4]d\n%%%%EOF\n", &file, len(objects)+1, &table, file.Len())
}

// Locked returns the PDF with a password that nobody knows.
func Locked(pdf string) string {
	hash := strings.Repeat("ab", 32)
	return strings.Replace(pdf, "/Root 1 0 R", "/Root 1 0 R/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+hash+">/U<"+hash+">>>", 1)
}
