package session

import (
	"transom/backend/event"
	"transom/backend/textfile"
)

const userWordsBytes = 600

// Wording is the part of the state that the language guard needs.
type Wording struct {
	// UserWords is the start of the user's latest messages, the newest first.
	UserWords string
	// LanguageFaults counts what the guard has found in this run.
	LanguageFaults int
}

func (w *Wording) apply(e event.Event) {
	switch data := e.Data.(type) {
	case event.RunStarted:
		w.LanguageFaults = 0
	case event.UserMessage:
		w.UserWords = textfile.Cut(textfile.Cut(data.Text, userWordsBytes)+"\n"+w.UserWords, userWordsBytes)
	case event.ModelNoticed:
		if data.Kind == event.NoticeLanguage {
			w.LanguageFaults++
		}
	}
}
