package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

const maxPictures = 8

// rendering turns what a server sends into text and pictures.
type rendering struct {
	parts    []string
	pictures []tool.Picture
	// hasData is set once something has come that is not text.
	hasData bool
}

func render(answer *sdk.CallToolResult) tool.Result {
	var out rendering
	for _, content := range answer.Content {
		out.addContent(content)
	}
	if answer.StructuredContent != nil && !out.repeats(answer.StructuredContent, answer.Content) {
		out.add(toJSON(answer.StructuredContent))
	}
	if answer.IsError && len(out.parts) == 0 {
		out.add("The tool failed, and gave no reason.")
	}
	result := out.result()
	result.Failed = answer.IsError
	return result
}

// repeats reports whether structured content says nothing new. Most servers send it as text too, or wrap their content in it.
func (r *rendering) repeats(structured any, content []sdk.Content) bool {
	among := func(value any) bool {
		return slices.ContainsFunc(r.parts, func(text string) bool { return says(text, value) })
	}
	if object, _ := structured.(map[string]any); len(object) == 1 {
		for name, only := range object {
			// Python's SDK sends each item of a list as a text of its own.
			if list, _ := only.([]any); among(only) || len(list) > 0 && (slices.EqualFunc(r.parts, list, says) || name == "content" && len(list) == len(content) && r.hasData) {
				return true
			}
		}
	}
	return among(structured)
}

func says(text string, value any) bool {
	decoded, err := decodeJSON(text)
	return value == text || err == nil && reflect.DeepEqual(decoded, value)
}

func (r *rendering) add(text string) {
	if text != "" {
		r.parts = append(r.parts, text)
	}
}

func (r *rendering) addContent(content sdk.Content) {
	switch content := content.(type) {
	case *sdk.TextContent:
		r.add(content.Text)
	case *sdk.ImageContent:
		r.addPicture(content.Data)
	case *sdk.AudioContent:
		r.addNote("Audio", content.MIMEType, content.Data)
	case *sdk.ResourceLink:
		r.add("[Link to a resource: " + describe(content.URI, cmp.Or(content.Title, content.Name), content.MIMEType, content.Description) + "]")
	case *sdk.EmbeddedResource:
		if content.Resource != nil {
			r.addResource(contentOf(content.Resource))
		}
	}
}

func (r *rendering) addResource(content Content) {
	r.add("[Resource " + describe(content.URI, content.MediaType) + "]")
	switch {
	case len(content.Blob) == 0:
		r.add(content.Text)
	case strings.HasPrefix(http.DetectContentType(content.Blob), "image/"):
		r.addPicture(content.Blob)
	case utf8.Valid(content.Blob) && !textfile.IsBinary(content.Blob):
		r.add(string(content.Blob))
	default:
		r.addNote("Binary data", content.MediaType, content.Blob)
	}
}

func (r *rendering) addPicture(data []byte) {
	if r.hasData = true; len(r.pictures) == maxPictures {
		r.add(fmt.Sprintf("[An image is left out: a result shows %d at most.]", maxPictures))
		return
	}
	name := fmt.Sprintf("image %d", len(r.pictures)+1)
	r.pictures = append(r.pictures, tool.Picture{Name: name, Data: data})
	r.add("[" + name + "]")
}

func (r *rendering) addNote(what, mediaType string, data []byte) {
	r.hasData = true
	r.add(fmt.Sprintf("[%s (%s, %s) can't be shown.]", what, oneLine(cmp.Or(mediaType, "of no type"), maxTitleBytes), workspace.FormatSize(int64(len(data)))))
}

func (r *rendering) result() tool.Result {
	return tool.Result{Content: secret.Scrub(cmp.Or(strings.Join(r.parts, "\n"), "The server returned nothing.")), Pictures: r.pictures}
}

// toJSON takes a value that came from JSON.
func toJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n")
}

// decodeJSON keeps each number as it is written.
func decodeJSON(text string) (value any, err error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
