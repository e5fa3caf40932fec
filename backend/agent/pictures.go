package agent

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/ocr"
	"transom/backend/picture"
	"transom/backend/prompt"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	maxResultImages = 10
	// Anthropic refuses a request with more than 100, or with over 32 MB.
	maxRequestImages = 40
	maxTranscribed   = 20
	maxImageName     = 200
)

// showPictures stores the pictures that fit in a result, and says what became of the others.
func (c *call) showPictures(ctx context.Context, result *event.ToolResult, pictures []tool.Picture) {
	note := func(format string, values ...any) {
		result.Content = strings.TrimLeft(result.Content+"\n"+fmt.Sprintf(format, values...), "\n")
	}
	tokens := 0
	for i, given := range pictures {
		if i == maxResultImages || tokens >= c.limits.ResultBytes/3 || ctx.Err() != nil {
			note("[Only the first %d of %d images fit in this result.]", i, len(pictures))
			return
		}
		name := textfile.Cut(secret.Scrub(cmp.Or(given.Name, fmt.Sprintf("image %d", i+1))), maxImageName)
		image, err := c.agent.storePicture(name, given.Data)
		if err != nil {
			note("[%s can't be shown: %v.]", name, err)
			continue
		}
		result.Images, tokens = append(result.Images, image), tokens+prompt.ImageTokens(image, c.agent.Model.Wire.Blind)
	}
}

func (a *Agent) storePicture(name string, data []byte) (image event.Image, err error) {
	defer recoverInto(&err)
	fitted, err := picture.ForModel(data)
	if err != nil {
		return image, err
	}
	image = event.Image{MediaType: fitted.MediaType, Name: name, Width: fitted.Width, Height: fitted.Height, Bytes: len(fitted.Data)}
	if image.Blob, err = a.Store.PutBlob(fitted.Data); a.Model.Wire.Blind && fitted.Original != nil {
		ocr.KeepOriginal(image.Blob, fitted.Original)
	}
	return image, err
}

// fitImages readies the next request's images: a blind model gets the text of the newest, and no model gets too many.
func (a *Agent) fitImages(ctx context.Context) error {
	history := a.Log.Context()
	if unread := history.UnreadImages(); len(unread) > 0 {
		return a.transcribe(ctx, unread[max(len(unread)-maxTranscribed, 0):])
	}
	if ids := history.SurplusImages(maxRequestImages); len(ids) > 0 {
		snip := event.HistorySnipped{IDs: ids}
		snip.Saving = compact.Measure(history, event.CauseWindow, snip)
		return a.apply(ctx, snip)
	}
	return nil
}

func (a *Agent) transcribe(ctx context.Context, blobs []string) error {
	tesseract := ocr.Find(ctx)
	limits := tool.Limits{ResultBytes: a.budget().ResultBytes(len(blobs)), SpillDir: a.SpillDir}
	for _, blob := range blobs {
		read := event.ImageTranscribed{Blob: blob}
		data, err := ocr.Original(blob, a.Store.Blob)
		if err == nil {
			read.Text, err = tesseract.Read(ctx, data)
		}
		if read.Text = tool.Fit(limits, read.Text); err != nil {
			read.Failure = err.Error()
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := a.Log.Append(read); err != nil {
			return err
		}
	}
	if tesseract.Advice == "" {
		return nil
	}
	return a.warn(event.NoticeImages, "This model can't see images. "+tesseract.Advice)
}
