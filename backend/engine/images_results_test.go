package engine_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
	"transom/backend/ocr/ocrtest"
	"transom/backend/prompt"
)

func lookAt(paths ...string) (reply scripted.Reply) {
	for _, path := range paths {
		reply.Calls = append(reply.Calls, use("file_read", args{"path": path}))
	}
	return reply
}

// carried returns the hashes of the last request's images, by the role of their messages.
func (r *rig) carried() map[string][]string {
	images := map[string][]string{}
	for _, message := range r.lastRequest().Messages {
		if message.Images != nil {
			images[message.Role] = append(images[message.Role], message.Images...)
		}
	}
	return images
}

func TestTheImagesOfResultsReachTheModelInEveryAPI(t *testing.T) {
	a, _ := screenshot(t, 40)
	b, _ := screenshot(t, 50)
	r := newRig(t, map[string]string{"a.png": a, "b.txt": b, "cut.png": b[:40]}, lookAt("a.png", "b.txt", "cut.png"))
	for _, form := range []struct{ key, value, role string }{
		{"llm.api", "chat", "user"}, {"llm.api", "anthropic", "tool"}, {"llm.api", "responses", "tool"},
		{"llm.toolFormat", "xml", "user"}, {"llm.layout", "transcript", "user"},
	} {
		r.set(form.key, form.value)
		r.model.Add(say("Seen."))
		r.run("look", event.StatusDone)
		equal(t, fmt.Sprint(r.carried()), fmt.Sprintf("map[%s:[%x %x]]", form.role, sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))))
		contains(t, string(r.lastRequest().Raw), "[b.txt, 50×30]", "cut.png can't be shown: it is damaged")
		for _, added := range []string{llm.ImagesBridge, llm.ImagesText} { // the inspector shows what is sent, and no more
			shown := 0
			prompt.Build(r.log()).Walk(func(_ prompt.ZoneName, block prompt.Block) { shown += strings.Count(block.Text, added) })
			equal(t, shown, strings.Count(string(r.lastRequest().Raw), added))
		}
	}
	r.expectRequestsStored()

	first := slices.IndexFunc(r.log(), func(e event.Event) bool {
		result, _ := e.Data.(event.ToolResult)
		return result.Images != nil
	})
	r.Must(r.EditContext(r.session, event.ContextEdited{Edit: event.EditDrop, Target: r.log()[first].ID}))
	r.model.Add(say("One is left."))
	r.run("and now?", event.StatusDone)
	equal(t, len(r.carried()["user"]), 1)
}

func TestTheOldestImagesGiveWayBeforeAProviderWouldRefuse(t *testing.T) {
	a, _ := screenshot(t, 40)
	many := lookAt(slices.Repeat([]string{"a.png"}, 14)...)
	r := newRig(t, map[string]string{"a.png": a}, many, many, many, say("Seen."))
	r.run("look", event.StatusDone)
	equal(t, len(r.carried()["user"]), 20)
	equal(t, len(stored[event.HistorySnipped](r)), 1)

	log := r.log()
	equal(t, len(prompt.Fold(log).SurplusImages(40)), 0)
	for _, e := range log {
		if result, isResult := e.Data.(event.ToolResult); isResult {
			equal(t, result.Images[0].Bytes, len(a))
			result.Images[0].Bytes = 2 << 20
		}
	}
	equal(t, len(prompt.Fold(log).SurplusImages(40)), 17)
}

func TestABlindModelGetsTheTextInImages(t *testing.T) {
	ocrtest.Need(t)
	r := newRig(t, map[string]string{"en.png": ocrtest.English, "zh.png": ocrtest.Chinese}, lookAt("zh.png"), say("Read."), say("Again."))
	r.set("llm.images", "off")
	r.run("what does @en.png say?", event.StatusDone)
	requests := r.model.Requests()
	contains(t, requests[0].Messages[1].Text, ocrtest.EnglishText)
	equal(t, requests[1].Messages[1].Text, requests[0].Messages[1].Text)
	contains(t, r.lastMessage(), ocrtest.ChineseText)

	r.set("llm.api", "anthropic") // a new epoch
	r.run("once more: @zh.png", event.StatusDone)
	equal(t, strings.Count(string(r.lastRequest().Raw), "文件已经保存到服务器"), 2)
	equal(t, len(stored[event.ImageTranscribed](r)), 2)
	equal(t, len(r.carried()), 0)
}

func TestARefusedImageInAResultIsReadOnceTesseractIsThere(t *testing.T) {
	tesseract := ocrtest.Need(t)
	refusal := scripted.Reply{Status: http.StatusBadRequest, Body: `{"error":{"message":"This model does not support image input"}}`}
	r := newRig(t, map[string]string{"en.png": ocrtest.English}, lookAt("en.png"), refusal, say("I can't."), refusal, say("Now I can."))
	t.Setenv("PATH", t.TempDir())
	r.run("look", event.StatusDone)
	contains(t, r.lastMessage(), "en.png, which you can't be shown", "is not installed. Install it with: ")
	contains(t, stored[event.ModelNoticed](r)[1].Text, "Install it with: ")

	t.Setenv("PATH", strings.TrimSuffix(tesseract.Path, "tesseract"))
	r.run("again", event.StatusDone)
	contains(t, string(r.lastRequest().Raw), "The build failed on line 42.")
}
