package openai

import (
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// withImagesAfterResults moves the images of a reply's results to a user's message after the last of them.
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
		carrier := llm.Message{Role: llm.RoleUser, Text: llm.ImagesText, Images: images, Transient: message.Transient}
		message.Transient, images = "", nil
		moved = append(moved, message, llm.Message{Role: llm.RoleAssistant, Text: llm.ImagesBridge}, carrier)
	}
	return moved
}
