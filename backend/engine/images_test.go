package engine_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"net/http"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func screenshot(t *testing.T, width int) (data, encoded string) {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 30))); err != nil {
		t.Fatal(err)
	}
	return out.String(), base64.StdEncoding.EncodeToString(out.Bytes())
}

func TestNamedAndPastedImagesReachAModelThatSees(t *testing.T) {
	file, fileSent := screenshot(t, 40)
	pasted, pastedSent := screenshot(t, 50)
	r := newRig(t, map[string]string{"a b.png": file}, say("Two."), say("Blind."), say("Dropped."))
	token, err := r.KeepImage([]byte(pasted))
	r.Must(err)
	r.run(`Compare @"a b.png" with `+token+" and @gone.png", event.StatusDone)
	contains(t, string(r.lastRequest().Raw), fileSent, pastedSent)
	contains(t, stored[event.ModelNoticed](r)[0].Text, "no file gone.png")

	r.set("llm.images", "off")
	r.run("and now?", event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), fileSent)
	contains(t, string(r.lastRequest().Raw), "attached a b.png, which you can't be shown")

	r.set("llm.images", "on")
	r.Must(r.EditContext(r.session, event.ContextEdited{Edit: event.EditDrop, Target: r.log()[2].ID}))
	r.run("and now?", event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), fileSent)
	r.expectRequestsStored()
}

func TestARefusedImageBecomesANoteAndTheRunGoesOn(t *testing.T) {
	file, sent := screenshot(t, 40)
	refusal := scripted.Reply{Status: http.StatusBadRequest, Body: `{"error":{"message":"Invalid content type. image_url is only supported by certain models."}}`}
	r := newRig(t, map[string]string{"a.png": file}, refusal, say("I can't see it."))
	r.run("look at @a.png", event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), sent)
	equal(t, stored[event.ModelNoticed](r)[0].Kind, event.NoticeImages)
}

func TestAnImageThatCannotBeSentStopsTheMessage(t *testing.T) {
	file, _ := screenshot(t, 40)
	r := newRig(t, map[string]string{"text.png": "words", "private/a.png": file})
	r.set("permission.deny", "read(private)")
	for text, want := range map[string]string{"@text.png": "not a PNG", "@private/a.png": "read(private)", "[image 0123456789]": "pasted again"} {
		r.ExpectError(r.Send(r.session, text, event.DeliverNextStep), want)
	}
	equal(t, len(r.log()), 0)
}
