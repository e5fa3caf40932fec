package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

// The user's message in these tests, by which the scripted model knows the parent.
const goal = "GOAL"

func spawning(agent, prompt string) scripted.Call {
	return use("spawn_agent", args{"agent": agent, "prompt": prompt})
}

func held(text string) scripted.Reply { return scripted.Reply{Text: text, Hold: true} }

func newFamily(t *testing.T, files map[string]string) *rig {
	t.Parallel()
	return newRig(t, files)
}

// script gives replies to the agent whose message holds the text.
func (r *rig) script(text string, replies ...scripted.Reply) {
	r.model.Add(scripted.For(text, replies...)...)
}

// settles waits until the parent is idle, and checks how its run ended.
func (r *rig) settles(want event.Status) event.RunEnded {
	r.t.Helper()
	r.Wait(r.session)
	ends := stored[event.RunEnded](r)
	end := ends[len(ends)-1]
	if end.Status != want {
		r.t.Fatalf("the run ended as %s (%v), want %s", end.Status, end.Problem, want)
	}
	return end
}

// delegate has the parent make calls in one step and end in the next, and returns their results in the order of the calls.
func (r *rig) delegate(calls ...scripted.Call) []string {
	r.t.Helper()
	r.script(goal, do(calls...), say("Done."))
	r.send(goal)
	r.settles(event.StatusDone)
	asked := r.requestsOf(goal)
	messages := asked[len(asked)-1].Messages
	var results []string
	for _, message := range messages[len(messages)-len(calls):] {
		results = append(results, message.Text)
	}
	return results
}

func (r *rig) requestsOf(text string) []scripted.Request {
	return slices.DeleteFunc(r.model.Requests(), func(request scripted.Request) bool { return !strings.Contains(request.Messages[1].Text, text) })
}

// sentTo is what the agent with this message was last sent.
func (r *rig) sentTo(text string) string {
	r.t.Helper()
	asked := r.requestsOf(text)
	if len(asked) == 0 {
		r.t.Fatalf("no request began with %s", text)
	}
	var all []string
	for _, message := range asked[len(asked)-1].Messages {
		all = append(all, message.Text)
	}
	return strings.Join(all, "\n")
}

// childTitled waits until a child at any depth has started.
func (r *rig) childTitled(title string) (id string) {
	r.t.Helper()
	r.until("the child "+title, func() bool {
		for _, e := range r.events {
			if started, ok := e.Data.(event.ChildStarted); ok && started.Title == title {
				id = started.Child
			}
		}
		return id != ""
	})
	return id
}

// eventsOf returns the events of a type in any session.
func eventsOf[Payload event.Payload](r *rig, id string) []Payload {
	r.t.Helper()
	return stored[Payload](&rig{t: r.t, Project: r.Project, db: r.db, session: id})
}

func toolNames(request scripted.Request) string {
	var names []string
	for _, each := range request.Tools {
		names = append(names, each.Name)
	}
	return strings.Join(names, " ")
}

func (r *rig) userFile(name, content string) {
	file := filepath.Join(r.db.Home(), name)
	r.Must(os.MkdirAll(filepath.Dir(file), 0o700))
	r.Must(os.WriteFile(file, []byte(content), 0o600))
}

func agentFile(frontMatter string) string { return "---\n" + frontMatter + "\n---\nYou are special." }
