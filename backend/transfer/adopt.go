package transfer

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/picture"
	"transom/backend/store"
)

const (
	emptyMessage  = "(no text)"
	bytesPerToken = 4
	// wordsBudget is how many tokens of the user's own words an imported summary keeps.
	wordsBudget = 4_000
)

// adopter writes another agent's conversation as events. After the first error it writes nothing.
type adopter struct {
	*transcript
	intake *store.Intake
	err    error

	at time.Time
	// said is the last message or reply, and lastWords the text of the open run's last reply.
	said      int64
	lastWords string
	// ending is how the open run would end now, or "" if there is none.
	ending event.Status
	// model is that of the epoch, or "" if a new one is due.
	model                        string
	steps, callCount, imageCount int
	// size is the bytes of the history.
	size int
}

func (im Importer) adopt(in *lines, outcome *ImportOutcome) error {
	t, err := readTranscript(outcome.Source, in)
	if err != nil {
		return err
	}
	return im.create(outcome, t.title, t.turns[0].at, func(intake *store.Intake) (string, error) {
		a := &adopter{transcript: t, intake: intake, at: t.turns[0].at}
		a.write(event.SessionStarted{Dir: im.Dir})
		for i, turn := range t.turns {
			a.take(turn, i+1 < len(t.turns) && t.turns[i+1].kind == replyTurn)
		}
		a.endRun()
		outcome.Notes = t.notes
		text := fmt.Sprintf("Imported from %s, which keeps no requests or checkpoints that Transom can use. A rewind to a step above leaves the files as they are.", t.source.Name())
		a.write(event.ModelNoticed{Kind: event.NoticeImported, Text: strings.Join(append([]string{text}, t.notes...), " ")})
		return t.fingerprint(), a.err
	})
}

func (a *adopter) write(payload event.Payload) (id int64) {
	if a.err == nil {
		id, a.err = a.intake.Append(a.at, payload)
	}
	return id
}

func (a *adopter) take(turn *turn, answered bool) {
	// A command that the agent answers is a prompt under a name.
	speaks := turn.kind == userTurn || turn.kind == commandTurn && answered && turn.output == ""
	if (speaks || turn.kind == commandTurn) && a.ending == event.StatusDone {
		a.endRun()
	}
	a.at = turn.at
	switch {
	case speaks:
		a.startRun()
		a.said, a.size = a.write(event.UserMessage{Text: cmp.Or(turn.text, emptyMessage), Images: a.storeImages(turn.images)}), a.size+len(turn.text)
	case turn.kind == replyTurn:
		a.reply(turn)
	case turn.kind == commandTurn:
		a.write(event.CommandRan{Command: turn.text, Output: turn.output})
	case turn.kind == summaryTurn:
		a.write(event.HistoryArchived{
			Saving:  event.Saving{Cause: event.CauseWindow, Before: a.size / bytesPerToken, After: len(turn.text) / bytesPerToken},
			Through: a.said, Detailed: turn.text, Brief: a.source.Name() + " summarized the work up to here.",
			SummaryBudget: len(turn.text), WordsBudget: wordsBudget,
		})
		a.size, a.model = len(turn.text), ""
	case turn.kind == remark:
		a.write(event.ModelNoticed{Kind: event.NoticeImported, Text: turn.text})
	case a.ending != "":
		a.ending = event.StatusCancelled
		a.endRun()
	}
}

func (a *adopter) startRun() {
	if a.ending == "" {
		a.write(event.RunStarted{})
	}
	a.ending = event.StatusCancelled
}

func (a *adopter) endRun() {
	if a.ending != "" {
		a.write(event.RunEnded{Status: a.ending, Text: a.lastWords})
	}
	a.ending, a.lastWords = "", ""
}

// reply writes a step whose request has no body, so that it can be inspected, forked from and rewound to like any other.
func (a *adopter) reply(turn *turn) {
	a.startRun()
	if model := cmp.Or(turn.model, a.source.Name()); model != a.model {
		a.model = model
		a.write(event.EpochStarted{
			Reason: "the session was imported", Model: model, TailForm: event.TailReplace, Imported: true, Modules: []event.Module{}, Tools: []event.ToolSpec{},
		})
	}
	a.steps++
	tokens := a.size/bytesPerToken + 1
	a.write(event.RequestSent{Step: a.steps, Model: a.model, Estimate: tokens, Size: event.Size{Tokens: tokens, History: tokens, Basis: event.BasisEstimated}})
	message := event.AssistantMessage{Step: a.steps, Text: turn.text, Reasoning: turn.reasoning, Finish: event.FinishStop}
	for _, call := range turn.calls {
		a.callCount++
		message.Calls = append(message.Calls, event.ToolCall{ID: fmt.Sprintf("imported_%d", a.callCount), Name: call.name, Arguments: cmp.Or(call.arguments, "{}")})
		a.size += len(call.arguments) + len(call.result)
	}
	a.said, a.size, a.lastWords = a.write(message), a.size+len(turn.text), cmp.Or(turn.text, a.lastWords)
	for i, call := range turn.calls {
		intent := a.intentOf(call)
		a.write(event.ToolStarted{CallID: message.Calls[i].ID, Intent: intent, Ruling: &event.Ruling{By: event.ByMode, Reason: a.source.Name() + " decided."}})
		if call.ended.After(a.at) {
			a.at = call.ended
		}
		a.write(resultOf(call, message.Calls[i].ID, intent, a.at.Sub(turn.at)))
	}
	if len(turn.calls) == 0 {
		a.ending = event.StatusDone
	}
}

func (a *adopter) storeImages(encoded []string) (images []event.Image) {
	for _, text := range encoded {
		a.imageCount++
		name := fmt.Sprintf("image %d", a.imageCount)
		data, _ := base64.StdEncoding.DecodeString(text) // what is not Base64 is no image either
		fitted, err := picture.ForModel(data)
		if err != nil {
			a.notes = append(a.notes, fmt.Sprintf("Left out: %s (%v).", name, err))
			continue
		}
		image, err := storeImage(a.intake, name, fitted)
		images, a.err = append(images, image), cmp.Or(a.err, err)
	}
	return images
}
