package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

const upright = 1

// orientation reads how a camera was held from a JPEG's Exif data, as a number from 1 to 8.
func orientation(data []byte) int {
	const orientationTag, entryBytes, searched = 0x0112, 12, 128 << 10
	_, tiff, _ := bytes.Cut(data[:min(len(data), searched)], []byte("Exif\x00\x00"))
	if !bytes.HasPrefix(data, []byte("\xff\xd8")) || len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int(order.Uint32(tiff[4:])), len(tiff)):]
	for i := 0; 2+(i+1)*entryBytes <= len(directory) && i < int(order.Uint16(directory)); i++ {
		entry := directory[2+i*entryBytes:]
		if value := int(order.Uint16(entry[8:])); order.Uint16(entry) == orientationTag && 1 <= value && value <= 8 {
			return value
		}
	}
	return upright
}

func turned(source *image.RGBA, orientation int) *image.RGBA {
	if orientation == upright {
		return source
	}
	width, height := source.Rect.Dx(), source.Rect.Dy()
	transposed := orientation > 4
	if transposed {
		width, height = height, width
	}
	mirrored, flipped := orientation%4 >= 2, orientation%4 == 3 || orientation%4 == 0
	target := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			fromX, fromY := x, y
			if mirrored {
				fromX = width - 1 - x
			}
			if flipped {
				fromY = height - 1 - y
			}
			if transposed {
				fromX, fromY = fromY, fromX
			}
			target.SetRGBA(x, y, source.RGBAAt(fromX, fromY))
		}
	}
	return target
}
