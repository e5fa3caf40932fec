package filetool

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// describeBinary says what a file is, going by its first bytes and not by its name.
func describeBinary(file target) (tool.Result, error) {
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
	mediaType := http.DetectContentType(head[:length])
	if strings.HasPrefix(mediaType, "image/") {
		kind = "an image"
	}
	if mediaType != "application/octet-stream" && !strings.HasPrefix(mediaType, "text/") {
		details = mediaType + ", " + details
	}
	return tool.Result{
		Content: fmt.Sprintf("[%s is %s (%s). Only text can be shown; a shell command may tell more.]", file.Name, kind, details),
		Display: event.Display{Summary: fmt.Sprintf("Looked at %s, %s (%s)", file.label(), kind, details), Path: file.Name},
	}, nil
}
