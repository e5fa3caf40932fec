package prompt

import (
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/tag"
)

// pixelsPerToken is Anthropic's figure, and near enough to the others'.
const pixelsPerToken = 750

// ImageTokens is what an image adds to a request, by the estimate.
func ImageTokens(image event.Image, blind bool) int { return imageBlock(0, image, blind).Tokens }

func imageBlock(eventID int64, image event.Image, blind bool) Block {
	name := tag.Escape(image.Name)
	block := messageBlock("Image: "+image.Name, eventID, fmt.Sprintf("[%s, %d×%d]", name, image.Width, image.Height))
	if blind {
		return block.reduced("not sent", fmt.Sprintf("[The user attached %s, which you can't be shown. Say so if it matters.]", name))
	}
	block.Tokens += image.Width * image.Height / pixelsPerToken
	return block
}

// addImages gives the newest turn the images of a message that is still whole, or a note for each if the model is blind.
func (h *history) addImages(message entry) {
	if _, harsh := h.standing.reduction(message.id()); harsh {
		return
	}
	for _, image := range message.images {
		block := imageBlock(message.id(), image, h.blind)
		if h.blind {
			h.last().write(block)
			continue
		}
		h.last().attach(block)
		h.last().Images = slices.Concat(h.last().Images, []event.Image{image})
	}
}
