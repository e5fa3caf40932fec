package transfer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
)

// changeSetOf returns what an event wrote, which for most is nothing.
func changeSetOf(payload event.Payload) event.ChangeSet {
	switch data := payload.(type) {
	case event.FilesChanged:
		return data.Changes
	case event.Rewound:
		return data.Changes
	case event.ChangesReviewed:
		return data.Changes
	}
	return event.ChangeSet{}
}

func withChangeSet(payload event.Payload, set event.ChangeSet) event.Payload {
	switch data := payload.(type) {
	case event.FilesChanged:
		data.Changes = set
		return data
	case event.Rewound:
		data.Changes = set
		return data
	case event.ChangesReviewed:
		data.Changes = set
		return data
	}
	return payload
}

func imagesOf(payload event.Payload) []event.Image {
	switch data := payload.(type) {
	case event.UserMessage:
		return data.Images
	case event.MessageQueued:
		return data.Images
	case event.ToolResult:
		return data.Images
	}
	return nil
}

func withImages(payload event.Payload, images []event.Image) event.Payload {
	switch data := payload.(type) {
	case event.UserMessage:
		data.Images = images
		return data
	case event.MessageQueued:
		data.Images = images
		return data
	case event.ToolResult:
		data.Images = images
		return data
	}
	return payload
}

// offLimits says why a path's content does not travel with a session, or returns "" if it does.
func offLimits(name string) string {
	if name != path.Clean(name) || !filepath.IsLocal(name) || strings.Contains(name, "\x00") {
		return "outside the project"
	}
	// Windows finds a name also with dots, spaces or a stream after it, and .git by its short name.
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '/' || r == '\\' })
	for i, part := range parts {
		part, _, _ = strings.Cut(part, ":")
		parts[i] = strings.TrimRight(part, ". ")
	}
	if plain := strings.Join(parts, "/"); permission.Sensitive(plain) || slices.Contains(parts, "git~1") {
		return "guarded"
	}
	return ""
}
