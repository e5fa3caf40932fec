package provider

import (
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func serve(t *testing.T, body string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }))
	t.Cleanup(server.Close)
	return server.URL
}

func startModel(t *testing.T, replies ...scripted.Reply) *scripted.Server {
	server, err := scripted.Start(replies...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func TestPresetFor(t *testing.T) {
	for address, want := range map[string]string{
		DefaultBaseURL: "openrouter",
		"HTTPS://OpenRouter.ai:443/api/v1/chat/completions": "openrouter",
		"api.deepseek.com":                     "deepseek",
		"localhost:11434":                      "ollama",
		"http://[::1]:1234/v1/":                "lmstudio",
		"http://openrouter.ai/api/v1":          "",
		"https://openrouter.ai.example/api/v1": "",
		"https://example.com/openrouter.ai":    "",
		"":                                     "",
	} {
		if preset, ok := PresetFor(address); preset.ID != want || ok != (want != "") {
			t.Errorf("PresetFor(%q) = %q, want %q", address, preset.ID, want)
		}
	}
}

func TestDetectFindsKeysAndGivesUpOnASilentServer(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	env := map[string]string{"DEEPSEEK_API_KEY": "b", "OPENROUTER_API_KEY": "a", "OPENAI_API_KEY": " "}
	found := Detect(t.Context(), func(name string) string { return env[name] }, []string{silent.URL})
	if len(found) != 2 || found[0].Source != "OPENROUTER_API_KEY" || found[1].Preset.ID != "deepseek" {
		t.Errorf("found %+v", found)
	}
}

func TestOnlyAModelListCountsAsALocalServer(t *testing.T) {
	model, empty := startModel(t), serve(t, `{"object":"list","data":null}`)
	found := probeAll(t.Context(), []string{
		serve(t, "<html>"), serve(t, `[]`), serve(t, `{"data":{"user":1}}`), "://", strings.TrimSuffix(model.URL, "/v1"), empty,
	})
	if len(found) != 2 || found[0].Source != model.URL || found[1].Source != empty+"/v1" {
		t.Fatalf("found %+v", found)
	}
	if local := found[0]; !local.Preset.Local || local.Preset.BaseURL != model.URL || local.Models[0].ID != scripted.Model {
		t.Errorf("got %+v", local)
	}
}

func TestListModels(t *testing.T) {
	models, err := ListModels(t.Context(), llm.Config{BaseURL: serve(t, `{"data":[
		{"id":"a/b","name":"B","context_length":1000000,"supported_parameters":["tools"],"pricing":{"prompt":"0.000003","completion":"0.0000151"}},
		{"id":"auto","context_length":null,"supported_parameters":[],"pricing":{"prompt":"-1","completion":"Inf"}},
		{"id":"vllm","max_model_len":32768}, {"id":"gguf","meta":{"n_ctx_train":131072}}, {"name":"no id"}, {"id":"vllm"}]}`)})
	want := []Model{
		{ID: "a/b", Name: "B", ContextWindow: 1000000, Tools: new(true), InputPrice: 3, OutputPrice: 15.1},
		{ID: "auto", Name: "auto", Tools: new(false)},
		{ID: "vllm", Name: "vllm", ContextWindow: 32768},
		{ID: "gguf", Name: "gguf"},
	}
	if err != nil || !reflect.DeepEqual(models, want) {
		t.Errorf("got %+v, %v", models, err)
	}
	model := startModel(t)
	_, err = ListModels(t.Context(), llm.Config{BaseURL: strings.TrimSuffix(model.URL, "/v1")})
	if CodeOf(err) != event.ProblemUnreachable || !strings.Contains(err.Error(), "Try "+model.URL) {
		t.Errorf("got %v", err)
	}
}

func TestCheck(t *testing.T) {
	server := startModel(t, scripted.Reply{Reasoning: "Thinking for ever", Hold: true}, scripted.Reply{Status: 402, Body: `{"error":{"message":"No credit"}}`})
	server.RequireKey("right-key")
	check := func(key string) error {
		return Check(t.Context(), llm.Config{BaseURL: server.URL, APIKey: key, Model: "m"})
	}
	if err := check("wrong-key"); CodeOf(err) != event.ProblemAuth {
		t.Errorf("a wrong key gave %v", err)
	}
	if err := check("right-key"); err != nil || len(server.Requests()[1].Tools) != 1 {
		t.Errorf("the right key gave %v", err)
	}
	if err := check("right-key"); CodeOf(err) != event.ProblemQuota {
		t.Errorf("no credit gave %v", err)
	}
}
