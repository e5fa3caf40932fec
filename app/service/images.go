package service

import (
	"encoding/base64"

	"transom/backend/picture"
)

const thumbnailEdge = 320

// Images is the pictures in messages. They travel as Base64.
type Images struct{ app *App }

// Attachment is an image that a draft names, by Mention. It has a Thumbnail's data address, or a Problem.
type Attachment struct {
	Mention   string `json:"mention"`
	Thumbnail string `json:"thumbnail"`
	Problem   string `json:"problem"`
}

// Keep stores a pasted or dropped image, and returns the text that names it in a message.
func (s *Images) Keep(content string) (string, error) {
	data, err := base64.StdEncoding.DecodeString(content)
	if err != nil {
		return "", err
	}
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.KeepImage(data) })
}

// Mentions returns the pieces of a draft that name an image.
func (s *Images) Mentions(draft string) []string {
	texts := []string{}
	for _, mention := range picture.Mentions(draft) {
		texts = append(texts, mention.Text)
	}
	return texts
}

// Attached shows what one of those would send.
func (s *Images) Attached(session, mention string) (Attachment, error) {
	return withProject(s.app, func(p *openProject) (Attachment, error) {
		attachment := Attachment{Mention: mention}
		for _, named := range picture.Mentions(mention) {
			image, err := p.engine.Of(session).MentionedImage(session, named)
			if err == nil {
				attachment.Thumbnail, err = dataAddress(picture.Fit(image.Data, thumbnailEdge))
			}
			if err != nil {
				attachment.Problem = err.Error()
			}
		}
		return attachment, nil
	})
}

// Show returns a data address for the image of a message, whole or as a thumbnail.
func (s *Images) Show(blob string, whole bool) (string, error) {
	data, err := s.app.store.Blob(blob)
	switch {
	case err != nil:
		return "", err
	case whole:
		return dataAddress(picture.ForModel(data))
	}
	return dataAddress(picture.Fit(data, thumbnailEdge))
}

func dataAddress(image picture.Picture, err error) (string, error) {
	return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data), err
}
