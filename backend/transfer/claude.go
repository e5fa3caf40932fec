package transfer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// claudeReader reads a Claude Code transcript: a tree of lines, of which one branch is the conversation.
type claudeReader struct {
	*transcript
	nodes  []claudeNode
	places map[string]int
	// summaries are titles by the line that each was made for, which may be another session's.
	summaries            map[string]string
	ownTitle, givenTitle string
	// reply is the one in hand, whose blocks come a line each under one replyID.
	reply   *turn
	replyID string
}

type claudeNode struct {
	gjson.Result
	// parent is a place among the nodes, or -1.
	parent int
}

func (r *claudeReader) take(line gjson.Result) {
	switch line.Get("type").Str {
	case "summary":
		r.summaries[line.Get("leafUuid").Str] = line.Get("summary").Str
	case "custom-title":
		r.ownTitle = line.Get("customTitle").Str
	case "ai-title":
		r.givenTitle = line.Get("aiTitle").Str
	}
	id := line.Get("uuid").Str
	if _, repeated := r.places[id]; id == "" || repeated || line.Get("isSidechain").Bool() {
		return
	}
	// A compaction starts a new tree, and a parent may never have been written. Both go on from the line before.
	named := cmp.Or(line.Get("parentUuid").Str, line.Get("logicalParentUuid").Str)
	parent, known := r.places[named]
	if !known {
		parent = len(r.nodes) - 1
		if named == "" && line.Get("parentUuid").Exists() && line.Get("subtype").Str != "compact_boundary" {
			parent = -1
		}
	}
	r.places[id], r.nodes = len(r.nodes), append(r.nodes, claudeNode{line, parent})
	r.dir = cmp.Or(r.dir, line.Get("cwd").Str)
}

func (r *claudeReader) finish() {
	leaf := len(r.nodes) - 1
	for leaf >= 0 && !r.nodes[leaf].Get("message").Exists() {
		leaf--
	}
	live, liveReplies := map[int]bool{}, map[string]bool{}
	for place := leaf; place >= 0; place = r.nodes[place].parent {
		live[place], liveReplies[r.nodes[place].Get("message.id").Str] = true, true
	}
	delete(liveReplies, "")
	for place, node := range r.nodes {
		// Parallel calls and their results branch off the line that goes on.
		if live[place] || liveReplies[node.Get("message.id").Str] {
			r.clock(node.Get("timestamp"))
			r.title = cmp.Or(r.summaries[node.Get("uuid").Str], r.title)
			r.takeLive(node.Result)
		}
		r.takeResults(node.Result, live[place])
	}
	r.title = cmp.Or(r.ownTitle, r.givenTitle, r.title)
}

func (r *claudeReader) takeLive(line gjson.Result) {
	switch kind, attachment := line.Get("type").Str, line.Get("attachment"); {
	case line.Get("isMeta").Bool():
	case line.Get("isCompactSummary").Bool():
		r.add(summaryTurn, claudeText(line.Get("message.content")))
	case kind == "assistant":
		r.takeReply(line)
	case kind == "user":
		r.takeMessage(line.Get("message.content"))
	case line.Get("subtype").Str == "local_command":
		r.takeMessage(line.Get("content"))
	case attachment.Get("type").Str == "queued_command" && !attachment.Get("isMeta").Bool() && cmp.Or(attachment.Get("commandMode").Str, "prompt") == "prompt":
		r.takeMessage(attachment.Get("prompt"))
	}
}

func (r *claudeReader) takeReply(line gjson.Result) {
	message := line.Get("message")
	if message.Get("model").Str == "<synthetic>" {
		if line.Get("isApiErrorMessage").Bool() {
			r.add(remark, claudeText(message.Get("content")))
		}
		return
	}
	if id := message.Get("id").Str; id == "" || id != r.replyID {
		r.reply, r.replyID = r.add(replyTurn, ""), id
		r.reply.model = message.Get("model").Str
	}
	r.reply.text = paragraphs(r.reply.text, claudeText(message.Get("content")))
	for _, block := range message.Get("content").Array() {
		switch id := block.Get("id").Str; block.Get("type").Str {
		case "thinking":
			r.reply.reasoning = paragraphs(r.reply.reasoning, block.Get("thinking").Str)
		case "tool_use":
			if !slices.Contains(r.reply.calls, r.calls[id]) {
				r.addCall(r.reply, id, block.Get("name").Str, block.Get("input|@ugly").Raw)
			}
		}
	}
}

