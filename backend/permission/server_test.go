package permission

import (
	"slices"
	"testing"

	"transom/backend/event"
)

func TestServerCalls(t *testing.T) {
	gate := newGate(t)
	plain := event.Intent{Effect: event.EffectCall, Server: "Hub", Tool: "mcp__Hub__get__all"}
	harmless, destructive := plain, plain
	harmless.Harmless, destructive.Destructive = true, true
	wantDecisions(t, gate, plain, Deny, Confirm, Confirm, Allow)
	wantDecisions(t, gate, harmless, Confirm, Confirm, Confirm, Allow)
	wantDecisions(t, gate, destructive, Deny, Confirm, Confirm, Confirm)

	one := func(text string) []Rule { return []Rule{{Text: text}} }
	for name, c := range map[string]struct {
		policy Policy
		// want is for the harmless, the plain and the destructive call.
		want []Decision
	}{
		"server":         {Policy{Allow: one("mcp__hub")}, []Decision{Allow, Allow, Confirm}},
		"wildcard":       {Policy{Allow: one("mcp__Hub__*")}, []Decision{Allow, Allow, Confirm}},
		"tool":           {Policy{Allow: one(plain.Tool)}, []Decision{Allow, Allow, Allow}},
		"another server": {Policy{Allow: one("mcp__hu")}, []Decision{Confirm, Confirm, Confirm}},
		"another tool":   {Policy{Allow: one("mcp__hub__get")}, []Decision{Confirm, Confirm, Confirm}},
		"read-only":      {Policy{Mode: ReadOnly, Allow: one(plain.Tool)}, []Decision{Allow, Deny, Deny}},
		"ask wins":       {Policy{Mode: Auto, Allow: one(plain.Tool), Ask: one("mcp__hub")}, []Decision{Confirm, Confirm, Confirm}},
		"deny wins":      {Policy{Mode: Auto, Allow: one(plain.Tool), Deny: one("mcp__*")}, []Decision{Deny, Deny, Deny}},
		"listed":         {Policy{Mode: Auto, Servers: []string{"hub"}}, []Decision{Allow, Allow, Confirm}},
		"listed as rule": {Policy{Mode: Auto, Servers: []string{"mcp__Hub"}}, []Decision{Allow, Allow, Confirm}},
		"another listed": {Policy{Mode: Auto, Servers: []string{"hu"}}, []Decision{Deny, Deny, Deny}},
		"not listed":     {Policy{Mode: Auto, Allow: one(plain.Tool), Servers: []string{}}, []Decision{Deny, Deny, Deny}},
	} {
		for i, intent := range []event.Intent{harmless, plain, destructive} {
			if got := gate.Judge(c.policy, intent); got.Decision != c.want[i] {
				t.Errorf("%s, call %d: got %+v", name, i, got)
			}
		}
		if offered := gate.Offers(c.policy)(plain.Server, plain.Tool); offered != (c.want[0] != Deny) {
			t.Errorf("%s: offered is %v", name, offered)
		}
	}
	for deny, want := range map[string]bool{"mcp__hub": false, "mcp__hub__*": false, "mcp__hub__get*": true} {
		if gate.Offers(Policy{Deny: one(deny), Servers: []string{"mcp__Hub"}})("Hub", "mcp__Hub__") != want {
			t.Errorf("under %s, the server's being offered is not %v", deny, want)
		}
	}
	if got := gate.Judge(Policy{Mode: Auto}, destructive).Suggested; !slices.Equal(got, []string{plain.Tool}) {
		t.Errorf("suggested %q", got)
	}
}
