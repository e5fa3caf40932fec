package cli

import (
	"encoding/json"
	"testing"

	"transom/backend/knowledge"
)

func TestKnowledgeFromTheCommandLine(t *testing.T) {
	const (
		cents   = ".transom/knowledge/rules/cents.json"
		cart    = ".transom/knowledge/components/cart.json"
		invalid = "{\r\n  \"name\": \"Cart\",\r\n  \"paths\": {\"cart\": true}\r\n}\r\n"
		fault   = cart + ":3: paths: It must be a list."
	)
	s := newStage(t, map[string]string{cents: `{"text": "Keep \u001b[2Jcents", "paths": ["cart/"], "status": "proposed"}`, cart: invalid},
		do(use("component_write", args{"name": "Cart", "responsibility": "Holds items"})), say("It is invalid."))

	out, _ := s.transom(exitError, "knowledge", "check")
	equal(t, out, fault+"\n")
	_, problems := s.transom(exitDone, "run", "Record the cart")
	contains(t, problems, "left out until it is mended: "+fault)
	requests := s.Model.Requests()
	contains(t, string(requests[len(requests)-1].Raw), fault)
	s.Expect(cart, invalid)

	out, _ = s.transom(exitDone, "run", "/rule-add Be brief")
	contains(t, out, "be-brief is active")
	out, problems = s.transom(exitUsage, "knowledge", "accept", "nope", "cents")
	equal(t, out, "cents is active: Keep [2Jcents\n")
	contains(t, problems, `There is no rule "nope"`)
	out, _ = s.transom(exitDone, "knowledge", "pick", "--path", "./cart/a.go")
	contains(t, out, "Be brief. [always applies]", "[path cart/]")
	out, _ = s.transom(exitDone, "knowledge")
	contains(t, out, "cents (active, for cart/)", fault)
	out, _ = s.transom(exitError, "knowledge", "docs")
	equal(t, out, "Wrote docs/project/rules.md\n"+fault+"\n")

	var changes []knowledge.KnowledgeChange
	out, _ = s.transom(exitDone, "knowledge", "audit", "--json", "--limit", "1")
	s.Must(json.Unmarshal([]byte(out), &changes))
	equal(t, changes[0].Changes[0], "status: proposed → active")
}
