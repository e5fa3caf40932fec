package engine_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"transom/backend/secret"
)

func (r *rig) inGit(lines ...[]string) {
	r.t.Helper()
	r.t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, line := range lines {
		if output, err := exec.Command("git", append([]string{"-C", r.Root()}, line...)...).CombinedOutput(); err != nil {
			r.t.Fatalf("git %v: %v\n%s", line, err, output)
		}
	}
}

var newRepository = [][]string{
	{"init"}, {"config", "user.name", "Ada"}, {"config", "user.email", "ada@example.com"}, {"commit", "--allow-empty", "-m", "cart: begin"},
}

func TestADraftSeesTheStagedDiffWithoutSecrets(t *testing.T) {
	const key = "sk-draft-5f3a9c1e7b2d4086"
	secret.Learn(key)
	r := newRig(t, map[string]string{
		"a.lock": strings.Repeat("a generated line\n", 20_000), ".env": "PASSWORD=hunter2\n", "cart.go": "round(" + key + ")\n", "later.go": "unstaged\n",
	}, say("```text\ncart: round totals\n```"))
	r.inGit(newRepository...)
	_, err := r.DraftCommitMessage(t.Context())
	r.ExpectError(err, "Nothing in this project is staged")

	r.inGit([]string{"add", "a.lock", ".env", "cart.go"})
	if message, err := r.DraftCommitMessage(t.Context()); message != "cart: round totals" || err != nil {
		t.Errorf("got %q, %v", message, err)
	}
	sent := string(r.model.Requests()[0].Raw)
	for part, want := range map[string]bool{"cart: begin": true, "+round(": true, ".env +1 -0": true, "hunter2": false, key: false, "unstaged": false} {
		if strings.Contains(sent, part) != want {
			t.Errorf("the request holds %q: %t", part, !want)
		}
	}
	if len(sent) > 20_000 {
		t.Errorf("the request has %d bytes", len(sent))
	}
}
