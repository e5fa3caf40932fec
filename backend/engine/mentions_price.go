package engine

import (
	"cmp"
	"context"
	"errors"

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
	// Waiting marks a resource whose server has not answered yet.
	Waiting bool `json:"waiting,omitempty"`
}

// Price reads each piece of text, which names one thing, as sending it would.
func (e *Engine) Price(id string, pieces []string) ([]MentionPrice, error) {
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(e.chores.ctx, pricingPatience)
	defer cancel()
	prices := make([]MentionPrice, len(pieces))
	for i, written := range pieces {
		switch images, refs := picture.Mentions(written), e.Mentions(written); {
		case len(refs) > 0 && refs[0].Server != "":
			prices[i] = reader.priceResource(ctx, refs[0])
		case len(images) > 0:
			prices[i] = reader.priceImage(images[0])
		case len(refs) > 0 && !refs[0].Missing:
			prices[i] = priced(reader.read(refs[0]))
		default:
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

func (r mentionReader) priceResource(ctx context.Context, ref mention.Ref) MentionPrice {
	if ref.Missing {
		return MentionPrice{Mention: event.Mention{Kind: event.MentionResource}, Missing: true}
	}
	read, err := r.resource(ctx, ref)
	if errors.Is(err, errNoAnswerYet) {
		return MentionPrice{Mention: read.Mention, Waiting: true}
	}
	price := priced(read.Mention, err)
	for _, fitted := range read.pictures {
		price.Tokens += r.imageTokens(read.image(fitted))
	}
	return price
}

func (r mentionReader) imageTokens(image event.Image) int {
	model, _ := r.newConnection(r.values).model(r.Engine, r.session) // sending reports what is wrong with the model
	return prompt.ImageTokens(image, model.Wire.Blind)
}

func (r mentionReader) priceImage(named picture.Mention) MentionPrice {
	fitted, err := r.MentionedImage(r.session, named)
	if err != nil {
		return MentionPrice{Problem: err.Error()}
	}
	image := event.Image{Name: cmp.Or(named.Path, "image "+named.ID), Width: fitted.Width, Height: fitted.Height}
	return MentionPrice{Mention: event.Mention{Kind: event.MentionFile, Label: image.Name}, Tokens: r.imageTokens(image)}
}
