//go:build live

package live

import (
	_ "embed"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testenv"
)

// llamaWindow is not the model's own window, which startLlama raises to allow for it. Only the server's slot has this size.
const llamaWindow = 8_448

// toolsTemplate has a place for tools and calls, which the model's own lacks.
//
//go:embed tools.jinja
var toolsTemplate string

// startLlama returns the settings for a new server, with short replies and one step a run.
func startLlama(t *testing.T, flags ...string) []string {
	flags = append(flags, "--model", installed(t, "LIVE_GGUF"), "--ctx-size", strconv.Itoa(llamaWindow), "--override-kv", "llama.context_length=int:16384",
		"--offline", "--no-warmup", "--threads", "1", "--seed", "1", "--temp", "0")
	address := serve(t, exec.Command(installed(t, "LIVE_LLAMA_SERVER"), flags...), "/health")
	return []string{"llm.baseUrl=" + address, "llm.model=smol", "llm.maxTokens=12", "agent.autoContinueLimit=1"}
}

func (s *session) expectCachedFromStep2(steps int) {
	s.t.Helper()
	usages := s.usage(steps)
	for i, usage := range usages[1:] {
		if before := usages[i]; usage.CachedTokens < before.InputTokens*8/10 || usage.CachedTokens <= before.CachedTokens {
			s.t.Errorf("step %d had %d tokens cached, and the step before %+v", i+2, usage.CachedTokens, before)
		}
	}
}

// converse takes three steps. So small a model makes no calls, so the scripted one first puts a call and its result in the history.
func converse(t *testing.T, settings ...string) *session {
	s := &session{t: t, Stage: testenv.New(t, files, scripted.Do(scripted.Use("file_read", map[string]any{"path": "notes.txt"})), scripted.Say("I have read it."))}
	s.run(t.Name() + ": read notes.txt.") // so that no other case has cached this history
	s.events = nil
	for _, prompt := range []string{"What is the capital of France?", "And that of Italy?", "And that of Spain?"} {
		s.run(prompt, settings...)
	}
	s.expectWindow(llamaWindow)
	return s
}

// The cases of a test share a server, since reading the system prompt takes most of the time.
func converseInEachAPI(t *testing.T, server []string, form form) {
	for _, api := range []string{"chat", "responses", "anthropic"} {
		t.Run(api+"/"+form.name, func(t *testing.T) {
			converse(t, append(slices.Clip(server), "llm.api="+api, form.setting)...).expectCachedFromStep2(3)
		})
	}
}

func TestLlamaServerWithNativeTools(t *testing.T) {
	converseInEachAPI(t, startLlama(t, "--chat-template", toolsTemplate), native)
}

func TestLlamaServerWithXML(t *testing.T) {
	server := startLlama(t)
	converseInEachAPI(t, server, xml)
	converseInEachAPI(t, server, transcript)
	t.Run("a template without tools is noticed", func(t *testing.T) {
		if epochs := all[event.EpochStarted](converse(t, server...)); !epochs[len(epochs)-1].Wire.XML {
			t.Error("native tools were sent, which the server drops")
		}
	})
}

// Without its template engine, the server refuses tools. A grammar makes the model write a call, token by token.
func TestLlamaServerThatRefusesTools(t *testing.T) {
	s := &session{t: t, Stage: testenv.New(t, files)}
	settings := startLlama(t, "--no-jinja", "--chat-template", toolsTemplate, "--grammar", "root ::= "+strconv.Quote(readNotes))
	s.run("Read notes.txt.", append(settings, "llm.maxTokens=200", "agent.autoContinueLimit=3")...)
	if notices := all[event.ModelNoticed](s); len(notices) != 1 || notices[0].Kind != event.NoticeXML {
		t.Errorf("the notices are %+v", notices)
	}
	s.expectCachedFromStep2(2)
	if results := all[event.ToolResult](s); len(results) == 0 || !strings.Contains(results[0].Content, "Paris") {
		t.Errorf("the results are %+v", results)
	}
}
