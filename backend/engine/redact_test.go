package engine_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/secret"
	"transom/backend/store"
	"transom/backend/undo"
)

// The password needs escaping, and its middle is a word of its own in the search index.
const password, passwordWord = `p"\/Tr0ub4dorXk29Qz&é<1`, "Tr0ub4dorXk29Qz"

func (r *rig) redact(text string) engine.Redaction {
	r.t.Helper()
	r.Wait(r.session)
	redaction, err := r.Redact(r.session, engine.RedactRequest{Text: text})
	r.Must(err)
	return redaction
}

func (r *rig) expectRedactionRefused(text, want string) {
	r.t.Helper()
	if _, err := r.Redact(r.session, engine.RedactRequest{Text: text}); err == nil || !strings.Contains(err.Error(), want) {
		r.t.Fatalf("got %v, want %q", err, want)
	}
}

// branchOff forks the rig's session, and returns the fork's id.
func (r *rig) branchOff() string {
	r.t.Helper()
	r.Wait(r.session)
	origin, err := r.db.FindSession(r.session)
	r.Must(err)
	id, err := r.Fork(origin)
	r.Must(err)
	return id
}

func (r *rig) expectBodiesSound() {
	r.t.Helper()
	for _, sent := range stored[event.RequestSent](r) {
		body, err := engine.RawRequest(r.db, r.session, sent.Step)
		r.Must(err)
		equal(r.t, json.Valid(body), true)
		equal(r.t, len(body), sent.Bytes)
		_, err = inspect.At(r.log(), sent.Step)
		r.Must(err)
	}
}

func TestRedactLeavesNoTrace(t *testing.T) {
	r := newRig(t, nil,
		scripted.Reply{Reasoning: "They said " + password, Text: "Trying " + password, Calls: []scripted.Call{
			use("shell", args{"command": "seq 9000; echo 'a long command, cut in its title " + password + "'; seq 9000"}),
			use("update_notebook", args{"content": "The password is " + password}),
		}},
		do(use("history_recall", args{"query": passwordWord[:4] + " password"}), use("history_recall", args{"query": "trying"})),
		say("Done."),
		do(use("history_recall", args{"query": "trying"})),
		say("Done again."))
	drafts := store.Shelf{Kind: store.WindowState, Owner: r.Root()}
	draft, _ := json.Marshal("Again: " + password)
	r.Must(r.db.SetPreference(drafts, "agent.draft", string(draft)))
	r.run(strings.Repeat("x", 57)+" "+password+"\nLog in with it.", event.StatusDone)
	r.Wait(r.session)
	if places := strings.Join(r.traces(passwordWord), " "); !strings.Contains(places, "results/") || !strings.Contains(places, "transom.db") {
		t.Fatalf("the test would show nothing: the secret is only in %.300s", places)
	}
	before := r.log()

	plan, err := engine.PlanRedaction(r.db, r.session, password)
	r.Must(err)
	redaction := r.redact(password + "\r\n")
	equal(t, redaction.Count, plan.Count)
	equal(t, next[event.SecretRedacted](r).Count, plan.Count)
	r.expectNoTrace(passwordWord[:8])
	r.expectBodiesSound()
	for i, e := range r.log()[:len(before)] {
		equal(t, [3]any{e.ID, e.Parent, e.Type}, [3]any{before[i].ID, before[i].Parent, before[i].Type})
	}
	reply := stored[event.AssistantMessage](r)[0]
	equal(t, reply.Text, "Trying "+secret.Redacted)
	equal(t, reply.Calls[1].Arguments, `{"content":"The password is `+secret.Redacted+`"}`)
	equal(t, len(reply.Replay), 0)
	remembered, err := r.db.Preferences(drafts)
	r.Must(err)
	equal(t, remembered["agent.draft"], `"Again: `+secret.Redacted+`"`)
	r.expectRedactionRefused(password, "not in this session")

	r.run("Go on.", event.StatusDone)
	contains(t, r.lastMessage(), "Trying "+secret.Redacted)
	equal(t, stored[event.EpochStarted](r)[1].Reason, "you redacted a secret")
	r.expectNoTrace(passwordWord[:8])
}

