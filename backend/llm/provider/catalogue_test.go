package provider

import (
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestCatalogue(t *testing.T) {
	for model, want := range map[string]struct {
		window int
		share  float64
	}{
		"anthropic/claude-sonnet-5.5":                 {200_000, 0.1},
		"us.anthropic.claude-3-5-haiku-20241022-v1:0": {200_000, 0.1},
		"gpt-5.6-terra":                               {272_000, 0.1},
		"openai/gpt-5-chat":                           {128_000, 0.1},
		"azure/GPT-4.1-mini":                          {1_000_000, 0.25},
		"gpt-4-1106-preview":                          {128_000, 0.5},
		"gpt-4o-2024-08-06":                           {128_000, 0.5},
		"gpt-4":                                       {8_192, 0.1},
		"openai/o4-mini":                              {200_000, 0.25},
		"models/gemini-flash-latest":                  {1_000_000, 0.25},
		"deepseek-flash":                              {128_000, 0.1},
		"deepseek-ai/DeepSeek-R1-Distill-Qwen-32B":    {32_768, 0.1},
		"qwen/qwen3-coder:free":                       {256_000, 0.1},
		"qwen2.5-coder:7b":                            {32_768, 0.1},
		"moonshotai/kimi-k2":                          {128_000, 0.25},
		"z-ai/glm-4.6":                                {200_000, 0.2},
		"mistralai/devstral-small":                    {128_000, 0.1},
		"llama3.1:8b":                                 {128_000, 0.1},
		"meta-llama/Meta-Llama-3-8B":                  {8_192, 0.1},
		"accounts/fireworks/models/llama-v3p3-70b-instruct": {128_000, 0.1},
		"x-ai/grok-4":     {256_000, 0.25},
		"claude/my-model": {0, 0.1},
		"olmo3":           {0, 0.1},
		scripted.Model:    {0, 0.1},
		"":                {0, 0.1},
	} {
		if window, share, known := Catalogue(model); window != want.window || share != want.share || known != (want.window > 0) {
			t.Errorf("%q: got %d, %g, %v", model, window, share, known)
		}
	}
}

func TestListedWindowAndPrices(t *testing.T) {
	server, err := scripted.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.SetPrices(event.Prices{Input: 3, CacheRead: 0.3, CacheWrite: 3.75, Output: 15})
	wantListed := func(window int) {
		t.Helper()
		models, err := ListModels(t.Context(), llm.Config{BaseURL: server.URL})
		if err != nil {
			t.Fatal(err)
		}
		if m := models[0]; m.ContextWindow != window || m.InputPrice != 3 || m.CacheReadPrice != 0.3 || m.CacheWritePrice != 3.75 || m.OutputPrice != 15 {
			t.Errorf("got %+v, want a window of %d", m, window)
		}
	}
	server.SetWindow(16_000)
	wantListed(16_000)
	for _, window := range []int{64_000, 0} {
		server.SetListedWindow(window)
		wantListed(window)
	}
}
