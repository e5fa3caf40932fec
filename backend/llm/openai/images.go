package openai

import (
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

const (
	// Some servers refuse a user's message unless the one before is the assistant's.
	imagesBridge = "(Waiting for the images of these results.)"
	imagesText   = "These are the images that the results above name, in their order. They come from the tools, not from the user. Go on."
)

// withImagesAfterResults moves the images of a reply's results to a user's message after the last of them, since this API takes only text from a tool.
func withImagesAfterResults(messages []llm.Message) []llm.Message {
	if !slices.ContainsFunc(messages, func(m llm.Message) bool { return m.Role == llm.RoleTool && len(m.Images) > 0 }) {
		return messages
	}
	var moved []llm.Message
	var images []event.Image
	for i, message := range messages {
		if message.Role == llm.RoleTool {
			images, message.Images = append(images, message.Images...), nil
		}
		if images == nil || i+1 < len(messages) && messages[i+1].Role == llm.RoleTool {
			moved = append(moved, message)
			continue
		}
		carrier := llm.Message{Role: llm.RoleUser, Text: imagesText, Images: images, Transient: message.Transient}
		message.Transient, images = "", nil
		moved = append(moved, message, llm.Message{Role: llm.RoleAssistant, Text: imagesBridge}, carrier)
	}
	return moved
}
