package filetool

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"transom/backend/event"
	"transom/backend/picture"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// readBinary shows an image, and says what any other file is, going by its first bytes and not by its name.
func readBinary(file target) (tool.Result, error) {
	source, info, err := file.Open()
	if err != nil {
		return tool.Result{}, err
	}
	defer source.Close()
	head := make([]byte, 512)
	length, err := source.Read(head)
	if err != nil && !errors.Is(err, io.EOF) {
		return tool.Result{}, file.Explain(err)
	}
	kind, details := "a binary file", workspace.FormatSize(info.Size())
	if picture.Is(head[:length]) {
		// One byte more than can be shown is enough to have it refused.
		data, err := io.ReadAll(io.NewSectionReader(source, 0, picture.MaxBytes+1))
		if err != nil {
			return tool.Result{}, file.Explain(err)
		}
		return tool.Result{
			Content:  fmt.Sprintf("[%s is an image (%s).]", file.Name, details),
			Pictures: []tool.Picture{{Name: file.Name, Data: data}},
			Display:  event.Display{Summary: fmt.Sprintf("Looked at %s, %s (%s)", file.label(), "an image", details), Path: file.Name},
		}, nil
	}
	mediaType := http.DetectContentType(head[:length])
	if strings.HasPrefix(mediaType, "image/") {
		kind = "an image"
	}
	if mediaType != "application/octet-stream" && !strings.HasPrefix(mediaType, "text/") {
		details = mediaType + ", " + details
	}
	return tool.Result{
		Content: fmt.Sprintf("[%s is %s (%s). Only text, PDF, PNG, JPEG, GIF, WebP and BMP can be shown; a shell command may tell more.]", file.Name, kind, details),
		Display: event.Display{Summary: fmt.Sprintf("Looked at %s, %s (%s)", file.label(), kind, details), Path: file.Name},
	}, nil
}
