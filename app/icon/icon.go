// Package icon draws the door of frontend/public/logo.svg, with a badge for what the agent is doing.
package icon

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/draw"
)

// State is what an icon tells. The more urgent is the greater.
type State int

// The states, which differ in shape as well as in colour.
const (
	Idle State = iota
	Working
	NeedsYou
)

var (
	blue  = color.NRGBA{0x42, 0x56, 0xd0, 0xff}
	light = color.NRGBA{0xff, 0xd9, 0x8a, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	green = color.NRGBA{0x12, 0x8a, 0x4a, 0xff}
	amber = color.NRGBA{0xff, 0xb0, 0x20, 0xff}
	ink   = color.NRGBA{0x17, 0x18, 0x1d, 0xff}
)

// Size is in pixels. No pixel is half transparent, which the tray library would garble; scaling down smooths the edges.
const Size = 128

// Draw returns the icon for a state.
func Draw(state State) *image.NRGBA {
	const scale = 64.0 / Size
	picture := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for y := range Size {
		for x := range Size {
			picture.SetNRGBA(x, y, point{(float64(x) + 0.5) * scale, (float64(y) + 0.5) * scale}.colour(state))
		}
	}
	return picture
}

// Logo returns the plain icon at a smaller size, with smooth edges.
func Logo(size int) *image.NRGBA {
	small, large := image.NewNRGBA(image.Rect(0, 0, size, size)), Draw(Idle)
	draw.BiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small
}

// PNG returns the icon for a state as a file.
func PNG(state State) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, Draw(state)) // a buffer takes everything
	return file.Bytes()
}

// point is on the logo's grid of 64 by 64.
type point struct{ x, y float64 }

func (p point) inDisc(x, y, radius float64) bool { return math.Hypot(p.x-x, p.y-y) <= radius }

func (p point) inBox(left, top, right, bottom, radius float64) bool {
	return p.inDisc(min(max(p.x, left+radius), right-radius), min(max(p.y, top+radius), bottom-radius), radius)
}

func (p point) colour(state State) color.NRGBA {
	inBadge := state != Idle && p.inDisc(47, 47, 17)
	inSpoke := math.Abs(math.Abs(p.x-32)-(22-p.y)*8/14) < 1.15
	switch {
	case inBadge:
		return p.badge(state)
	case !p.inBox(0, 0, 64, 64, 14), state != Idle && p.inDisc(47, 47, 20), state != Idle && p.x > 47 && p.y > 47:
		return color.NRGBA{}
	case p.y <= 22 && p.inDisc(32, 22, 13) && !p.inDisc(32, 22, 3.5) && !inSpoke:
		return light
	case p.y >= 25 && p.inBox(19, 20, 45, 56, 2) && !p.inDisc(40, 41, 2):
		return white
	}
	return blue
}

// badge is a play sign for work, and an exclamation mark for need.
func (p point) badge(state State) color.NRGBA {
	switch {
	case state == Working && p.x >= 41 && math.Abs(p.y-47) <= (58-p.x)*0.58:
		return white
	case state == Working:
		return green
	case p.inBox(44, 35, 50, 50, 3), p.inDisc(47, 56, 3.4):
		return ink
	}
	return amber
}
