package provider

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

const (
	ollama   = "Ollama"
	lmStudio = "LM Studio"
	llamaCpp = "llama.cpp"
	liteLLM  = "LiteLLM"
)

// server is a program whose plain list lacks the window, and which has a route of its own for it.
type server struct {
	name string
	// owner is its usual owned_by.
	owner string
	// enlarge says how to load a model with a larger window, if the server loads any.
	enlarge string
	// read completes models, and reports whether the answer was this server's.
	read func(get getter, models []Model, wanted string) bool
}

type getter func(route string) gjson.Result

var servers = []server{
	{ollama, "library", "Restart Ollama with OLLAMA_CONTEXT_LENGTH=32768, or raise the context length in its settings.", readOllama},
	{lmStudio, "organization_owner", "Load the model again in LM Studio with a context length of 32768 or more.", readLMStudio},
	{llamaCpp, "llamacpp", "Restart llama-server with --ctx-size 32768, and mind that --parallel may divide it.", readLlamaCpp},
	{liteLLM, "openai", "", readLiteLLM},
}

func howToEnlarge(name string) string {
	if i := slices.IndexFunc(servers, func(s server) bool { return s.name == name }); i >= 0 {
		return servers[i].enlarge
	}
	return ""
}

// askServer completes a list that has no windows, and names the server if that loads models.
// It sends one GET to a server that the list gives away, up to four to another on this machine, and none to any other.
func askServer(ctx context.Context, e *wire.Endpoint, models []Model, wanted string) string {
	preset, known := PresetFor(e.Address.String())
	if len(models) == 0 || known && !preset.Local {
		return ""
	}
	// A server may lie under a path, behind a reverse proxy.
	root := strings.TrimSuffix(e.Address.EscapedPath(), "/v1")
	get := func(route string) gjson.Result {
		answer, _ := e.Get(ctx, root+route, nil) // a failure is an answer that fits no server
		return answer
	}
	for _, s := range likelyServers(models, wire.IsThisMachine(e.Address)) {
		if s.read(get, models, wanted) {
			if s.enlarge == "" {
				break
			}
			return s.name
		}
	}
	return ""
}

func likelyServers(models []Model, here bool) []server {
	for _, s := range servers {
		if slices.ContainsFunc(models, func(m Model) bool { return m.Owner == s.owner && (m.ContextWindow == 0 || m.InputPrice == 0) }) {
			return []server{s}
		}
	}
	switch {
	case slices.ContainsFunc(models, func(m Model) bool { return m.ContextWindow > 0 }):
		return nil
	case here:
		return servers
	case strings.HasSuffix(models[0].ID, ":latest"):
		return servers[:1]
	}
	return nil
}

func update(models []Model, id string, change func(*Model)) {
	if i := slices.IndexFunc(models, func(m Model) bool { return m.ID == id }); i >= 0 {
		change(&models[i])
	}
}

func readOllama(get getter, models []Model, _ string) bool {
	loaded := get("/api/ps").Get("models")
	for _, entry := range loaded.Array() {
		update(models, entry.Get("name").Str, func(m *Model) { m.ContextWindow = openai.Tokens(entry, "context_length") })
	}
	return loaded.IsArray()
}

func readLMStudio(get getter, models []Model, _ string) bool {
	all := get("/api/v1/models").Get("models")
	for _, entry := range all.Array() {
		describe := func(instance gjson.Result) func(*Model) {
			return func(m *Model) {
				m.ContextWindow = openai.Tokens(instance, "config.context_length")
				m.Name, m.Images = cmp.Or(entry.Get("display_name").Str, m.Name), openai.Flag(entry.Get("capabilities.vision"))
			}
		}
		update(models, entry.Get("key").Str, describe(entry.Get("loaded_instances.0")))
		for _, instance := range entry.Get("loaded_instances").Array() {
			update(models, instance.Get("id").Str, describe(instance))
		}
	}
	return all.IsArray()
}

func readLlamaCpp(get getter, models []Model, wanted string) bool {
	if len(models) == 1 {
		wanted = models[0].ID
	}
	// Without autoload=false, the question would make a router load the model.
	props := get("/props?autoload=false&model=" + url.QueryEscape(wanted))
	update(models, wanted, func(m *Model) {
		m.ContextWindow, m.Images = openai.Tokens(props, "default_generation_settings.n_ctx"), openai.Flag(props.Get("modalities.vision"))
		// If the template has no place for tools, the server drops them and says nothing.
		m.Tools = openai.Flag(props.Get("chat_template_caps.supports_tools"))
	})
	return models[0].Owner == "llamacpp" || props.Get("default_generation_settings").Exists()
}

// readLiteLLM takes the smallest window and the highest prices of the deployments that share a name.
func readLiteLLM(get getter, models []Model, _ string) bool {
	deployments := get("/model/info").Get("data")
	for _, entry := range deployments.Array() {
		info := entry.Get("model_info")
		update(models, entry.Get("model_name").Str, func(m *Model) {
			m.ContextWindow = leastKnown(m.ContextWindow, openai.Tokens(info, "max_input_tokens"))
			m.MaxOutput = leastKnown(m.MaxOutput, openai.Tokens(info, "max_output_tokens"))
			m.InputPrice = max(m.InputPrice, openai.PerMillion(info.Get("input_cost_per_token")))
			m.OutputPrice = max(m.OutputPrice, openai.PerMillion(info.Get("output_cost_per_token")))
			m.CacheReadPrice = max(m.CacheReadPrice, openai.PerMillion(info.Get("cache_read_input_token_cost")))
			m.CacheWritePrice = max(m.CacheWritePrice, openai.PerMillion(info.Get("cache_creation_input_token_cost")))
			m.Tools = cmp.Or(m.Tools, openai.Flag(info.Get("supports_function_calling")))
			m.Images = cmp.Or(m.Images, openai.Flag(info.Get("supports_vision")))
			m.Reasoning = cmp.Or(m.Reasoning, openai.Flag(info.Get("supports_reasoning")))
		})
	}
	return deployments.IsArray()
}

func leastKnown(a, b int) int { return min(cmp.Or(a, b), cmp.Or(b, a)) }