func TestRedactReachesForksAndNamesWhatStays(t *testing.T) {
	r := newRig(t, nil, say("Hello."), say("Noted."), say("The fork has "+password), say("Noted too."), say("Fine."))
	r.run("Hello.", event.StatusDone)
	origin, early := r.session, r.branchOff()
	r.run("Use "+password, event.StatusDone)
	fork := r.branchOff()
	r.session = fork
	r.run("Repeat it.", event.StatusDone)
	stranger := store.NewSessionID()
	r.session = stranger
	r.run("Use "+password, event.StatusDone)
	r.Wait(stranger)
	untouched, err := engine.RawRequest(r.db, stranger, 1)
	r.Must(err)

	r.session = fork
	redaction := r.redact(password)
	equal(t, redaction.Count, 3) // the message, and the fork's reply as a message and as the run's last words
	equal(t, strings.Join(redaction.Sessions, " "), strings.Join(slices.Sorted(slices.Values([]string{origin, fork})), " "))
	equal(t, len(redaction.Elsewhere), 1)
	equal(t, redaction.Elsewhere[0].ID, stranger)
	for id, notes := range map[string]int{origin: 1, fork: 1, early: 0, stranger: 0} {
		r.session = id
		equal(t, len(stored[event.SecretRedacted](r)), notes)
		r.expectBodiesSound()
	}
	after, err := engine.RawRequest(r.db, stranger, 1)
	r.Must(err)
	equal(t, string(after), string(untouched))

	r.session = stranger
	r.redact(password)
	r.expectNoTrace(passwordWord)
}

func TestRedactWaitsForARunThatSharesTheText(t *testing.T) {
	r := newRig(t, nil, say("Noted."), scripted.Reply{Text: "Working", Hold: true})
	r.run("Use "+password, event.StatusDone)
	origin, fork := r.session, r.branchOff()
	r.session = fork
	r.send("Go on.")
	r.untilLive("Working")
	r.expectRedactionRefused(password, "This session is running")
	r.session = origin
	r.expectRedactionRefused(password, "Session "+fork+" shares the text and is running")
	r.expectRedactionRefused("Use", "fewer than 8")
	r.expectRedactionRefused(strings.ToUpper(password), "not in this session")
	equal(t, stored[event.UserMessage](r)[0].Text, "Use "+password)

	r.Stop(fork)
	r.Wait(fork)
	equal(t, r.redact(password).Count, 1)
	r.expectNoTrace(passwordWord)
}

func TestAnotherEngineForgetsWhatWasRedacted(t *testing.T) {
	r := newRig(t, nil, say("Noted."), say("Fine."))
	r.run("Use "+password, event.StatusDone)
	r.Wait(r.session)
	_, err := r.start(false).Redact(r.session, engine.RedactRequest{Text: password})
	r.Must(err)
	r.run("Go on.", event.StatusDone)
	contains(t, string(r.lastRequest().Raw), "Use "+secret.Redacted)
	r.expectNoTrace(passwordWord)
}

func TestRedactingAWordOfTheFormatBreaksNothing(t *testing.T) {
	for _, word := range []string{"assistant", "arguments", "file_read", "tool_calls", "call_0123456789"} {
		read := use("file_read", args{"path": "a.txt"})
		read.ID = "call_0123456789"
		r := newRig(t, map[string]string{"a.txt": "a"}, do(read), say("Read."), say("Fine."))
		r.run("Mind the "+word, event.StatusDone)
		r.redact(word)
		r.expectBodiesSound()
		body, err := engine.RawRequest(r.db, r.session, 2)
		r.Must(err)
		contains(t, string(body), "Mind the "+secret.Redacted, `"role":"assistant"`, `"tool_calls":`, `"id":"call_0123456789"`, `"name":"file_read","arguments":`)
		r.run("Go on.", event.StatusDone)
	}
}

