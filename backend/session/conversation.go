package session

import (
	"slices"
	"strings"

	"transom/backend/event"
)

// Conversation is the part of the state that goes back when the conversation is rewound.
type Conversation struct {
	Notebook string
	OpenDirs []string
	// Seen has the version of each file that the model last saw, the latest last.
	Seen []event.FileSeen

	// untold has the notices that the model has not heard: of what the user undid, or of what sub-agents did.
	untold []string
	// trail has the events that all this comes from.
	trail []event.Event
}

func (c *Conversation) apply(e event.Event) {
	if !c.take(e.Data) {
		return
	}
	c.trail = append(c.trail, e)
	if rewind, ok := e.Data.(event.Rewound); ok && rewind.Conversation {
		*c = Conversation{trail: c.trail}
		for _, current := range event.Current(c.trail) {
			c.take(current.Data)
		}
	}
}

// take reports whether the payload concerns the conversation's state.
func (c *Conversation) take(payload event.Payload) bool {
	switch data := payload.(type) {
	case event.FileSeen:
		c.see(data)
	case event.UserMessage:
		c.seeMentioned(data.Mentions)
		return len(data.Mentions) > 0
	case event.NotebookUpdated:
		c.Notebook = data.Content
	case event.DirectoryToggled:
		c.OpenDirs = without(c.OpenDirs, func(dir string) bool { return dir == data.Path })
		if data.Open {
			c.OpenDirs = append(c.OpenDirs, data.Path)
		}
	case event.Rewound:
		c.notice(data.Notice)
	case event.ChangesReviewed:
		c.notice(data.Notice)
	case event.Noticer:
		c.notice(data.AgentNotice())
	case event.AgentTold:
		c.untold = nil
	default:
		return false
	}
	return true
}

func (c *Conversation) see(file event.FileSeen) {
	c.Seen = append(without(c.Seen, func(seen event.FileSeen) bool { return seen.Path == file.Path }), file)
}

// seeMentioned counts mentions as reads. A part of a file that was seen before does not show all that has changed in it.
func (c *Conversation) seeMentioned(mentions []event.Mention) {
	for _, mention := range mentions {
		known := slices.ContainsFunc(c.Seen, func(seen event.FileSeen) bool { return seen.Path == mention.Path })
		if mention.Version != "" && (mention.Whole || !known) {
			c.see(event.FileSeen{Path: mention.Path, Version: mention.Version})
		}
	}
}

func (c *Conversation) notice(text string) {
	if text != "" {
		c.untold = append(c.untold, text)
	}
}

// Telling returns the event, if one is due, that gives the model those notices.
func (c Conversation) Telling() []event.Payload {
	if len(c.untold) == 0 {
		return nil
	}
	return []event.Payload{event.AgentTold{Text: strings.Join(c.untold, "\n\n")}}
}
