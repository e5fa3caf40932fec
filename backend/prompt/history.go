package prompt

import (
	"encoding/json"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
)

// Words that Transom puts in the history to keep it valid for every provider.
const (
	// Some providers refuse a user's message unless the one before is the assistant's.
	bridgeText    = "(Reading the user's new message.)"
	continueText  = "Continue."
	noResultText  = "Interrupted: this call has no result, and may or may not have taken effect."
	noContentText = "(no output)"
)

// turn is a message with the blocks that it is made of. Text is own, then any tails that are kept.
type turn struct {
	llm.Message
	own     string
	label   string
	eventID int64
	// reasoning is Replay in readable form.
	reasoning string
	tails     []Block
}

func newTurn(role llm.Role, label string, eventID int64, text string) turn {
	return turn{Message: llm.Message{Role: role, Text: text}, own: text, label: label, eventID: eventID}
}

// history is the second zone. Each call gets its result's place when it is
// made, so that no cancel or crash can leave it unpaired.
type history struct {
	turns []turn
	// sent counts the turns that a request has carried; those never change within an epoch.
	sent int
}

func (h *history) last() *turn { return &h.turns[len(h.turns)-1] }

func (h *history) addUser(eventID int64, text string) {
	if len(h.turns) > h.sent && h.last().Role == llm.RoleUser {
		h.last().own += paragraphBreak + text
		h.last().Text = h.last().own
		return
	}
	if len(h.turns) > 0 && h.last().Role != llm.RoleAssistant {
		h.turns = append(h.turns, newTurn(llm.RoleAssistant, "Added by Transom", 0, bridgeText))
	}
	h.turns = append(h.turns, newTurn(llm.RoleUser, "You", eventID, text))
}

func (h *history) addAssistant(eventID int64, reply event.AssistantMessage) {
	if strings.TrimSpace(reply.Text) == "" {
		if len(reply.Calls) == 0 {
			return
		}
		reply.Text = ""
	}
	assistant := newTurn(llm.RoleAssistant, "Agent", eventID, reply.Text)
	if len(reply.Replay) > 0 {
		assistant.Replay, assistant.reasoning = reply.Replay, reply.Reasoning
	}
	for _, call := range reply.Calls {
		if !isJSONObject(call.Arguments) {
			call.Arguments = "{}"
		}
		call.Name = LegalName(call.Name)
		assistant.Calls = append(assistant.Calls, call)
	}
	h.turns = append(h.turns, assistant)
	for _, call := range assistant.Calls {
		result := newTurn(llm.RoleTool, call.Name, eventID, noResultText)
		result.CallID = call.ID
		h.turns = append(h.turns, result)
	}
}

func (h *history) setResult(eventID int64, result event.ToolResult) {
	content := defuse(result.Content)
	if strings.TrimSpace(content) == "" {
		content = noContentText
	}
	for i := len(h.turns) - 1; i >= h.sent; i-- {
		if place := &h.turns[i]; place.Role == llm.RoleTool && place.CallID == result.CallID {
			place.Text, place.own, place.eventID = content, content, eventID
			if result.Display.Summary != "" {
				place.label = result.Display.Summary
			}
			return
		}
	}
}

// yieldToModel makes sure that it is the model's turn to speak.
func (h *history) yieldToModel() {
	if len(h.turns) == 0 || h.last().Role == llm.RoleAssistant {
		h.turns = append(h.turns, newTurn(llm.RoleUser, "Added by Transom", 0, continueText))
	}
}

// forgetEpoch drops old tails, and reasoning, which is bound to the model and prefix that made it.
func (h *history) forgetEpoch() {
	for i := range h.turns {
		turn := &h.turns[i]
		turn.Text, turn.tails, turn.Replay, turn.reasoning = turn.own, nil, nil, ""
	}
}

func (t *turn) keepTail(sections []Block) {
	if len(sections) > 0 {
		t.Text += paragraphBreak + wrapTail(sections)
		t.tails = slices.Concat(t.tails, sections)
	}
}

func (t *turn) showTail(sections []Block) {
	if len(sections) > 0 {
		t.Transient, t.tails = wrapTail(sections), sections
	}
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
