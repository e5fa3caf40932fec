package prompt

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/tag"
)

const (
	noResultText   = "Interrupted: this call has no result, and may or may not have taken effect."
	noContentText  = "(no output)"
	onlyImagesText = "(no text)"
)

// entry is a message, a reply or a result in full, whatever the history shows of it.
type entry struct {
	role llm.Role
	// group is the event of the message or reply that the entry belongs to. History is cut only between groups.
	group  int64
	step   int
	block  Block
	images []event.Image
	// mentions has a block for each thing that a message mentions.
	mentions []Block

	calls []event.ToolCall
	// callBlocks has a block for each call. reasoning and replay last only for their epoch.
	callBlocks []Block
	reasoning  string
	replay     json.RawMessage

	// call is what a result answers, and outcome is empty while there is no result.
	call    event.ToolCall
	outcome event.Outcome
	// edited are the files that the call changed.
	edited []string
	// hooked is what hooks said about the call.
	hooked []string
}

func (e *entry) id() int64 { return e.block.EventID }

// past is all that was said, and all that was done to the history since.
type past struct {
	entries []entry
	words   []words
	edits   []event.Event
	// finishes has the end of each run that finished what the user had asked.
	finishes []int64
	aside    setAside
	// commands are the latest calls that a skill made.
	commands []event.ToolCall
	// asker labels a sub-agent's messages, most of which are its parent's and not the user's.
	asker string
	// transcribed has the text of images, by blob.
	transcribed map[string]event.ImageTranscribed
}

// record returns the entries that an event adds or completes. Each call gets
// its result's entry when it is made, so no cancel or crash can leave it unpaired.
func (p *past) record(e event.Event, step int) []entry {
	first := len(p.entries)
	switch data := e.Data.(type) {
	case event.AgentAssigned:
		p.asker = "Assignment"
	case event.UserMessage:
		block := messageBlock(cmp.Or(p.asker, "You"), e.ID, tag.Escape(data.Told()))
		p.entries = append(p.entries, entry{role: llm.RoleUser, group: e.ID, step: step + 1, block: block, images: data.Images, mentions: mentionBlocks(e.ID, data.Mentions)})
	case event.AgentTold:
		block := messageBlock("Notice to the agent", e.ID, tagged("notice", "", data.Text))
		p.entries = append(p.entries, entry{role: llm.RoleUser, group: e.ID, step: step + 1, block: block})
	case event.Rewound:
		if data.Conversation {
			p.edits = append(p.edits, e)
			p.rewind()
		}
		return nil
	case event.AssistantMessage:
		p.recordReply(e.ID, step, data)
	case event.SkillCommandsStarted:
		p.commands = data.Calls
	case event.ToolResult:
		if p.recordCommand(e.ID, step, data) {
			break
		}
		return p.recordResult(e.ID, data)
	case event.HookRan:
		p.recordHook(e.ID, step, data)
	case event.ImageTranscribed:
		p.recordTranscription(data)
	case event.HistorySnipped, event.HistoryArchived, event.ContextEdited:
		p.edits = append(p.edits, e)
	}
	p.recordWords(e)
	return p.entries[first:]
}

func (p *past) recordReply(eventID int64, step int, reply event.AssistantMessage) {
	if strings.TrimSpace(reply.Text) == "" {
		if len(reply.Calls) == 0 {
			return
		}
		reply.Text = ""
	}
	said := entry{role: llm.RoleAssistant, group: eventID, step: step, block: messageBlock("Agent", eventID, reply.Text)}
	if len(reply.Replay) > 0 {
		said.replay, said.reasoning = reply.Replay, reply.Reasoning
	}
	for _, call := range reply.Calls {
		if !isJSONObject(call.Arguments) {
			call.Arguments = "{}"
		}
		call.Name = LegalName(call.Name)
		said.calls, said.callBlocks = append(said.calls, call), append(said.callBlocks, callBlock(eventID, call))
	}
	p.entries = append(p.entries, said)
	for _, call := range said.calls {
		p.entries = append(p.entries, entry{role: llm.RoleTool, group: eventID, step: step, call: call, block: fillerBlock(noResultText)})
	}
}

func (p *past) recordResult(eventID int64, result event.ToolResult) []entry {
	content := tag.Escape(result.Content)
	if strings.TrimSpace(content) == "" {
		content = noContentText
		if len(result.Images) > 0 {
			content = onlyImagesText
		}
	}
	for i := len(p.entries) - 1; i >= 0 && p.entries[i].role == llm.RoleTool; i-- {
		if place := &p.entries[i]; place.call.ID == result.CallID {
			place.outcome, place.images = cmp.Or(result.Outcome, event.OutcomeOK), result.Images
			place.block = messageBlock(cmp.Or(result.Display.Summary, place.call.Name), eventID, place.withHooks(content))
			if place.call.Name == readTool && place.outcome == event.OutcomeOK && len(result.Images) == 0 {
				place.block.File = result.Display.Path
			}
			for _, diff := range result.Display.AllDiffs() {
				if place.edited = append(place.edited, diff.Path); diff.From != "" {
					place.edited = append(place.edited, diff.From)
				}
			}
			return p.entries[i : i+1]
		}
	}
	return nil
}

// after returns the entries whose group comes after the given one.
func (p *past) after(group int64) []entry {
	first, _ := slices.BinarySearchFunc(p.entries, group+1, func(e entry, group int64) int { return cmp.Compare(e.group, group) })
	return p.entries[first:]
}

// render returns the history with every compaction and edit applied. It has
// no reasoning, which is bound to the model and the prefix that made it.
func (p *past) render(epoch event.EpochStarted) history {
	h := history{standing: Stand(p.edits), pointers: epoch.Pointers, blind: epoch.Wire.Blind, transcribed: p.transcribed}
	var through int64
	if archive := h.standing.Archive; archive != nil {
		through = archive.Through
		h.addUser(through, p.archiveBlocks(h.standing)...)
		h.archiveTokens = h.last().tokens
		for _, file := range archive.Files {
			h.holds(Block{File: file.Path, Text: tag.Escape(file.Text)}, "the archive")
		}
	}
	for _, e := range p.after(through) {
		e.replay, e.reasoning = nil, ""
		h.add(e)
	}
	return h
}

func isJSONObject(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}

// LegalName returns a name or id in the form that every provider takes, so that
// one which the model made up does not fail every later request.
func LegalName(name string) string {
	const maxLength = 64
	name = strings.Map(func(r rune) rune {
		if r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	if name == "" {
		return "unnamed"
	}
	return name[:min(len(name), maxLength)]
}
