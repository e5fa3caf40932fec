package transfer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// codexReader reads a Codex rollout. Old ones have bare items, and new ones wrap each in a line with a time.
type codexReader struct {
	*transcript
	model string
}

// codexContext are the tags of what Codex sends in the user's name.
var codexContext = []string{"environment_context", "user_instructions", "turn_aborted", "subagent_notification", "skill", "recommended_plugins"}

func (r *codexReader) take(line gjson.Result) {
	r.clock(line.Get("timestamp"))
	switch payload := line.Get("payload"); line.Get("type").Str {
	case "session_meta", "turn_context":
		r.dir, r.model = cmp.Or(r.dir, payload.Get("cwd").Str), cmp.Or(payload.Get("model").Str, r.model)
	case "response_item":
		r.takeItem(payload)
	case "event_msg":
		r.takeEvent(payload)
	case "compacted":
		if summary := payload.Get("message").Str; strings.TrimSpace(summary) != "" {
			r.add(summaryTurn, summary)
		} else {
			r.add(remark, "Codex compressed the history here. Its summary is encrypted, so the whole history is kept.")
		}
	default:
		r.takeItem(line)
	}
}

func (r *codexReader) finish() {}

// takeEvent passes over messages and reasoning, which are items too.
func (r *codexReader) takeEvent(payload gjson.Result) {
	switch payload.Get("type").Str {
	case "turn_aborted":
		r.add(interruption, "")
	case "thread_name_updated":
		r.title = payload.Get("thread_name").Str
	case "thread_rolled_back":
		for left := payload.Get("num_turns").Int(); left > 0 && len(r.turns) > 0; r.turns = r.turns[:len(r.turns)-1] {
			if r.turns[len(r.turns)-1].kind == userTurn {
				left--
			}
		}
	}
}

func (r *codexReader) takeItem(item gjson.Result) {
	id := cmp.Or(item.Get("call_id").Str, item.Get("id").Str)
	switch item.Get("type").Str {
	case "message":
		if role := item.Get("role").Str; role == "user" {
			r.takeMessage(item.Get("content"))
		} else if role == "assistant" {
			reply := r.reply(true)
			reply.text = paragraphs(reply.text, codexText(item.Get("content")))
		}
	case "reasoning":
		if text := cmp.Or(codexText(item.Get("content")), codexText(item.Get("summary"))); text != "" {
			reply := r.reply(true)
			reply.reasoning = paragraphs(reply.reasoning, text)
		}
	case "function_call":
		r.addCall(r.reply(false), id, item.Get("name").Str, item.Get("arguments").String())
	case "custom_tool_call":
		arguments, _ := json.Marshal(map[string]string{"input": item.Get("input").Str}) // strings always encode
		r.addCall(r.reply(false), id, item.Get("name").Str, string(arguments))
	case "local_shell_call":
		r.addCall(r.reply(false), id, "shell", item.Get("action|@ugly").Raw)
	case "web_search_call":
		search := r.addCall(r.reply(false), id, "web_search", item.Get("action|@ugly").Raw)
		search.outcome, search.result = event.OutcomeOK, "Codex does not record what a search found."
	case "function_call_output", "custom_tool_call_output":
		if call := r.calls[id]; call != nil {
			r.takeOutput(call, item.Get("output"))
		}
	}
}

// reply returns the one that an item belongs to. A result ends a reply, and so do words after its calls.
func (r *codexReader) reply(speaks bool) *turn {
	if len(r.turns) > 0 {
		last := r.turns[len(r.turns)-1]
		if last.kind == replyTurn && !slices.ContainsFunc(last.calls, func(c *call) bool { return speaks || c.outcome != "" }) {
			return last
		}
	}
	reply := r.add(replyTurn, "")
	reply.model = r.model
	return reply
}

func (r *codexReader) takeMessage(content gjson.Result) {
	var text string
	var images []string
	for _, part := range content.Array() {
		switch said := cmp.Or(part.Str, part.Get("text").Str); {
		case part.Get("type").Str == "input_image":
			_, data, _ := strings.Cut(part.Get("image_url").Str, ";base64,")
			images = append(images, data)
		case opensWith(said, codexContext...), strings.HasPrefix(said, "# AGENTS.md instructions"):
			r.dir = cmp.Or(r.dir, codexDir(said))
		case opensWith(said, "user_shell_command"):
			r.add(commandTurn, "!"+within(said, "command")).output = plain(within(said, "result"))
		case said == "<image>", said == "</image>", strings.HasPrefix(said, "<image name=") && strings.HasSuffix(said, ">"):
		default:
			if _, request, found := strings.Cut(said, "## My request for Codex:\n"); found && strings.HasPrefix(said, "# Context from my IDE setup") {
				said = strings.TrimSpace(request)
			}
			text = paragraphs(text, said)
		}
	}
	if text != "" || images != nil {
		r.add(userTurn, text).images = images
	}
}

// codexDir reads the folder from either form of the environment's context.
func codexDir(context string) string {
	_, rest, _ := strings.Cut(within(context, "environment_context"), "Current working directory: ")
	dir, _, _ := strings.Cut(rest, "\n")
	return cmp.Or(within(context, "cwd"), dir)
}

// takeOutput reads a text, a list of parts, or JSON in a text that has a command's output and exit code.
func (r *codexReader) takeOutput(call *call, output gjson.Result) {
	if output.IsObject() {
		output = output.Get("content")
	}
	call.outcome, call.ended, call.result = event.OutcomeOK, r.now, codexText(output)
	if inner := gjson.Parse(call.result); inner.IsObject() && inner.Get("output").Exists() && inner.Get("metadata.exit_code").Exists() {
		call.result, call.exitCode = inner.Get("output").Str, new(int(inner.Get("metadata.exit_code").Int()))
	} else if heading, _, found := strings.Cut(call.result, "\nOutput:"); found {
		for line := range strings.Lines(heading) {
			number := strings.TrimPrefix(strings.TrimPrefix(line, "Exit code: "), "Process exited with code ")
			if code, err := strconv.Atoi(strings.TrimSpace(number)); err == nil && number != line {
				call.exitCode = &code
			}
		}
	}
	if call.exitCode != nil && *call.exitCode != 0 {
		call.outcome = event.OutcomeFailed
	}
}

func codexText(parts gjson.Result) (text string) {
	for _, part := range parts.Array() {
		if text = paragraphs(text, part.Str, part.Get("text").Str); part.Get("type").Str == "input_image" {
			text = paragraphs(text, imageInResult)
		}
	}
	return text
}
