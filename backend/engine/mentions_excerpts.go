package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/mention"
	"transom/backend/store"
	"transom/backend/workspace"
)

const (
	// Excerpts are kept with the window's drafts, where a redaction finds them.
	excerptKey, draftKeys = "composer.excerpt.", "agent.draft"
	// keptExcerptBytes bounds those that no draft names. The window loads them all as it starts.
	keptExcerptBytes = 256 << 10
)

type keptExcerpt struct {
	event.Mention
	Kept int64 `json:"kept"`
}

func (e *Engine) excerptShelf() store.Shelf {
	return store.Shelf{Kind: store.WindowState, Owner: e.project().Root()}
}

// KeepExcerpt stores text from the window, and returns what names it in a message.
func (e *Engine) KeepExcerpt(id string, excerpt mention.Excerpt) (token string, err error) {
	if strings.TrimSpace(excerpt.Text) == "" && len(excerpt.Problems) == 0 {
		return "", errors.New("There is no text to add. Select some first.")
	}
	reader, err := e.newMentionReader(id)
	if err != nil {
		return "", err
	}
	kept := keptExcerpt{reader.excerpt(excerpt), time.Now().UnixMilli()}
	name := workspace.Version([]byte(kept.Label + "\n" + kept.Path + "\n" + kept.Content))[:mention.IDLength]
	encoded, err := json.Marshal(kept)
	if err == nil {
		err = e.pruneExcerpts()
	}
	if err == nil {
		err = e.options.Store.SetPreference(e.excerptShelf(), excerptKey+name, string(encoded))
	}
	return mention.Token(kept.Label, name), err
}

func (e *Engine) pruneExcerpts() error {
	state, err := e.options.Store.Preferences(e.excerptShelf())
	if err != nil {
		return err
	}
	drafts, ages := state[draftKeys]+state[draftKeys+"s"], map[string]int64{}
	var keys []string
	for key, value := range state {
		if name, isExcerpt := strings.CutPrefix(key, excerptKey); isExcerpt && !strings.Contains(drafts, name) {
			var kept keptExcerpt
			_ = json.Unmarshal([]byte(value), &kept) // one that can't be read counts as the oldest
			keys, ages[key] = append(keys, key), kept.Kept
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Compare(ages[b], ages[a]) })
	room := keptExcerptBytes
	for _, key := range keys {
		if room -= len(state[key]); room < 0 {
			err = errors.Join(err, e.options.Store.DeletePreference(e.excerptShelf(), key))
		}
	}
	return err
}

// keptExcerpt also looks in the session's messages, so that one which is edited or taken back keeps its excerpts.
func (e *Engine) keptExcerpt(id string, ref mention.Ref) (event.Mention, error) {
	state, err := e.options.Store.Preferences(e.excerptShelf())
	if err != nil {
		return event.Mention{}, err
	}
	var kept keptExcerpt
	if json.Unmarshal([]byte(state[excerptKey+ref.ID]), &kept) == nil {
		kept.Written = ref.Written
		return kept.Mention, nil
	}
	messages, err := e.options.Store.EventsOfTypes(id, 0, event.UserMessage{}.Type(), event.MessageQueued{}.Type())
	for _, message := range messages {
		for _, sent := range event.MentionsOf(message.Data) {
			if sent.Kind == event.MentionExcerpt && strings.HasSuffix(sent.Written, ref.ID+"]") {
				sent.Written = ref.Written
				return sent, nil
			}
		}
	}
	return event.Mention{}, cmp.Or(err, errors.New("it is no longer stored, and must be added again"))
}
