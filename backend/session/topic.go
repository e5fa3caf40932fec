package session

import "transom/backend/event"

const topicMessages = 3

// Topic is what the session is about, by which the project's knowledge is picked.
type Topic struct {
	// Requests are the user's latest messages, the newest first.
	Requests []string
}

func (t *Topic) apply(e event.Event) {
	if message, ok := e.Data.(event.UserMessage); ok {
		t.Requests = append([]string{message.Text}, t.Requests[:min(len(t.Requests), topicMessages-1)]...)
	}
}
