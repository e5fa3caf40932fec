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
	advice := "Only text can be shown; a shell command may tell more."
	mediaType := http.DetectContentType(head[:length])
	if strings.HasPrefix(mediaType, "image/") {
		kind, advice = "an image", "To see it, convert it to PNG."
	}
	if mediaType != "application/octet-stream" && !strings.HasPrefix(mediaType, "text/") {
		details = mediaType + ", " + details
	}
	result := tool.Result{
		Content: fmt.Sprintf("[%s is %s (%s). %s]", file.Name, kind, details, advice),
		Display: event.Display{Summary: fmt.Sprintf("Looked at %s, %s (%s)", file.label(), kind, details), Path: file.Name},
	}
	if !picture.Is(head[:length]) {
		return result, nil
	}
	// One byte more than can be shown is enough to have it refused.
	data, err := io.ReadAll(io.NewSectionReader(source, 0, picture.MaxBytes+1))
	if err != nil {
		return tool.Result{}, file.Explain(err)
	}
	result.Content, result.Pictures = fmt.Sprintf("[%s is %s (%s).]", file.Name, kind, details), []tool.Picture{{Name: file.Name, Data: data}}
	return result, nil
}
