package engine_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/recall"
	"transom/backend/store"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
)

// wanderer is a model, and a user, that do anything.
type wanderer struct {
	*rig
	random *rand.Rand
}

func (w wanderer) call() scripted.Call {
	file, size := fmt.Sprint("f", w.random.IntN(6)), 1<<w.random.IntN(14)
	text := source(fmt.Sprint("文本", w.random.Int()), size)
	switch w.random.IntN(13) {
	case 0:
		return use("file_write", args{"path": "new", "content": text})
	case 1:
		return use("update_notebook", args{"content": text})
	case 2:
		return use("mark_task_end", args{"summary": "a task"})
	case 3:
		return use("compress_history", args{"detailed": text, "brief": "Brief.", "keep_files": []string{file}})
	case 4:
		return use("search", args{"pattern": fmt.Sprint("line ", w.random.IntN(30))})
	case 5:
		return scripted.Call{Name: fmt.Sprint("unknown", size), Arguments: text}
	case 6:
		return use("skill", args{"name": "roam"})
	}
	return use("file_read", args{"path": file})
}

func (w wanderer) reply(request scripted.Request) scripted.Reply {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch roll := w.random.IntN(16); {
	case asksForSummary(request) && roll < 3:
		return say("")
	case asksForSummary(request) || roll == 0:
		return say(source("words", 1<<w.random.IntN(13)))
	case roll == 1:
		return scripted.Reply{Text: "HOLDING", Hold: true}
	}
	reply := scripted.Reply{Reasoning: "Thinking.", Text: source("aside", w.random.IntN(600))}
	for range 1 + w.random.IntN(3) {
		reply.Calls = append(reply.Calls, w.call())
	}
	return reply
}

// meddle edits the context or forks. An edit may be refused, as a user's may.
func (w wanderer) meddle() {
	events := slices.Clone(w.events) // a fork shares all of them
	target := events[w.random.IntN(len(events))]
	edits := []event.Edit{event.EditPin, event.EditPin, event.EditDrop, event.EditRelease}
	_ = w.EditContext(w.session, event.ContextEdited{Edit: edits[w.random.IntN(len(edits))], Target: target.ID})
	if compactions := inspect.Survey(events).Compactions; len(compactions) > 0 && w.random.IntN(6) == 0 {
		_ = w.EditContext(w.session, event.ContextEdited{Edit: event.EditUndo, Target: compactions[len(compactions)-1].EventID})
	}
	if w.random.IntN(12) == 0 {
		var err error
		w.session, err = w.Fork(store.SessionInfo{ID: w.session})
		w.Must(err)
	}
}

func (w wanderer) turn(message string) {
	if w.Send(w.session, message, event.DeliverNextStep) != nil {
		return // /compact with nothing to compact
	}
	w.until("a hold or an end", func() bool {
		return strings.Contains(w.live.String(), "HOLDING") || w.events[len(w.events)-1].Type == "run_ended"
	})
	w.Stop(w.session)
	w.Wait(w.session)
	w.live.Reset()
	if end := next[event.RunEnded](w.rig); end.Status == event.StatusError && end.Problem.Code != event.ProblemSummary {
		w.t.Fatalf("the run failed: %v", end.Problem)
	}
}

const (
	roamingSkill = "---\nhooks:\n  PreToolUse: {matcher: Write, command: exit 2}\n---\nRoam from !`ls`."
	roamingHooks = `{"hooks": {"UserPromptSubmit": {"command": "echo noted"}, "SessionStart": {"command": "echo begun"},
		"PostToolUse": {"matcher": "Grep", "command": "exit 2"}, "Stop": {"command": "grep -q active.:true || exit 2"}}}`
)

func TestRandomSessionsKeepEveryPromise(t *testing.T) {
	for _, seed := range []uint64{0, 1, 4, 5} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := wanderer{newRig(t, sources(6, 6000)), rand.New(rand.NewPCG(seed, 1))}
			w.window(16_000 + 8_000*int(seed%3))
			if seed >= 4 {
				w.Write(".claude/skills/roam/SKILL.md", roamingSkill)
				w.Must(w.config.SetTrust(w.Root(), "", true))
				w.Must(os.WriteFile(filepath.Join(w.db.Home(), "settings.json"), []byte(roamingHooks), 0o600))
			}
			if seed%2 == 1 {
				w.set("context.tail", "replace")
			}
			w.model.Respond(func(request scripted.Request) scripted.Reply {
				reply := w.reply(request)
				if seed%2 == 1 {
					reply.Reasoning = "" // signed reasoning can't outlive a replaced tail
				}
				return reply
			})
			w.turn("The first rule.")
			for len(w.model.Requests()) < 100 {
				for range 4 {
					w.meddle()
				}
				w.turn([]string{"/compact", "Go on.", "/roam on.", source("pasted", 1<<w.random.IntN(16))}[w.random.IntN(4)])
			}

			for i, request := range w.model.Requests() {
				if request.Refusal != "" {
					t.Fatalf("request %d was refused: %s", i+1, request.Refusal)
				}
			}
			w.expectRequestsStored()
			w.expectEpochsOnlyGrow()
			w.expectAllRecallable()
		})
	}
}

var replacedTail = regexp.MustCompile(`(?s)\n\n<transom-context>.*`)

func (r *rig) expectEpochsOnlyGrow() {
	requests := r.model.Requests()
	var before *scripted.Request
	var form event.TailForm
	for _, e := range r.log() {
		if epoch, ok := e.Data.(event.EpochStarted); ok {
			before, form = nil, epoch.TailForm
		}
		sent, ok := e.Data.(event.RequestSent)
		if !ok || sent.Summary != nil {
			continue
		}
		now := &requests[sent.Step-1]
		for i := 0; before != nil && i < len(before.Messages); i++ {
			was, is := before.Messages[i], now.Messages[i]
			if form == event.TailReplace {
				was.Text, is.Text = replacedTail.ReplaceAllString(was.Text, ""), replacedTail.ReplaceAllString(is.Text, "")
			}
			if was.Text != is.Text || !reflect.DeepEqual(was.Calls, is.Calls) || !reflect.DeepEqual(before.Tools, now.Tools) {
				r.t.Fatalf("step %d changed message %d from\n%s\nto\n%s", sent.Step, i, was.Text, is.Text)
			}
		}
		before = now
	}
}

func (r *rig) expectAllRecallable() {
	session := &tooltest.Session{Name: r.session, Allowed: tool.Limits{ResultBytes: 1 << 20}}
	for _, e := range r.log() {
		var original string
		switch data := e.Data.(type) {
		case event.UserMessage:
			original = data.Text
		case event.AssistantMessage:
			original = data.Text
		case event.ToolResult:
			original = data.Content
		}
		if original != "" {
			recalled, err := session.Call(r.t.Context(), recall.Tool(r.db), args{"id": e.ID})
			r.Must(err)
			contains(r.t, recalled.Content, original)
		}
	}
}
