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
	// Providers scale down what is longer than ModelEdge, and refuse 5 MB of Base64.
	ModelEdge  = 1568
	modelBytes = 2 << 20
)

// ErrNotImage is for bytes in no format that is read.
var ErrNotImage = errors.New("it is not a PNG, JPEG, GIF, WebP or BMP image")

// Picture is a PNG or a JPEG.
type Picture struct {
	Data          []byte
	MediaType     string
	Width, Height int
	// Original is the image as it was given, if that was larger.
	Original []byte
}

// ForModel judges data by its bytes. A PNG or an upright JPEG of a fitting size stays as it is.
func ForModel(data []byte) (Picture, error) { return Fit(data, ModelEdge) }

// Is reports whether data begins as an image in a format that is read.
func Is(data []byte) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(data))
	return !errors.Is(err, image.ErrFormat)
}

func decode(data []byte) (source image.Image, format string, err error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) > MaxBytes || size.Width*size.Height > maxPixels:
		return nil, "", fmt.Errorf("it is over %d MB or %d megapixels", MaxBytes>>20, maxPixels/1_000_000)
	case errors.Is(err, image.ErrFormat):
		return nil, "", ErrNotImage
	}
	if source, _, err = image.Decode(bytes.NewReader(data)); err != nil || source.Bounds().Empty() {
		return nil, "", errors.New("it is damaged or cut short")
	}
	return source, format, nil
}

// Fit returns the image upright, with no side longer than edge.
func Fit(data []byte, edge int) (Picture, error) {
	data = withoutBadChunks(data)
	source, format, err := decode(data)
	if err != nil {
		return Picture{}, err
	}
	size := source.Bounds().Size()
	turn, longest := orientation(data), max(size.X, size.Y)
	if (format == "png" || format == "jpeg") && turn == upright && longest <= edge && len(data) <= modelBytes {
		return Picture{Data: data, MediaType: "image/" + format, Width: size.X, Height: size.Y}, nil
	}
	scale := func(side int) int { return max(side*min(edge, longest)/longest, 1) }
	scaled := image.NewRGBA(image.Rect(0, 0, scale(size.X), scale(size.Y)))
	draw.BiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Src, nil)
	fitted, err := encode(turned(scaled, turn), format != "jpeg")
	if longest > edge {
		fitted.Original = data
	}
	return fitted, err
}

// encode keeps the letters of a screenshot sharp where that is small enough.
func encode(img *image.RGBA, lossless bool) (Picture, error) {
	var out bytes.Buffer
	width, height := img.Rect.Dx(), img.Rect.Dy()
	if lossless && png.Encode(&out, img) == nil && out.Len() <= modelBytes {
		return Picture{Data: out.Bytes(), MediaType: "image/png", Width: width, Height: height}, nil
	}
	out.Reset()
	opaque := image.NewRGBA(img.Rect)
	draw.Draw(opaque, img.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	draw.Draw(opaque, img.Rect, img, image.Point{}, draw.Over)
	err := jpeg.Encode(&out, opaque, &jpeg.Options{Quality: 85})
	return Picture{Data: out.Bytes(), MediaType: "image/jpeg", Width: width, Height: height}, err
}
