package viewer

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	_ "image/gif" // for its size
	_ "image/jpeg"
	_ "image/png"
	"io"
	"net/http"
	"strings"

	"transom/backend/workspace"
)

const (
	maxImageSize = 32 << 20
	maxPixels    = 150_000_000
)

// ImageAddress returns an image as a data address, whatever its name says that it is.
func ImageAddress(path workspace.Path) (string, error) {
	source, info, err := path.Open()
	if err != nil {
		return "", err
	}
	defer source.Close()
	if info.Size() > maxImageSize {
		return "", fmt.Errorf("%s is %s, over the limit of 32 MB for images", path.Name, workspace.FormatSize(info.Size()))
	}
	data, err := io.ReadAll(io.LimitReader(source, maxImageSize))
	if err != nil {
		return "", path.Explain(err)
	}
	mediaType := bitmapType(data)
	if isSVG(data) {
		mediaType = "image/svg+xml"
	}
	if mediaType == "" {
		return "", fmt.Errorf("%s is not an image", path.Name)
	}
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && int64(size.Width)*int64(size.Height) > maxPixels {
		return "", fmt.Errorf("%s has %d × %d pixels, over the limit of 150 million", path.Name, size.Width, size.Height)
	}
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

func bitmapType(head []byte) string {
	if len(head) >= 12 && string(head[4:12]) == "ftypavif" {
		return "image/avif"
	}
	if mediaType := http.DetectContentType(head); strings.HasPrefix(mediaType, "image/") {
		return mediaType
	}
	return ""
}

func isSVG(data []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		if first, ok := token.(xml.StartElement); ok {
			return first.Name.Local == "svg"
		}
	}
}
