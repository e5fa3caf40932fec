//go:build unix

package shelltool

import (
	"strings"
	"testing"

	"transom/backend/sandbox"
	"transom/backend/sandbox/sandboxtest"
)

func TestOnlyABlockedCommandGetsTheHint(t *testing.T) {
	sandboxtest.Each(t, func(t *testing.T, mechanism string) {
		p, outside := newProject(t), sandboxtest.Outside(t)
		t.Setenv("LC_ALL", "C")
		t.Setenv("OUTSIDE", outside)
		p.call(t, p.shell, args{"command": `echo >"$OUTSIDE/text"`})
		p.Confined = &sandbox.Policy{Project: p.root, Mechanism: mechanism, Network: true}
		for command, blocked := range map[string]bool{
			`touch "$OUTSIDE/a"`:                    true,
			`touch "$OUTSIDE/a" || echo never mind`: false,
			`echo "--- FAIL: TestCart"; exit 1`:     false,
			`cat "$OUTSIDE/missing"`:                false,
			`"$OUTSIDE/text"`:                       false,
		} {
			got := p.call(t, p.shell, args{"command": command})
			if got.Display.Blocked != blocked || strings.Contains(got.Content, blockedNote) != blocked {
				t.Errorf("%s: got %+v", command, got)
			}
		}
	})
}

func TestAJobIsConfinedToo(t *testing.T) {
	sandboxtest.Need(t, "")
	p, outside := newProject(t), sandboxtest.Outside(t)
	p.Confined = &sandbox.Policy{Project: p.root}
	got := p.call(t, p.shell, args{"command": "touch '" + outside + "/a'", "background": true})
	for id := jobID.FindString(got.Content); got.Display.ExitCode == nil; {
		got = p.call(t, p.job, args{"id": id, "action": "read"})
	}
	if *got.Display.ExitCode != 1 {
		t.Errorf("got %+v", got)
	}
}
