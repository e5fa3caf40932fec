package config

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/provider"
	"transom/backend/llm/wire"
	"transom/backend/permission"
)

// TailAuto leaves the tail's form to the provider.
const TailAuto event.TailForm = "auto"

// Auto leaves a choice to Transom.
const Auto = "auto"

const (
	noServers = "none"
	maxPrice  = 100_000
)

// The settings. Their keys are a contract.
var (
	ActiveProfile = text(KindText, Definition{
		Key: "llm.profile", Env: "TRANSOM_PROFILE", Group: "Model", Title: "Profile", Default: DefaultProfile,
		Description: "A saved connection, with its own address, key and model. default is the one that has no name.",
	}, tidyProfileName)
	BaseURL = text(KindText, Definition{
		Key: "llm.baseUrl", Env: "TRANSOM_BASE_URL", Group: "Model", Title: "Address", Default: provider.DefaultBaseURL, belongs: toConnection,
		Description: "The base URL of the provider's API.",
	}, tidyAddress)
	APIKey = text(KindSecret, Definition{
		Key: "llm.apiKey", Env: "TRANSOM_API_KEY", Group: "Model", Title: "API key", belongs: toConnection,
		Description: "Kept in the system keychain, or else in a file that only you can read.",
	}, anyText)
	Model = text(KindText, Definition{
		Key: "llm.model", Env: "TRANSOM_MODEL", Group: "Model", Title: "Model", Default: provider.DefaultModel, belongs: toConnection,
		Description: "The model's id, as the provider lists it.",
	}, notEmpty)
	API = choice(Definition{
		Key: "llm.api", Group: "Model", Title: "API", Default: Auto, Advanced: true, belongs: toConnection,
		Description: "OpenAI's Chat Completions or Responses, or Anthropic's Messages. auto goes by the address, and takes chat for an unknown one.",
	}, Auto, llm.APIChat, llm.APIResponses, llm.APIAnthropic)
	Headers = list(Definition{
		Key: headersKey, Group: "Model", Title: "Headers", Advanced: true, belongs: toConnection, mask: maskHeader,
		Description: "Sent with each request, each as Name: value. ${NAME} in a value is read from the environment.",
	}, checkHeader)
	Proxy = text(KindText, Definition{
		Key: "llm.proxy", Group: "Model", Title: "Proxy", Advanced: true, belongs: toConnection, mask: maskProxy,
		Description: "An http, https or socks5 address, or none. Left empty, HTTPS_PROXY, HTTP_PROXY and NO_PROXY apply.",
	}, tidyProxy)
	ReasoningEffort = choice(Definition{
		Key: "llm.reasoningEffort", Group: "Model", Title: "Reasoning effort", Default: "default",
		Description: "How hard the model thinks. default leaves it to the model.",
	}, "default", "none", "minimal", "low", "medium", "high", "xhigh")
	FallbackModel = text(KindText, Definition{
		Key: "llm.fallbackModel", Group: "Model", Title: "Fallback model",
		Description: "Takes over a run when the model is down, limited or out of credit. A model's id, @PROFILE, or ID@PROFILE.",
	}, anyText)
	CheapModel = text(KindText, Definition{
		Key: "llm.cheapModel", Group: "Model", Title: "Cheap model",
		Description: "Writes titles, summaries and commit messages. A model's id, @PROFILE, or ID@PROFILE.",
	}, anyText)
	ToolFormat = choice(Definition{
		Key: "llm.toolFormat", Group: "Model", Title: "Tool calls", Default: Auto, Advanced: true, belongs: toConnection,
		Description: "xml describes and calls tools in text. auto takes native ones unless the server refuses them.",
	}, Auto, "native", "xml")
	Layout = choice(Definition{
		Key: "llm.layout", Group: "Model", Title: "Layout", Default: "messages", Advanced: true, belongs: toConnection,
		Description: "transcript sends the whole history as one tagged message, with XML tool calls.",
	}, "messages", "transcript")
	EditFormat = choice(Definition{
		Key: "llm.editFormat", Group: "Model", Title: "Edit tool", Default: Auto, Advanced: true, belongs: toConnection,
		Description: "The tool with which the model edits. auto gives GPT models apply_patch.",
	}, Auto, "file_patch", "apply_patch")
	Images = choice(Definition{
		Key: "llm.images", Group: "Model", Title: "Images", Default: Auto, Advanced: true, belongs: toConnection,
		Description: "Whether the model is sent images. auto sends them unless it is known not to see.",
	}, Auto, "on", "off")
	CacheLifetime = choice(Definition{
		Key: "llm.cacheLifetime", Group: "Model", Title: "Cache lifetime", Default: "5m", Advanced: true,
		Description: "How long the provider is asked to keep the prompt, and expected to. At Anthropic, 1h makes cache writes dearer.",
	}, "5m", "1h")
	Temperature = optionalNumber(Definition{
		Key: "llm.temperature", Group: "Model", Title: "Temperature", Advanced: true,
		Description: "From 0 to 2. Left empty it is not sent, which reasoning models need.",
	}, 2)
	MaxTokens = integer(Definition{
		Key: "llm.maxTokens", Group: "Model", Title: "Longest reply", Default: "0", Advanced: true, belongs: toConnection,
		Description: "The most tokens in one reply. 0 leaves it to the provider.",
	}, 0, 10_000_000)
	ContextWindow = integer(Definition{
		Key: "llm.contextWindow", Group: "Model", Title: "Context window", Default: "0", Advanced: true, belongs: toModel,
		Description: "The model's window in tokens. 0 takes it from the provider's list, or else from a catalogue.",
	}, 0, 100_000_000)
	InputPrice = optionalNumber(Definition{
		Key: "llm.inputPrice", Group: "Model", Title: "Input price", Advanced: true, belongs: toModel,
		Description: "US dollars for a million input tokens. Left empty, it comes from the provider's list.",
	}, maxPrice)
	OutputPrice = optionalNumber(Definition{
		Key: "llm.outputPrice", Group: "Model", Title: "Output price", Advanced: true, belongs: toModel,
		Description: "US dollars for a million output tokens. Left empty, it comes from the provider's list.",
	}, maxPrice)
	CacheReadPrice = optionalNumber(Definition{
		Key: "llm.cacheReadPrice", Group: "Model", Title: "Cache read price", Advanced: true, belongs: toModel,
		Description: "US dollars for a million cached tokens. Left empty, it is listed, or the share of the input price that is usual for the model.",
	}, maxPrice)
	StallTimeoutMs = integer(Definition{
		Key: "llm.stallTimeoutMs", Group: "Model", Title: "Stall timeout", Default: "300000", Advanced: true,
		Description: "Milliseconds without progress after which a reply is given up and asked for again.",
	}, 100, math.MaxInt32)
	localServers = text(KindText, Definition{
		Key: "llm.localServers", Env: "TRANSOM_LOCAL_SERVERS", Group: "Model", Title: "Local servers", Default: presetServers(), Advanced: true,
		Description: "The addresses where set-up looks for a model server, with commas between them, or none.",
	}, tidyServers)

	AutoContinueLimit = integer(Definition{
		Key: "agent.autoContinueLimit", Group: "Agent", Title: "Steps in a run", Default: "200",
		Description: "The most requests to the model before a run pauses for you.",
	}, 1, 1_000_000)
	SpendingLimit = optionalNumber(Definition{
		Key: "agent.spendingLimit", Group: "Agent", Title: "Spending limit",
		Description: "US dollars after which a run pauses for you. Left empty, or 0, there is no limit.",
	}, 1_000_000)
	UserPromptTimeoutMs = integer(Definition{
		Key: "agent.userPromptTimeoutMs", Group: "Agent", Title: "Wait for an answer", Default: "0",
		Description: "Milliseconds before the agent goes on without an answer to its question. 0 waits for ever. It never grants a permission.",
	}, 0, math.MaxInt32)

	PermissionMode = choice(Definition{
		Key: "permission.mode", Group: "Permissions", Title: "Permission mode", Default: string(permission.Ask),
		Description: "What the agent may do without asking: read-only changes nothing, ask asks first, edits asks only for commands, auto does both freely.",
	}, permission.Modes...)
	AllowRules = list(Definition{
		Key: "permission.allow", Group: "Permissions", Title: "Allow",
		Description: "Rules for what runs without asking, such as shell(go test) or edit(src/**).",
	}, checkAllowRule)
	AskRules = list(Definition{
		Key: "permission.ask", Group: "Permissions", Title: "Ask",
		Description: "Rules for what asks first in every mode, such as shell(git push). They win over allow rules.",
	}, checkRestriction)
	DenyRules = list(Definition{
		Key: "permission.deny", Group: "Permissions", Title: "Deny",
		Description: "Rules for what is refused, such as read(secrets/**) or shell(sudo). They win over all others.",
	}, checkRestriction)
	AddedFolders = list(Definition{
		Key: "permission.folders", Group: "Permissions", Title: "Added folders",
		Description: "Folders that count as part of the project, such as ../library or ~/notes.",
	}, checkFolder)
	SandboxMode = choice(Definition{
		Key: "sandbox.mode", Group: "Permissions", Title: "Sandbox", Default: "auto",
		Description: "Whether commands may write only to the project, temporary folders and tool caches. auto means in auto mode.",
	}, "auto", "on", "off")
	SandboxNetwork = boolean(Definition{
		Key: "sandbox.network", Group: "Permissions", Title: "Network in the sandbox", Default: "true",
		Description: "Let sandboxed commands reach the network, as builds that fetch packages must.",
	})
	SandboxWritable = list(Definition{
		Key: "sandbox.writable", Group: "Permissions", Title: "Writable in the sandbox",
		Description: "More folders that sandboxed commands may write, such as a tool's cache.",
	}, checkFolder)

	MaxEntriesPerDir = integer(Definition{
		Key: "agent.maxEntriesPerDir", Group: "Context", Title: "Entries per folder", Default: "50",
		Description: "The most entries that the directory view shows for one folder.",
	}, 1, 10_000)
	PatchEcho = choice(Definition{
		Key: "agent.patchEcho", Group: "Context", Title: "After a patch, show", Default: "auto",
		Description: "full shows the model the whole file, hunk the changed region, auto the whole file only if it is small.",
	}, "auto", "full", "hunk")
	Savings = boolean(Definition{
		Key: "context.savings", Group: "Context", Title: "Save tokens", Default: "true",
		Description: "Shorten repeated reads, snip old results when that pays, and suggest compressing. When off, history shrinks only to fit the window.",
	})
	Tail = choice(Definition{
		Key: "context.tail", Group: "Context", Title: "Form of the tail", Default: string(TailAuto),
		Description: "replace sends the tail anew at each step, append adds only its changes, auto takes what keeps the model's cache.",
	}, TailAuto, event.TailAppend, event.TailReplace)

	RetentionDays = integer(Definition{
		Key: "sessions.retentionDays", Group: "Sessions", Title: "Expire idle sessions after", Default: "0",
		Description: "Days without use after which a session goes to the trash, unless it is pinned or has a fork that stays. 0 keeps all.",
	}, 0, 36_500)

	Theme = choice(Definition{
		Key: "ui.theme", Group: "Window", Title: "Theme", Default: "system",
		Description: "Light, dark, or as the system is.",
	}, "system", "light", "dark")
	Language = choice(Definition{
		Key: "ui.language", Group: "Window", Title: "Language", Default: "system",
		Description: "The window's language. Chinese and Russian are model-translated.",
	}, "system", "en", "zh-CN", "ru")
	Zoom = integer(Definition{
		Key: "ui.zoom", Group: "Window", Title: "Zoom", Default: "100",
		Description: "The size of everything in the window, in percent.",
	}, 70, 200)
	ReduceMotion = boolean(Definition{
		Key: "ui.reduceMotion", Group: "Window", Title: "Reduce motion", Default: "false",
		Description: "No animation, also where the system does not ask for that.",
	})
	Shortcuts = list(Definition{
		Key: "ui.shortcuts", Group: "Window", Title: "Shortcuts", Advanced: true,
		Description: "Rebound keys, each as command=keys, such as file.save=Mod+Shift+KeyS. With no keys, the command has none. Help → Keyboard Shortcuts edits them.",
	}, checkShortcut)
)

