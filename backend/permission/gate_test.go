package permission

import (
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/workspace"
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
		if got := gate.Judge(mode, intent); got.Decision != want[i] || !strings.HasSuffix(got.Reason, ".") {
			t.Errorf("%s, %#v: got %+v, want decision %d", mode, intent, got, want[i])
		}
	}
	if got := gate.Judge("unknown", intent); got != gate.Judge(Ask, intent) {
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