func (r *claudeReader) takeMessage(content gjson.Result) {
	var text string
	var images []string
	for _, block := range content.Array() {
		if said := withoutReminders(cmp.Or(block.Str, block.Get("text").Str)); !opensWith(said, "ide_opened_file", "ide_selection") {
			text = paragraphs(text, said)
		}
		if block.Get("type").Str == "image" {
			images = append(images, block.Get("source.data").Str)
		}
	}
	switch {
	case text == "" && images == nil, opensWith(text, "local-command-caveat"):
	case strings.HasPrefix(text, "[Request interrupted by user"):
		r.add(interruption, "")
	case opensWith(text, "command-name", "command-message"):
		r.add(commandTurn, strings.TrimSpace(within(text, "command-name")+" "+within(text, "command-args")))
	case opensWith(text, "bash-input"):
		r.add(commandTurn, "!"+within(text, "bash-input"))
	case opensWith(text, commandOutputs...):
		r.takeOutput(text)
	case opensWith(text, "task-notification"):
		r.add(remark, cmp.Or(within(text, "summary"), "A background task ended."))
	default:
		r.add(userTurn, text).images = images
	}
}

var commandOutputs = []string{"local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr"}

func (r *claudeReader) takeOutput(text string) {
	if last := len(r.turns) - 1; last >= 0 && r.turns[last].kind == commandTurn {
		for _, tag := range commandOutputs {
			r.turns[last].output = paragraphs(r.turns[last].output, plain(within(text, tag)))
		}
	}
}

func (r *claudeReader) takeResults(line gjson.Result, live bool) {
	for _, block := range line.Get("message.content").Array() {
		call := r.calls[block.Get("tool_use_id").Str]
		if block.Get("type").Str != "tool_result" || call == nil || call.outcome != "" && !live {
			continue
		}
		r.clock(line.Get("timestamp"))
		call.outcome, call.ended, call.result = event.OutcomeOK, r.now, withoutReminders(claudeText(block.Get("content")))
		if block.Get("is_error").Bool() {
			call.outcome = event.OutcomeFailed
		}
		call.diff = r.diffOf(line.Get("toolUseResult"))
	}
}

func (r *claudeReader) diffOf(result gjson.Result) *event.Diff {
	diff := event.Diff{Path: r.relative(result.Get("filePath").Str), Created: result.Get("type").Str == "create"}
	var unified []string
	for _, hunk := range result.Get("structuredPatch").Array() {
		unified = append(unified, fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.Get("oldStart").Int(), hunk.Get("oldLines").Int(), hunk.Get("newStart").Int(), hunk.Get("newLines").Int()))
		for _, line := range hunk.Get("lines").Array() {
			unified = append(unified, line.Str)
		}
	}
	if content := result.Get("content").Str; diff.Created && unified == nil && content != "" {
		added := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
		unified = []string{fmt.Sprintf("@@ -0,0 +1,%d @@", len(added)), "+" + strings.Join(added, "\n+")}
	}
	if unified == nil {
		return nil
	}
	diff.Unified = strings.Join(unified, "\n") + "\n"
	diff.Added, diff.Removed = strings.Count(diff.Unified, "\n+"), strings.Count(diff.Unified, "\n-")
	return &diff
}

// claudeText reads content that is a string or a list of blocks.
func claudeText(content gjson.Result) (text string) {
	for _, block := range content.Array() {
		if text = paragraphs(text, block.Str, block.Get("text").Str); block.Get("type").Str == "image" {
			text = paragraphs(text, imageInResult)
		}
	}
	return text
}

// withoutReminders takes off what Claude Code puts before and after a text for its model.
func withoutReminders(text string) string {
	const opening, closing = "<system-reminder>", "</system-reminder>"
	for opensWith(text, "system-reminder") && strings.Contains(text, closing) {
		_, text, _ = strings.Cut(text, closing)
		text = strings.TrimLeft(text, "\n")
	}
	for strings.HasSuffix(strings.TrimSpace(text), closing) && strings.Contains(text, opening) {
		text = strings.TrimRight(text[:strings.LastIndex(text, opening)], "\n")
	}
	return text
}
