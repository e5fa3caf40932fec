package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

// The size of a best of N.
const (
	MinEntries = 2
	MaxEntries = 8
)

const (
	entryAgent          = "worker"
	maxEntryPromptBytes = 16 << 10
	lineUpAdvice        = `Write it as /best-of modelA,modelB REQUEST, or /best-of 3 REQUEST. An entry may add an agent or a prompt: modelA+AGENT, modelA"PROMPT".`
)

// writtenEntry is MODEL+AGENT"PROMPT" with any part left out, and then a comma if another entry follows.
var writtenEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^\s,+"“”]*)(?:\+([^\s,+"“”]+))?(?:["“]([^"”]*)["”])?(?:(\s*,\s*)|\s+|$)`)
})

// parseLineUp reads the arguments of /best-of.
func parseLineUp(text string) (lineUp []event.Contender, request string, err error) {
	word, rest := firstWord(text)
	if size, err := strconv.Atoi(word); err == nil {
		if err := checkLineUpSize(size); err != nil {
			return nil, "", err
		}
		return make([]event.Contender, size), rest, nil
	}
	for more := true; more && len(lineUp) <= MaxEntries; {
		parts := writtenEntry().FindStringSubmatch(text)
		if parts == nil || parts[1]+parts[2]+parts[3] == "" {
			return nil, "", fmt.Errorf("Entry %d can't be read. %s", len(lineUp)+1, lineUpAdvice)
		}
		lineUp = append(lineUp, event.Contender{Model: parts[1], Agent: parts[2], Prompt: parts[3]})
		text, more = text[len(parts[0]):], parts[4] != ""
	}
	return lineUp, text, checkLineUpSize(len(lineUp))
}

func checkLineUpSize(size int) error {
	if size < MinEntries || size > MaxEntries {
		return fmt.Errorf("A best of N takes %d to %d entries. %s", MinEntries, MaxEntries, lineUpAdvice)
	}
	return nil
}

// entriesOf checks a line-up, and gives each entry its title and its session.
func (e *Engine) entriesOf(id string, lineUp []event.Contender) ([]event.ContestEntry, error) {
	if err := checkLineUpSize(len(lineUp)); err != nil {
		return nil, err
	}
	values, err := e.settings(id)
	if err != nil {
		return nil, err
	}
	entries := make([]event.ContestEntry, len(lineUp))
	for i, given := range lineUp {
		entry := event.ContestEntry{Child: store.NewSessionID()}
		entry.Model, entry.Agent, entry.Prompt = strings.TrimSpace(given.Model), strings.TrimSpace(given.Agent), strings.TrimSpace(given.Prompt)
		if entry.Title, err = e.entryTitle(id, values, entry.Contender); err != nil {
			return nil, fmt.Errorf("Entry %d can't be used. %w", i+1, err)
		}
		entries[i] = entry
	}
	return entries, nil
}

// entryTitle names the model that will answer, and what else sets the entry apart.
func (e *Engine) entryTitle(id string, values *config.Values, contender event.Contender) (string, error) {
	if len(contender.Prompt) > maxEntryPromptBytes {
		return "", errors.New("Its prompt is over 16 KB. Put what all entries share in the request.")
	}
	agent, err := e.findAgent(id, cmp.Or(contender.Agent, entryAgent))
	if err != nil {
		return "", err
	}
	chosen, err := values.ForModel(cmp.Or(contender.Model, e.routeModel(id, agent, nil, nil)))
	if err != nil {
		return "", err
	}
	parts := []string{config.Model.In(chosen)}
	if profile := config.ActiveProfile.In(chosen); profile != config.ActiveProfile.In(values) {
		parts[0] += "@" + profile
	}
	if agent.Name != entryAgent {
		parts = append(parts, agent.Name)
	}
	if contender.Prompt != "" {
		parts = append(parts, session.TitleOf(contender.Prompt))
	}
	return strings.Join(parts, " · "), nil
}
