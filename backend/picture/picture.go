// Package picture makes an image fit to send to a model, and finds the images that a message names.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // as the two below, a format that is read
	"image/jpeg"
	"image/png"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"
)

const (
	// MaxBytes and maxPixels bound what is decoded.
	MaxBytes  = 30 << 20
	maxPixels = 64_000_000
	// Providers scale down what is longer than modelEdge, and refuse 5 MB of Base64.
	modelEdge  = 1568
	modelBytes = 2 << 20
)

// ErrNotImage is for bytes in no format that is read.
var ErrNotImage = errors.New("it is not a PNG, JPEG, GIF, WebP or BMP image")

// Picture is a PNG or a JPEG.
type Picture struct {
	Data          []byte
	MediaType     string
	Width, Height int
}

// ForModel judges data by its bytes. A PNG or an upright JPEG of a fitting size stays as it is.
func ForModel(data []byte) (Picture, error) { return Fit(data, modelEdge) }

// Fit returns the image upright, with no side longer than edge.
func Fit(data []byte, edge int) (Picture, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) > MaxBytes || size.Width*size.Height > maxPixels:
		return Picture{}, fmt.Errorf("it is over %d MB or %d megapixels", MaxBytes>>20, maxPixels/1_000_000)
	case errors.Is(err, image.ErrFormat):
		return Picture{}, ErrNotImage
	}
	source, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || source.Bounds().Empty() {
		return Picture{}, errors.New("it is damaged or cut short")
	}
	turn, longest := orientation(data), max(size.Width, size.Height)
	if (format == "png" || format == "jpeg") && turn == upright && longest <= edge && len(data) <= modelBytes {
		return Picture{data, "image/" + format, size.Width, size.Height}, nil
	}
	scale := func(side int) int { return max(side*min(edge, longest)/longest, 1) }
	scaled := image.NewRGBA(image.Rect(0, 0, scale(size.Width), scale(size.Height)))
	draw.BiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Src, nil)
	return encode(turned(scaled, turn), format != "jpeg")
}

// encode keeps the letters of a screenshot sharp where that is small enough.
func encode(img *image.RGBA, lossless bool) (Picture, error) {
	var out bytes.Buffer
	width, height := img.Rect.Dx(), img.Rect.Dy()
	if lossless && png.Encode(&out, img) == nil && out.Len() <= modelBytes {
		return Picture{out.Bytes(), "image/png", width, height}, nil
	}
	out.Reset()
	opaque := image.NewRGBA(img.Rect)
	draw.Draw(opaque, img.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	draw.Draw(opaque, img.Rect, img, image.Point{}, draw.Over)
	err := jpeg.Encode(&out, opaque, &jpeg.Options{Quality: 85})
	return Picture{out.Bytes(), "image/jpeg", width, height}, err
}
