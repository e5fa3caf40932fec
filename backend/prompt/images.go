package prompt

import (
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/tag"
)

// pixelsPerToken is Anthropic's figure, and near enough to the others'.
const pixelsPerToken = 750

// ImageTokens is what an image adds to a request, by the estimate.
func ImageTokens(image event.Image, blind bool) int {
	return imageBlock(llm.RoleUser, 0, image, blind).Tokens
}

func imageBlock(role llm.Role, eventID int64, image event.Image, blind bool) Block {
	name := tag.Escape(image.Name)
	block := messageBlock("Image: "+image.Name, eventID, fmt.Sprintf("[%s, %d×%d]", name, image.Width, image.Height))
	switch {
	case blind && role == llm.RoleUser:
		return block.reduced("not sent", fmt.Sprintf("[The user attached %s, which you can't be shown. Say so if it matters.]", name))
	case blind:
		return block.reduced("not sent", fmt.Sprintf("[The result has the image %s, which you can't be shown.]", name))
	}
	block.Tokens += image.Width * image.Height / pixelsPerToken
	return block
}

// unreadImage is one that a blind model has a note for, but not yet the text.
type unreadImage struct {
	event.Image
	eventID int64
}

func (u unreadImage) block(read event.ImageTranscribed) Block {
	name := tag.Escape(u.Name)
	text := fmt.Sprintf("[The text in %s, read by OCR, which makes mistakes:]\n%s", name, tagged("attachment", "", read.Text))
	if read.Failure != "" {
		text = fmt.Sprintf("[The text in %s was not read. %s]", name, tag.Escape(read.Failure))
	} else if read.Text == "" {
		text = fmt.Sprintf("[OCR found no text in %s.]", name)
	}
	return messageBlock("Text in image: "+u.Name, u.eventID, text)
}

// addImages gives a turn the images of a message or a result that is still whole. A blind model gets a note and the text of each.
func (h *history) addImages(t *turn, from entry) {
	if how, harsh := h.standing.reduction(from.id()); harsh || how != "" && from.role == llm.RoleTool {
		return
	}
	for _, image := range from.images {
		block := imageBlock(from.role, from.id(), image, h.blind)
		// A result names its images, since some APIs carry them apart from it.
		if h.blind || from.role == llm.RoleTool {
			t.write(block)
		} else {
			t.attach(block)
		}
		unread := unreadImage{image, from.id()}
		switch read, known := h.transcribed[image.Blob]; {
		case !h.blind:
			t.Images = slices.Concat(t.Images, []event.Image{image})
		case known:
			t.write(unread.block(read))
		default:
			t.unread = slices.Concat(t.unread, []unreadImage{unread})
		}
	}
}

// recordTranscription forgets a failure, so that the image is tried again once Tesseract is there.
func (p *past) recordTranscription(read event.ImageTranscribed) {
	if p.transcribed == nil {
		p.transcribed = map[string]event.ImageTranscribed{}
	}
	if read.Failure == "" {
		p.transcribed[read.Blob] = read
	}
}

// addTranscription gives an image's text to the turns that wait for it, unless a request has carried them.
func (h *history) addTranscription(read event.ImageTranscribed) {
	for i := h.sent; i < len(h.turns); i++ {
		t := &h.turns[i]
		t.unread = slices.DeleteFunc(slices.Clone(t.unread), func(image unreadImage) bool {
			if image.Blob == read.Blob {
				t.write(image.block(read))
			}
			return image.Blob == read.Blob
		})
	}
}

// UnreadImages returns, oldest first, the blobs whose text the next request could give a blind model.
func (b *Builder) UnreadImages() (blobs []string) {
	for i := b.history.sent; i < len(b.history.turns); i++ {
		for _, image := range b.history.turns[i].unread {
			if !slices.Contains(blobs, image.Blob) {
				blobs = append(blobs, image.Blob)
			}
		}
	}
	return blobs
}

// SurplusImages returns nothing until a request has more than most images. It then returns the oldest results to snip so that half are left.
func (b *Builder) SurplusImages(most int) (ids []int64) {
	count := 0
	for i := range b.history.turns {
		count += bulk(b.history.turns[i].Images)
	}
	if count <= most {
		return nil
	}
	stale := b.Stale(Snippable{KeepSteps: 1, Needed: true, Harsh: true})
	for _, e := range b.live() {
		if count > most/2 && e.role == llm.RoleTool && len(e.images) > 0 && slices.Contains(stale, e.id()) {
			ids, count = append(ids, e.id()), count-bulk(e.images)
		}
	}
	return ids
}

// bulk counts a large image as several, since providers limit a request's bytes too.
func bulk(images []event.Image) (count int) {
	const usualBytes = 400_000
	for _, image := range images {
		count += 1 + image.Bytes/usualBytes
	}
	return count
}
