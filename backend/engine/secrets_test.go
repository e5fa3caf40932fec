package engine_test

import (
	"database/sql"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/secret"
)

// traces returns the files under the home, and the blobs, that have text in any letter case.
// It reads a copy, since closing a file of an open database would drop SQLite's locks.
func (r *rig) traces(text string) (places []string) {
	r.t.Helper()
	home := filepath.Join(r.t.TempDir(), "home")
	r.Must(copyTree(r.db.Home(), home))
	holds := func(content []byte) bool {
		return strings.Contains(strings.ToLower(string(content)), strings.ToLower(text))
	}
	r.Must(fs.WalkDir(os.DirFS(home), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "keys/") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(home, name))
		if holds(content) {
			places = append(places, name)
		}
		return err
	}))
	db, err := sql.Open("sqlite3", filepath.Join(home, "transom.db"))
	r.Must(err)
	defer db.Close()
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	r.Must(err)
	defer decoder.Close()
	rows, err := db.Query(`SELECT data FROM blobs`)
	r.Must(err)
	defer rows.Close()
	for rows.Next() {
		var data []byte
		r.Must(rows.Scan(&data))
		content, err := decoder.DecodeAll(data, nil)
		if r.Must(err); holds(content) {
			places = append(places, "blob "+string(content))
		}
	}
	r.Must(rows.Err())
	return places
}

func copyTree(from, to string) error { return exec.Command("cp", "-R", from, to).Run() }

func (r *rig) expectNoTrace(text string) {
	r.t.Helper()
	if places := r.traces(text); len(places) > 0 {
		r.t.Fatalf("%q is in %.2000q", text, places)
	}
}

func TestAConfiguredKeyIsNeverStoredShownOrSent(t *testing.T) {
	const key, telltale = "sk-live-Zq81vKp0Wm37xTd5Lr92", "vKp0Wm37xT"
	t.Setenv("MY_AUTH_HEADER", "Bearer "+key)
	long := strings.Repeat(key+" ", 3000)
	r := newRig(t, map[string]string{"notes.txt": "key: " + key + "\n", "long.txt": long, "AGENTS.md": "Use " + key + "."},
		scripted.Reply{Status: 500, Body: `{"error":{"message":"no capacity for ` + key + `"}}`},
		scripted.Reply{Text: "You gave me " + key + " to use.", Calls: []scripted.Call{
			use("file_read", args{"path": "notes.txt"}),
			use("shell", args{"command": `echo "header: ${MY_AUTH_HEADER-unset}"; head -c 17 notes.txt; sleep 0.2; tail -c +18 notes.txt`}),
			use("shell", args{"command": "cat long.txt; grep --color=always Zq81 notes.txt"}),
			use("search", args{"pattern": "sk-live"}),
		}},
		do(use("file_read", args{"path": "long.txt"})),
		scripted.Reply{Reasoning: "It is " + key, Text: "Done."})
	r.set("llm.apiKey", key)
	r.run(strings.Repeat("x", 55)+" "+key, event.StatusDone)

	results := stored[event.ToolResult](r)
	contains(t, results[0].Content, "key: "+secret.HiddenKey)
	contains(t, results[1].Content, "header: unset", "key: "+secret.HiddenKey)
	contains(t, results[2].Content, "Cut here")
	contains(t, r.live.String(), secret.HiddenKey+" to use.")
	lacks(t, r.live.String(), telltale)
	for _, request := range r.model.Requests() {
		lacks(t, string(request.Raw), telltale)
	}
	for _, place := range r.traces(telltale) {
		// A checkpoint's copy of a file is exact.
		isCopy := strings.HasPrefix(place, "checkpoints/") || strings.HasPrefix(place, "blob ") && !strings.Contains(place, `"role"`)
		if !isCopy {
			t.Errorf("the key is in %.200s", place)
		}
	}
	// Text that differs from its stored form must not count as changed.
	equal(t, len(stored[event.EpochStarted](r)), 1)
	for _, tail := range stored[event.TailObserved](r) {
		for _, section := range tail.Sections {
			lacks(t, section.Name, event.Instructions)
		}
	}
}

func TestAnEditCannotPutThePlaceholderOverAKey(t *testing.T) {
	const key = "sk-live-Hc47nBy6Qe20uJf8"
	r := newRig(t, map[string]string{"app.ini": "port=1\nkey=" + key + "\n", "manual.md": "It shows " + secret.Redacted + ".\n"},
		do(use("file_read", args{"path": "app.ini"})),
		do(
			use("file_write", args{"path": "app.ini", "content": "port=2\nkey=" + secret.HiddenKey + "\n"}),
			use("file_patch", args{"path": "app.ini", "search": "port=1", "replace": "port=" + secret.Redacted}),
			use("file_patch", args{"path": "app.ini", "search": "port=1", "replace": "port=3"}),
			use("file_patch", args{"path": "manual.md", "search": "It shows " + secret.Redacted, "replace": "You see " + secret.Redacted}),
		),
		say("Done."))
	r.set("llm.apiKey", key)
	r.run("Change the port.", event.StatusDone)

	results := stored[event.ToolResult](r)
	contains(t, results[1].Content, "app.ini was left alone", "only stands for a secret")
	equal(t, results[2].Outcome, event.OutcomeFailed)
	r.Expect("app.ini", "port=3\nkey="+key+"\n")
	r.Expect("manual.md", "You see "+secret.Redacted+".\n")
}
