package engine

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"transom/backend/event"
	"transom/backend/ocr"
	"transom/backend/picture"
)

const maxImages = 10

// KeepImage stores a pasted or dropped image, and returns the text that names it in a message.
func (e *Engine) KeepImage(data []byte) (token string, err error) {
	fitted, err := picture.ForModel(data)
	if err != nil {
		return "", fmt.Errorf("This can't be attached: %w. Save it as a smaller PNG or JPEG.", err)
	}
	blob, err := e.storeImage(fitted)
	if err != nil {
		return "", err
	}
	return picture.Token(blob), nil
}

func (e *Engine) storeImage(fitted picture.Picture) (blob string, err error) {
	if blob, err = e.options.Store.PutBlob(fitted.Data); fitted.Original != nil {
		ocr.KeepOriginal(blob, fitted.Original)
	}
	return blob, err
}

// imagesIn stores the images that a message names. A file that is not there may be a word that only looks like one, so it gives a notice.
func (e *Engine) imagesIn(id, text string) (images []event.Image, notices []event.Payload, err error) {
	for _, mention := range picture.Mentions(text) {
		fitted, err := e.MentionedImage(id, mention)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			notices = append(notices, event.ModelNoticed{Kind: event.NoticeImages, Text: fmt.Sprintf("There is no file %s, so no image was attached for it.", mention.Path)})
			continue
		case err != nil:
			return nil, nil, fmt.Errorf("%s can't be attached: %w. Mend that, or take it out of the message.", mention.Text, err)
		case len(images) == maxImages:
			return nil, nil, fmt.Errorf("A message can have %d images. Send the others in the next one.", maxImages)
		}
		image := event.Image{MediaType: fitted.MediaType, Name: cmp.Or(mention.Path, "image "+mention.ID), Width: fitted.Width, Height: fitted.Height}
		if image.Blob, err = e.storeImage(fitted); err != nil {
			return nil, nil, err
		}
		images = append(images, image)
	}
	return images, notices, nil
}

// MentionedImage returns an image as it would be sent.
func (e *Engine) MentionedImage(id string, mention picture.Mention) (picture.Picture, error) {
	var data []byte
	var err error
	if mention.ID == "" {
		data, err = e.readImage(id, mention.Path)
	} else if data, err = e.options.Store.BlobBeginning(mention.ID); errors.Is(err, sql.ErrNoRows) {
		err = errors.New("it is no longer stored, and must be pasted again")
	}
	if err != nil {
		return picture.Picture{}, err
	}
	return picture.ForModel(data)
}

func (e *Engine) readImage(id, name string) ([]byte, error) {
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, err
	}
	path, _, err := reader.admit(name)
	if err != nil {
		return nil, err
	}
	file, _, err := path.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, picture.MaxBytes+1))
}
