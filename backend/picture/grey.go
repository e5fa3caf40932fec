package picture

import (
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// ForOCR returns the image upright and on white, as a PGM of the given height.
// A small one is doubled, since a screen's letters are too small to read well.
func ForOCR(data []byte) (grey []byte, height int, err error) {
	const smallPixels = 2_500_000
	source, _, err := decode(data)
	if err != nil {
		return nil, 0, err
	}
	size, scaler := source.Bounds().Size(), draw.Scaler(draw.NearestNeighbor)
	if size.X*size.Y <= smallPixels {
		size, scaler = size.Mul(2), draw.BiLinear
	}
	flat := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(flat, flat.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	scaler.Scale(flat, flat.Rect, source, source.Bounds(), draw.Over, nil)
	flat = turned(flat, orientation(data))
	grey = fmt.Appendf(make([]byte, 0, len(flat.Pix)/4+32), "P5\n%d %d\n255\n", flat.Rect.Dx(), flat.Rect.Dy())
	for rest := flat.Pix; len(rest) > 0; rest = rest[4:] {
		grey = append(grey, byte((3*int(rest[0])+6*int(rest[1])+int(rest[2]))/10))
	}
	return grey, flat.Rect.Dy(), nil
}
