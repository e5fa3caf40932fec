package conformance

import (
	"errors"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func refusalOf(t *testing.T, s subject, config llm.Config, request llm.Request, status int, body string) llm.Error {
	t.Helper()
	config.BaseURL, config.LoadImage = s.start(t, scripted.Reply{Status: status, Body: body}).URL, loadPicture
	_, err := ask(t, s.connect(config), request)
	failure, ok := errors.AsType[*llm.Error](err)
	if !ok {
		t.Fatalf("%s gave %v", body, err)
	}
	return *failure
}

func TestRefusedParametersAreLeftOut(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for field, config := range map[string]llm.Config{"temperature": {Temperature: new(0.5)}, s.effort: {Effort: "high", Model: "claude-opus-5"}} {
			server := s.start(t, scripted.Say("Hi"))
			server.Refuse(scripted.Refusals{Parameters: []string{field}})
			config.BaseURL = server.URL
			_, err := ask(t, s.connect(config), hello())
			for err != nil && len(config.Omit) < 2 {
				config.Omit = append(config.Omit, wantProblem(t, err, event.ProblemRequest, false, field).Parameter)
				_, err = ask(t, s.connect(config), hello())
			}
			if want := map[bool]string{true: "effort", false: field}[config.Effort != ""]; err != nil || len(config.Omit) == 0 || config.Omit[0] != want {
				t.Errorf("%s: left out %q, then %v", field, config.Omit, err)
			}
		}
	})
}

func TestOnlyWhatWasSentAndIsOptionalIsBlamed(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		request := withImages(`{"temperature":1,"type":"image"}`)
		for _, message := range []string{
			"Unsupported parameter: 'temperature'", "Invalid image", "tools[0].parameters: unknown keyword", "Unknown model: llama-tools",
			s.limit + " is too large: 99999. This model supports at most 16384.", "Unsupported value: " + s.limit + " must be less than 8192",
		} {
			if got := refusalOf(t, s, llm.Config{MaxTokens: 99999}, request, 400, says(message)); got.Code != event.ProblemRequest || got.Parameter != "" {
				t.Errorf("%s gave %+v", message, got)
			}
		}
		if got := refusalOf(t, s, llm.Config{Temperature: new(0.5)}, request, 503, says("GPU temperature too high")); got.Code != event.ProblemServer {
			t.Errorf("got %+v", got)
		}
	})
}

func TestServersThatTakeNoTools(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		for body, status := range map[string]int{
			says("registry.ollama.ai/library/gemma:2b does not support tools"):                             400,
			says("tools param requires --jinja flag"):                                                      500,
			says("Unsupported param: tools"):                                                               500,
			says(`"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set`): 400,
			says("No endpoints found that support tool use."):                                              404,
			says("tools is not supported in this model."):                                                  400,
			says(`json: unknown field "tools"`):                                                            400,
			says("Function calling is not enabled for models/gemma-3"):                                     400,
			says("litellm.UnsupportedParamsError: x does not support parameters: ['tools']"):               400,
			`{"detail":[{"type":"extra_forbidden","loc":["body","tools"],"msg":"Extra inputs"}]}`:          422,
		} {
			if got := refusalOf(t, s, llm.Config{Effort: "low"}, hello(), status, body); (got.Code == event.ProblemTools) == s.xml || got.Parameter != "" {
				t.Errorf("%s gave %+v", body, got)
			}
		}
		server, provider := s.script(t, scripted.Do(read("a")))
		server.Refuse(scripted.Refusals{Tools: true})
		if reply, err := ask(t, provider, hello()); s.xml {
			wantCalls(t, must(reply, err), []scripted.Call{read("a")})
		} else {
			wantProblem(t, err, event.ProblemTools, false, "llm.toolFormat")
		}
	})
}

func TestRefusedImages(t *testing.T) {
	forEach(t, func(t *testing.T, s subject) {
		request := withImages("Look", "png")
		for body, status := range map[string]int{
			says("Invalid content type. image_url is only supported by certain models."): 400,
			says("messages.0.content.0.image.source.base64: image exceeds 5 MB maximum"): 400,
			says("No endpoints found that support image input"):                          404,
			says("image input is not supported - you may need to provide the mmproj"):    500,
			says("qwen3 is not a multimodal model"):                                      400,
			`{"error":{"code":"image_parse_error","message":"Could not read it"}}`:       200,
		} {
			if got := refusalOf(t, s, llm.Config{}, request, status, body); got.Code != event.ProblemImage || got.Retryable {
				t.Errorf("%s gave %+v", body, got)
			}
		}
		overflow := says("The maximum context length is 8192 tokens. You requested 9000 (8200 of text input, 800 of image input).")
		if got := refusalOf(t, s, llm.Config{}, request, 400, overflow); got.Code != event.ProblemOverflow {
			t.Errorf("got %+v", got)
		}
		server := s.start(t)
		server.Refuse(scripted.Refusals{Images: true})
		_, err := ask(t, s.connect(llm.Config{BaseURL: server.URL, LoadImage: loadPicture}), request)
		wantProblem(t, err, event.ProblemImage, false)
	})
}