// secretInCheckpoints leaves the password in db.ini, and in an earlier version of tmp.ini.
func secretInCheckpoints(t *testing.T) *rig {
	write := func(path, content string) scripted.Call {
		return use("file_write", args{"path": path, "content": content})
	}
	r := newRig(t, map[string]string{"db.ini": "old\n", "other.txt": "old\n"},
		do(write("db.ini", password+"\n"), use("shell", args{"command": "cp db.ini tmp.ini"})),
		do(use("shell", args{"command": "echo gone > tmp.ini"}), write("other.txt", "new\n")),
		say("Done."))
	r.run("Use "+password, event.StatusDone)
	r.Wait(r.session)
	return r
}

func TestRedactKeepsCheckpointsExactAndNamesTheirFiles(t *testing.T) {
	r := secretInCheckpoints(t)
	redaction := r.redact(password)
	equal(t, strings.Join(redaction.Checkpointed, " "), "db.ini tmp.ini")
	equal(t, strings.Join(redaction.Files, " "), "db.ini")
	r.expectRedactionRefused(password, "only in the checkpoints' copies of db.ini, tmp.ini")

	_, err := r.Rewind(t.Context(), r.session, undo.RewindRequest{Step: 2, Files: true})
	r.Must(err)
	r.Expect("tmp.ini", password+"\n")
}

func TestRedactDeletesCheckpointCopiesOnRequest(t *testing.T) {
	r := secretInCheckpoints(t)
	r.Write("db.ini", "cleaned by the user\n")
	redaction, err := r.Redact(r.session, engine.RedactRequest{Text: password, DeleteCopies: true})
	r.Must(err)
	equal(t, len(redaction.Files), 0)
	r.expectNoTrace(passwordWord)

	_, err = r.Review(t.Context(), r.session)
	r.Must(err)
	plan, err := r.Rewind(t.Context(), r.session, undo.RewindRequest{Step: 2, Files: true})
	r.Must(err)
	contains(t, fmt.Sprint(plan), "tmp.ini", "no longer stored")
	r.Expect("tmp.ini", "gone\n")
	r.Expect("other.txt", "old\n")
}

func TestRedactingAgainFinishesWhatWasCutShort(t *testing.T) {
	r := newRig(t, nil, say("Noted."))
	r.run("Use "+password, event.StatusDone)
	r.Wait(r.session)
	matcher, err := secret.NewMatcher(password)
	r.Must(err)
	_, err = r.db.Redact(matcher, map[string]int{r.session: 1}, nil)
	r.Must(err)
	contains(t, strings.Join(r.traces(passwordWord), " "), "transom.db")

	equal(t, r.redact(password).Count, 0)
	r.expectNoTrace(passwordWord)
	r.expectRedactionRefused(password, "not in this session")
}

func TestRedactNeedsNoProjectFolder(t *testing.T) {
	r := secretInCheckpoints(t)
	r.Close()
	r.Must(os.RemoveAll(r.Root()))
	_, err := engine.Redact(r.db, r.session, engine.RedactRequest{Text: password, DeleteCopies: true}, r.Event)
	r.Must(err)
	r.expectNoTrace(passwordWord)
}

func TestRedactReachesEveryArgumentInEveryAPI(t *testing.T) {
	for _, api := range []string{"chat", "responses", "anthropic"} {
		r := newRig(t, nil, do(use("call_tool", args{"name": password, "arguments": args{"id": password, password: 1}})), say("Done."))
		r.set("llm.api", api)
		r.run("Go.", event.StatusDone)
		r.redact(password)
		r.expectNoTrace(passwordWord)
		r.expectBodiesSound()
	}
}

func TestRedactFindsATextThatOnlyATitleHas(t *testing.T) {
	r := newRig(t, nil, say("Done."))
	r.run("Go.", event.StatusDone)
	r.Must(r.Rename(r.session, "Log in with "+password))
	equal(t, r.redact(password).Count, 1)
	r.expectNoTrace(passwordWord)
}