// LocalServers returns the addresses in llm.localServers.
func LocalServers(values *Values) []string { return splitServers(localServers.In(values)) }

func presetServers() string {
	var addresses []string
	for _, preset := range provider.Presets {
		if preset.Local && !preset.Gateway {
			addresses = append(addresses, preset.BaseURL)
		}
	}
	return strings.Join(addresses, ", ")
}

func splitServers(list string) []string {
	if strings.EqualFold(list, noServers) {
		return nil
	}
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func tidyServers(list string) (string, error) {
	addresses := splitServers(list)
	for i, address := range addresses {
		var err error
		if addresses[i], err = tidyAddress(address); err != nil {
			return "", err
		}
	}
	return cmp.Or(strings.Join(addresses, ", "), noServers), nil
}

func tidyAddress(text string) (string, error) {
	address, err := wire.ParseAddress(text)
	// A bare word would pass for a host, but is more likely a provider's name or a key.
	if err != nil || !strings.ContainsAny(text, ".:") {
		return "", errors.New("Give an http:// or https:// address with no password in it, such as http://localhost:11434/v1.")
	}
	return address.String(), nil
}

func anyText(text string) (string, error) { return text, nil }

func notEmpty(text string) (string, error) {
	if text == "" {
		return "", errors.New("It can't be empty; unset it to get the default.")
	}
	return text, nil
}
