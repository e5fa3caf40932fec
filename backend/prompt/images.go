package prompt

import (
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/tag"
)

// pixelsPerToken is Anthropic's figure, and near enough to the others'.
const pixelsPerToken = 750

// addImages gives the newest turn the images of a message that is still whole, or a note for each if the model is blind.
func (h *history) addImages(message entry) {
	if how, _ := h.standing.reduction(message.id()); how != "" {
		return
	}
	for _, image := range message.images {
		name := tag.Escape(image.Name)
		block := messageBlock("Image: "+image.Name, message.id(), fmt.Sprintf("[%s, %d×%d]", name, image.Width, image.Height))
		if h.blind {
			h.last().write(block.reduced("not sent", fmt.Sprintf("[The user attached %s, which you can't be shown. Say so if it matters.]", name)))
			continue
		}
		block.Tokens += image.Width * image.Height / pixelsPerToken
		h.last().attach(block)
		h.last().Images = slices.Concat(h.last().Images, []event.Image{image})
	}
}
