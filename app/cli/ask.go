package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/session"
)

// answerFromTerminal lets the user answer permission requests and questions, a line each.
func answerFromTerminal(ctx context.Context, agent *engine.Engine, asks <-chan event.Event) {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			lines <- strings.TrimSpace(input.Text())
		}
	}()
	var waiting *event.Event
	for ended := false; ; {
		select {
		case <-ctx.Done():
			return
		case ask := <-asks:
			waiting = &ask
			if request, ok := ask.Data.(event.PermissionRequested); ok {
				fmt.Fprint(os.Stderr, plain(permissionPrompt(request)))
			} else {
				fmt.Fprint(os.Stderr, "Your answer: ")
			}
		case line, open := <-lines:
			// A line typed when nothing was asked is dropped, so that it can't allow what comes later.
			if !open {
				ended, lines = true, nil
			} else if waiting != nil {
				if err := answer(agent.Of(waiting.Session), *waiting, line); err != nil {
					fmt.Fprintln(os.Stderr, "transom:", plain(err.Error()))
					if !errors.Is(err, session.ErrNotWaiting) {
						continue
					}
				}
				waiting = nil
			}
		}
		if ended && waiting != nil {
			agent.Stop(agent.RootSession(waiting.Session))
		}
	}
}

func answer(agent *engine.Engine, ask event.Event, line string) error {
	switch asked := ask.Data.(type) {
	case event.PermissionRequested:
		if consent, allowed := consentIn(line, asked); allowed {
			return agent.Allow(ask.Session, consent)
		}
		if strings.EqualFold(line, "n") || strings.EqualFold(line, "no") {
			line = ""
		}
		return agent.Decide(ask.Session, event.PermissionDecided{CallID: asked.CallID, Note: line})
	case event.QuestionAsked:
		if number, err := strconv.Atoi(line); err == nil && 1 <= number && number <= len(asked.Options) {
			line = asked.Options[number-1]
		}
		return agent.Answer(ask.Session, asked.CallID, line)
	}
	return nil
}

func permissionPrompt(request event.PermissionRequested) string {
	lines := []string{request.Reason}
	if diff := request.Intent.Diff; diff != nil {
		if hunks := strings.Count("\n"+diff.Unified, "\n@@"); hunks > 1 {
			lines = append(lines, fmt.Sprintf("To accept only some of the %d hunks, type their numbers, as in: y 1 %[1]d", hunks))
		}
	}
	if len(request.Suggested) > 0 {
		lines = append(lines, "To always allow "+strings.Join(request.Suggested, ", ")+" in this project, type: always")
	}
	return strings.Join(append(lines, "Allow? Type y, n, or why not: "), "\n")
}

// consentIn reads a yes. A line that says anything more, such as "yes but not now", is a reason to refuse.
func consentIn(line string, request event.PermissionRequested) (consent engine.Consent, allowed bool) {
	consent.CallID = request.CallID
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(line), ",", " "))
	switch {
	case len(words) == 1 && words[0] == "always":
		consent.Rules, consent.Layer = request.Suggested, config.LayerProject
		return consent, true
	case len(words) == 0 || words[0] != "y" && words[0] != "yes":
		return consent, false
	}
	for _, word := range words[1:] {
		number, err := strconv.Atoi(word)
		if err != nil {
			return consent, false
		}
		consent.Hunks = append(consent.Hunks, number-1)
	}
	return consent, true
}
