package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"
)

// marked is black, with a white top left quarter.
func marked(width, height int) image.Image {
	img := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(img, image.Rect(0, 0, width/2, height/2), image.White, image.Point{}, draw.Src)
	return img
}

func TestAnImageIsScaledAndConvertedOnlyWhereItMust(t *testing.T) {
	var small, wide, moving bytes.Buffer
	if err := errors.Join(png.Encode(&small, marked(40, 20)), png.Encode(&wide, marked(3136, 100)), gif.Encode(&moving, marked(40, 20), nil)); err != nil {
		t.Fatal(err)
	}
	if got, _ := ForModel(small.Bytes()); !bytes.Equal(got.Data, small.Bytes()) {
		t.Error("a small PNG was rewritten")
	}
	for data, want := range map[*bytes.Buffer]image.Point{&wide: {1568, 50}, &moving: {40, 20}} {
		got, err := ForModel(data.Bytes())
		size, _ := png.DecodeConfig(bytes.NewReader(got.Data))
		if err != nil || got.MediaType != "image/png" || image.Pt(size.Width, size.Height) != want || image.Pt(got.Width, got.Height) != want {
			t.Errorf("got %s %v, %v; want %v", got.MediaType, size, err, want)
		}
	}
	huge := slices.Clone(moving.Bytes())
	copy(huge[6:], "\xff\xff\xff\xff")
	for data, want := range map[string]string{"just text": "not a PNG", "": "not a PNG", small.String()[:60]: "damaged", string(huge): "megapixels"} {
		if _, err := ForModel([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.9q gives %v, want %q", data, err, want)
		}
	}
}

func TestAPhotoIsTurnedUpright(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, marked(64, 32), nil); err != nil {
		t.Fatal(err)
	}
	// Where the stored top left corner belongs, by the Exif standard.
	corners := map[byte]image.Point{2: {1, 0}, 3: {1, 1}, 4: {0, 1}, 5: {0, 0}, 6: {1, 0}, 7: {1, 1}, 8: {0, 1}}
	for value, corner := range corners {
		exif := "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string([]byte{value}) + "\x00\x00"
		got, err := ForModel(slices.Concat(photo.Bytes()[:2], []byte(exif), photo.Bytes()[2:]))
		if err != nil {
			t.Fatal(err)
		}
		img, _ := jpeg.Decode(bytes.NewReader(got.Data))
		shade, _ := color.GrayModel.Convert(img.At(corner.X*(got.Width-1), corner.Y*(got.Height-1))).(color.Gray)
		if shade.Y < 200 || (got.Height > got.Width) != (value > 4) {
			t.Errorf("orientation %d gives %d×%d, with %d at the corner", value, got.Width, got.Height, shade.Y)
		}
	}
}

func TestMentions(t *testing.T) {
	got := Mentions(`@a.PNG, (@dir/b.jpeg) and @"my shots/c d.webp" [image 0123456789] @a.PNG icon@2x.png me@x.gif @notes.md @e.pngx`)
	want := []Mention{{Text: "@a.PNG", Path: "a.PNG"}, {Text: "@dir/b.jpeg", Path: "dir/b.jpeg"}, {Text: `@"my shots/c d.webp"`, Path: "my shots/c d.webp"}, {Text: "[image 0123456789]", ID: "0123456789"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
