package permission

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

func newGate(t *testing.T) *Gate {
	t.Helper()
	w, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return NewGate(w, "", "")
}

// wantDecisions takes one decision for each of Modes.
func wantDecisions(t *testing.T, gate *Gate, intent event.Intent, want ...Decision) {
	t.Helper()
	for i, mode := range Modes {
		if got := gate.Judge(Policy{Mode: mode}, intent); got.Decision != want[i] || !strings.HasSuffix(got.Reason, ".") {
			t.Errorf("%s, %s %s %.80q: got %+v, want decision %d", mode, intent.Effect, intent.Path, intent.Command, got, want[i])
		}
	}
	if got := gate.Judge(Policy{Mode: "unknown"}, intent); got.Ruling != gate.Judge(Policy{Mode: Ask}, intent).Ruling {
		t.Errorf("an unknown mode gave %+v", got)
	}
}

func TestModes(t *testing.T) {
	gate := newGate(t)
	at := func(effect event.Effect, path string) event.Intent {
		return event.Intent{Effect: effect, Path: path, Outside: strings.HasPrefix(path, "/"), Command: "make"}
	}
	wantDecisions(t, gate, at(event.EffectNone, ""), Allow, Allow, Allow, Allow)
	wantDecisions(t, gate, at(event.EffectRead, "cart.go"), Allow, Allow, Allow, Allow)
	wantDecisions(t, gate, at(event.EffectWrite, "cart.go"), Deny, Confirm, Allow, Allow)
	for _, path := range []string{"/elsewhere/cart.go", ".env", ".git/config"} {
		wantDecisions(t, gate, at(event.EffectRead, path), Confirm, Confirm, Confirm, Confirm)
		wantDecisions(t, gate, at(event.EffectWrite, path), Deny, Confirm, Confirm, Confirm)
	}
	wantDecisions(t, gate, at(event.EffectRun, "."), Deny, Confirm, Confirm, Allow)
	wantDecisions(t, gate, at(event.EffectRun, "/elsewhere"), Deny, Confirm, Confirm, Confirm)
	wantDecisions(t, gate, at("", "cart.go"), Deny, Deny, Deny, Deny)
}

func TestSensitive(t *testing.T) {
	for _, path := range []string{".env", "api/.ENV", ".env.local", ".git", "lib/.git/hooks/pre-commit", "tls/server.pem", "id_rsa", ".transom/settings.json"} {
		if !Sensitive(path) {
			t.Errorf("%s should be sensitive", path)
		}
	}
	for _, path := range []string{".", ".env.example", "env.go", ".gitignore", ".github/ci.yml", "id_rsa.pub", "settings.json"} {
		if Sensitive(path) {
			t.Errorf("%s should not be sensitive", path)
		}
	}
}

func TestOwnData(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"home/secrets.json": "", "home/spill/a.txt": "", "homework": ""})
	read := func(path string) event.Intent {
		return event.Intent{Effect: event.EffectRead, Path: path, Outside: filepath.IsAbs(path)}
	}
	gate := NewGate(p.Workspace, p.Abs("home"), p.Abs("home/spill"))
	wantDecisions(t, gate, read("home/spill/a.txt"), Allow, Allow, Allow, Allow)
	wantDecisions(t, gate, read("homework"), Allow, Allow, Allow, Allow)
	for _, path := range []string{"home", "home/secrets.json", "home/spill-over"} {
		wantDecisions(t, gate, read(path), Confirm, Confirm, Confirm, Confirm)
	}
	wantDecisions(t, gate, event.Intent{Effect: event.EffectWrite, Path: "home/spill/a.txt"}, Deny, Confirm, Confirm, Confirm)
	if runtime.GOOS != "windows" {
		p.Link("home/spill/link", "../secrets.json")
		run := func(dir, command string) event.Intent {
			return event.Intent{Effect: event.EffectRun, Path: dir, Command: command}
		}
		wantDecisions(t, gate, run(".", "tail "+p.Abs("home/spill/a.txt")), Allow, Allow, Allow, Allow)
		for _, intent := range []event.Intent{run(".", "cat home/secrets.json"), run(".", "cat home/spill/link"), run("home", "ls")} {
			wantDecisions(t, gate, intent, Confirm, Confirm, Confirm, Confirm)
		}
	}

	inside := NewGate(p.Workspace, p.Abs(".."), p.Abs("../spill"))
	wantDecisions(t, inside, read("homework"), Allow, Allow, Allow, Allow)
	wantDecisions(t, inside, read(p.Abs("../spill/a.txt")), Allow, Allow, Allow, Allow)
	wantDecisions(t, inside, read(p.Abs("../transom.db")), Confirm, Confirm, Confirm, Confirm)
	wantDecisions(t, NewGate(p.Workspace, p.Root(), p.Abs("spill")), read("transom.db"), Confirm, Confirm, Confirm, Confirm)
}
