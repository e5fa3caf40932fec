package transfer_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/secret"
	"transom/backend/transfer"
	"transom/backend/undo"
)

func TestASessionMovesToAnotherMachineWhole(t *testing.T) {
	t.Parallel()
	const picture = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
	from := newMachine(t, map[string]string{"cart.go": "old\n", "logo.bin": "\x00\xff\xfe", "shot.gif": picture},
		do(use("shell", args{"command": "echo new > cart.go; rm logo.bin; echo x > kept.txt; seq 40000"})), say("First."), say("Taken back."), say("Forked."))
	from.run("Fix it as in @shot.gif")
	from.run("A wrong turn")
	_, err := from.Rewind(t.Context(), from.session, undo.RewindRequest{Step: 3, Conversation: true})
	from.Must(err)
	from.Must(from.SettleReview(from.session, undo.ReviewRequest{Action: event.ReviewKeep, Path: "kept.txt"}))
	from.session, err = from.Fork(from.info())
	from.Must(err)
	from.run("Go on")
	export, leftOut := from.export(transfer.JSONL)
	equal(t, leftOut, "")

	to := newMachine(t, map[string]string{"cart.go": "new\n", "kept.txt": "x\n"}, say("Other."), say("Resumed."))
	to.run("Something else, so that the ids differ")
	equal(t, to.take(export).Title, from.info().Title)
	for i, request := range from.model.Requests() {
		body, err := engine.RawRequest(to.db, to.session, i+1)
		to.Must(err)
		equal(t, string(body), string(request.Raw))
	}
	equal(t, to.info().Updated, from.info().Updated)
	equal(t, to.info().Created, from.info().Created)
	reviewed := func(m *machine) string {
		review, err := m.Review(t.Context(), m.session)
		m.Must(err)
		return fmt.Sprintf("%+v", review.Files)
	}
	equal(t, reviewed(to), reviewed(from))

	sent := to.run("And now?")
	contains(t, sent, "Fix it", "First.", "Forked.", "data:image/png;base64,")
	lacks(t, sent, "A wrong turn", from.db.Home())
	saved, err := os.ReadFile(regexp.MustCompile(`is in (\S+) \(page`).FindStringSubmatch(sent)[1])
	to.Must(err)
	contains(t, string(saved), "\n20000\n")

	_, err = to.Rewind(t.Context(), to.session, undo.RewindRequest{Step: 1, Files: true})
	to.Must(err)
	to.Expect("cart.go", "old\n")
	to.Expect("logo.bin", "\x00\xff\xfe")

	again := to.try(export)
	equal(t, again.Already, true)
	equal(t, again.Session, to.session)
}

// The fixture is what the first release of the format wrote, and is never changed.
func TestFormat1StillImports(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil, say("Resumed."))
	m.take(fixture(t, "format-1.jsonl"))
	for i, want := range strings.Fields(fixture(t, "../../engine/testdata/format-1/requests.sha256")) {
		body, err := engine.RawRequest(m.db, m.session, i+1)
		m.Must(err)
		equal(t, fmt.Sprintf("%x", sha256.Sum256(body)), want)
		_, err = inspect.At(m.log(), i+1)
		m.Must(err)
	}
	contains(t, m.run("go on"), "Fix the total. 请用制表符。")
}

func TestAnExportGrowsWithTheSessionAndNotWithItsSquare(t *testing.T) {
	t.Parallel()
	const steps = 20
	var replies []scripted.Reply
	for i := range steps {
		replies = append(replies, say(fmt.Sprintf("reply-%d-end", i)))
	}
	m := newMachine(t, nil, replies...)
	for range steps {
		m.run("more")
	}
	export, _ := m.export(transfer.JSONL)
	// Its reply, its run's end, and a segment with and without a cache mark.
	if copies := strings.Count(export, "reply-0-end"); copies > 4 {
		t.Fatalf("the first reply is in the export %d times", copies)
	}
}

func TestKeysAndGuardedFilesStayBehind(t *testing.T) {
	t.Parallel()
	const key = "sk-late-4f9a7c1e5b3d8026"
	from := newMachine(t, map[string]string{".env": "PASSWORD=hunter2-guarded\n", "notes.txt": key + "\n", "wide.txt": "\xff\xfe" + strings.Join(strings.Split(key, ""), "\x00") + "\x00"},
		do(use("shell", args{"command": "sh tidy.sh " + key})), say("It is "+key))
	from.Write("tidy.sh", "cat notes.txt; seq 40000; cp .env copy.txt; rm .env notes.txt wide.txt; touch $1")
	from.run("My key is " + key)
	secret.Learn(key)

	for _, format := range []transfer.ExportFormat{transfer.Markdown, transfer.HTML, transfer.JSONL} {
		export, _ := from.export(format)
		lacks(t, export, key, "hunter2")
		contains(t, export, "api-key")
	}
	lacks(t, transfer.FileName(from.info(), transfer.HTML), "4f9a")
	export, leftOut := from.export(transfer.JSONL)
	contains(t, leftOut, ".env (guarded)", "copy.txt (the same as a guarded file)", "notes.txt (it holds an API key)", "wide.txt (it holds an API key)")

	to := newMachine(t, nil, say("Resumed."))
	equal(t, strings.Join(to.take(export).Notes, "\n"), leftOut)
	for _, request := range all[event.RequestSent](to.log()) {
		body, err := to.db.RequestBody(request.Body)
		to.Must(err)
		equal(t, len(body), request.Bytes)
	}
	plan, err := to.Rewind(t.Context(), to.session, undo.RewindRequest{Step: 1, Files: true, Force: true})
	to.Must(err)
	contains(t, fmt.Sprintf("%+v", plan), "Path:notes.txt Action:recreate Doubt:blocked", "Path:.env Reason:guarded")
	to.run("go on")
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	m := newMachine(t, map[string]string{"out.md": "old"})
	m.record(event.UserMessage{Text: "Hello"})
	_, err := transfer.ExportFile(m.db, m.info(), "pdf", m.Abs("out.md"))
	m.ExpectError(err, `"pdf" is no format`)
	m.Expect("out.md", "old")
	_, err = transfer.ExportFile(m.db, m.info(), transfer.HTML, m.Abs("missing/out.html"))
	m.ExpectError(err, "out.html can't be written")
	left, _ := filepath.Glob(m.Abs("*"))
	equal(t, len(left), 1)
}
