package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"transom/backend/engine"
	"transom/backend/event"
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
				fmt.Fprint(os.Stderr, plain(request.Reason), "\nAllow? Type y, n, or why not: ")
			} else {
				fmt.Fprint(os.Stderr, "Your answer: ")
			}
		case line, open := <-lines:
			// A line typed when nothing was asked is dropped, so that it can't allow what comes later.
			if !open {
				ended, lines = true, nil
			} else if waiting != nil {
				if err := answer(agent, *waiting, line); err != nil {
					fmt.Fprintln(os.Stderr, "transom:", err)
				}
				waiting = nil
			}
		}
		if ended && waiting != nil {
			agent.Stop(waiting.Session)
		}
	}
}

func answer(agent *engine.Engine, ask event.Event, line string) error {
	switch asked := ask.Data.(type) {
	case event.PermissionRequested:
		decision := event.PermissionDecided{CallID: asked.CallID}
		switch strings.ToLower(line) {
		case "y", "yes":
			decision.Allowed = true
		case "n", "no":
		default:
			decision.Note = line
		}
		return agent.Decide(ask.Session, decision)
	case event.QuestionAsked:
		if number, err := strconv.Atoi(line); err == nil && 1 <= number && number <= len(asked.Options) {
			line = asked.Options[number-1]
		}
		return agent.Answer(ask.Session, asked.CallID, line)
	}
	return nil
}
