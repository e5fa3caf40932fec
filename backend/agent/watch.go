package agent

import (
	"fmt"

	"transom/backend/event"
)

const (
	nudgeAfterFailures = 3
	stopAfterFailures  = 5
	stopAfterEmpty     = 3
)

// watch notices a model that is getting nowhere. Its methods return a hint
// for the model, or, once hints have not helped, the problem that ends the run.
type watch struct {
	emptyReplies int
	// failures counts the steps in which a call failed, by name and arguments, since anything last changed.
	failures map[string]int
}

func (w *watch) emptyReply() (hint string, stuck error) {
	if w.emptyReplies++; w.emptyReplies >= stopAfterEmpty {
		return "", stuckProblem(fmt.Sprintf("The model gave %d empty replies in a row.", w.emptyReplies))
	}
	return "Your last reply was empty. Go on with a tool call, or answer the user.", nil
}

func (w *watch) calls(calls []*call) (hint string, stuck error) {
	w.emptyReplies = 0
	counted := map[string]bool{}
	for _, c := range calls {
		signature := c.Name + "\x00" + c.Arguments
		if c.result.Outcome == event.OutcomeOK {
			// After an edit or a command, the same call may well end differently.
			if intent := c.action.Intent; intent.Effect == event.EffectWrite || intent.Effect == event.EffectRun || intent.Effect == event.EffectCall && !intent.Harmless {
				w.failures = nil
			}
			delete(w.failures, signature)
			continue
		}
		if counted[signature] {
			continue
		}
		if w.failures == nil {
			w.failures = map[string]int{}
		}
		counted[signature] = true
		w.failures[signature]++
		switch count := w.failures[signature]; {
		case count >= stopAfterFailures:
			return "", stuckProblem(fmt.Sprintf("The model made the same failing call to %s %d times.", c.Name, count))
		case count >= nudgeAfterFailures:
			hint = fmt.Sprintf("The same call to %s has now failed %d times, and repeating it will end the run. Read the error and try another way, or tell the user what is in your way.", c.Name, count)
		}
	}
	return hint, nil
}

func stuckProblem(cause string) error {
	return &event.Problem{Code: event.ProblemStuck, Cause: cause, Remedy: "Tell it how to go on, or choose another llm.model."}
}
