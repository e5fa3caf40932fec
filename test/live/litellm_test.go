//go:build live

package live

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

const (
	liteWindow = 54_321
	liteKey    = "sk-only-for-this-test"
	liteConfig = `model_list:
  - model_name: chat
    litellm_params: &openai {model: openai/scripted, api_base: "%[1]s/v1", api_key: none}
    model_info: &info {max_input_tokens: %[2]d}
  - model_name: responses
    litellm_params: *openai
    model_info: *info
  - model_name: anthropic
    litellm_params: {model: anthropic/scripted, api_base: %[1]q, api_key: none}
    model_info: *info
general_settings: {master_key: %[3]s}
router_settings: {num_retries: 0, disable_cooldowns: true}
`
)

func startLiteLLM(t *testing.T, upstream string) string {
	config := filepath.Join(t.TempDir(), "litellm.yaml")
	if err := os.WriteFile(config, fmt.Appendf(nil, liteConfig, strings.TrimSuffix(upstream, "/v1"), liteWindow, liteKey), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(installed(t, "LIVE_LITELLM"), "--config", config, "--telemetry", "False")
	command.Env = []string{"LITELLM_MODE=PRODUCTION", "HF_HUB_OFFLINE=1"}
	for _, download := range []string{"MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "BLOG_POSTS", "AUTOROUTER_PRESETS", "POLICY_TEMPLATES"} {
		command.Env = append(command.Env, "LITELLM_LOCAL_"+download+"=True")
	}
	return serve(t, command, "/health/liveliness")
}

func TestLiteLLM(t *testing.T) {
	const code = "if a < b && c { print(\"&amp; é </content>\") }\n"
	upstream := testenv.New(t, nil).Model
	address := startLiteLLM(t, upstream.URL)
	// Each route is the API that Transom speaks, and the one that the proxy speaks to the model.
	for _, route := range [][2]string{{"chat", "chat"}, {"responses", "responses"}, {"anthropic", "anthropic"}, {"chat", "anthropic"}} {
		api, model := route[0], route[1]
		for _, form := range []form{native, xml, transcript} {
			t.Run(api+"-to-"+model+"/"+form.name, func(t *testing.T) {
				read := scripted.Say(readNotes)
				write := scripted.Say("<function_call><tool_name>file_write</tool_name><parameters><path>code.txt</path><content>" + code + "</content></parameters></function_call>")
				if form == native {
					read = scripted.Do(scripted.Use("file_read", map[string]any{"path": "notes.txt"}))
					write = scripted.Do(scripted.Use("file_write", map[string]any{"path": "code.txt", "content": code}))
				}
				earlier := len(upstream.Requests())
				script := []scripted.Reply{read, write, scripted.Say("Done.")}
				upstream.ForgetCache()
				upstream.Respond(func(scripted.Request) scripted.Reply {
					return script[min(len(upstream.Requests())-earlier, len(script))-1]
				})

				s := &session{t: t, Stage: testenv.New(t, files)}
				s.Env = append(s.Env, "TRANSOM_BASE_URL="+address, "TRANSOM_MODEL="+model, "TRANSOM_API_KEY="+liteKey)
				s.run("Read notes.txt, and write code.txt.", "llm.api="+api, form.setting)
				s.Expect("code.txt", code)
				s.expectWindow(liteWindow)
				for i, usage := range s.usage(len(script)) {
					billed := upstream.Requests()[earlier+i]
					if usage.InputTokens != billed.PromptTokens || usage.CachedTokens != billed.CachedTokens || i > 0 && usage.CachedTokens == 0 {
						t.Errorf("step %d has %+v, and the model behind the proxy said %d with %d cached", i+1, usage, billed.PromptTokens, billed.CachedTokens)
					}
					if (len(billed.Tools) > 0) != (form == native) {
						t.Errorf("step %d had %d tools", i+1, len(billed.Tools))
					}
				}
			})
		}
	}
}
