package engine

import (
	"cmp"

	"transom/backend/event"
	"transom/backend/mention"
	"transom/backend/picture"
	"transom/backend/prompt"
)

// MentionPrice is what a mention would add to the next request. The Mention has no content.
type MentionPrice struct {
	Mention event.Mention `json:"mention"`
	Tokens  int           `json:"tokens"`
	// Missing marks a path with nothing there, which is only a word. A Problem keeps the message from being sent.
	Missing bool   `json:"missing"`
	Problem string `json:"problem"`
}

// Price reads each piece of text, which names one thing, as sending it would.
func (e *Engine) Price(id string, pieces []string) ([]MentionPrice, error) {
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, err
	}
	prices := make([]MentionPrice, len(pieces))
	for i, written := range pieces {
		if images := picture.Mentions(written); len(images) > 0 {
			prices[i] = reader.priceImage(images[0])
		} else if refs := e.Mentions(written); len(refs) > 0 && !refs[0].Missing {
			prices[i] = priced(reader.read(refs[0]))
		} else {
			prices[i].Missing = true
		}
		prices[i].Mention.Written = written
	}
	return prices, nil
}

// PriceExcerpt is Price for one that is not kept yet.
func (e *Engine) PriceExcerpt(id string, excerpt mention.Excerpt) (MentionPrice, error) {
	reader, err := e.newMentionReader(id)
	if err != nil {
		return MentionPrice{}, err
	}
	return priced(reader.judged(reader.excerpt(excerpt))), nil
}

func priced(read event.Mention, err error) MentionPrice {
	price := MentionPrice{Mention: read}
	if price.Mention.Content = ""; err != nil {
		price.Problem = err.Error()
	} else {
		price.Tokens = prompt.MentionTokens(read)
	}
	return price
}

func (r mentionReader) priceImage(named picture.Mention) MentionPrice {
	fitted, err := r.MentionedImage(r.session, named)
	if err != nil {
		return MentionPrice{Problem: err.Error()}
	}
	model, _ := r.newConnection(r.values).model(r.Engine, r.session) // sending reports what is wrong with the model
	image := event.Image{Name: cmp.Or(named.Path, "image "+named.ID), Width: fitted.Width, Height: fitted.Height}
	return MentionPrice{Mention: event.Mention{Kind: event.MentionFile, Label: image.Name}, Tokens: prompt.ImageTokens(image, model.Wire.Blind)}
}
