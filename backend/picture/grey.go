package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// ForOCR returns the image upright and on white. A small one is doubled, since a screen's letters are too small to read well.
func ForOCR(data []byte) (*image.Gray, error) {
	const smallPixels = 2_500_000
	source, _, err := decode(withoutBadChunks(data))
	if err != nil {
		return nil, err
	}
	size := source.Bounds().Size()
	flat := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(flat, flat.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, source, source.Bounds().Min, draw.Over)
	if flat = turned(flat, orientation(data)); size.X*size.Y <= smallPixels {
		doubled := image.NewRGBA(image.Rectangle{Max: flat.Rect.Max.Mul(2)})
		draw.BiLinear.Scale(doubled, doubled.Rect, flat, flat.Rect, draw.Src, nil)
		flat = doubled
	}
	grey := image.NewGray(flat.Rect)
	draw.Draw(grey, grey.Rect, flat, image.Point{}, draw.Src)
	return grey, nil
}
