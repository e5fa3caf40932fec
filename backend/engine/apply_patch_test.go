package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func applying(body string) scripted.Call {
	return use("apply_patch", args{"input": "*** Begin Patch\n" + body + "\n*** End Patch"})
}

func TestThePrefixWithApplyPatchIsSmallAndNamesNoOtherPatchTool(t *testing.T) {
	r := newRig(t, nil, say("Hi."))
	r.set("llm.editFormat", "apply_patch")
	r.run("hi", event.StatusDone)
	request := r.lastRequest()
	contains(t, string(request.Raw), `"apply_patch"`)
	lacks(t, string(request.Raw), "file_patch")
	equal(t, len(request.Raw)-len(request.Messages[1].Text) < 11_000, true)
}

func TestEveryFileOfAPatchIsReviewedBlamedAuditedAndRewound(t *testing.T) {
	r := newRig(t, map[string]string{".gitignore": "*.log\n", "a.txt": "one\n", "old.log": "x\n", "from.txt": "m\n"})
	before := r.picture()
	r.work("tidy", use("file_read", args{"path": "old.log"}),
		applying("*** Update File: a.txt\n one\n+two\n*** Delete File: old.log\n*** Update File: from.txt\n*** Move to: new/to.txt"))
	lacks(t, r.lastMessage(), "<transom-changed>")
	equal(t, r.reviewed(), "modified a.txt +1 -0, deleted from.txt +0 -1, created new/to.txt +1 -0, deleted old.log +0 -1")
	equal(t, r.blamed("a.txt"), "2-2 step 1 tidy")
	audit, err := r.Audit(r.session)
	r.Must(err)
	equal(t, fmt.Sprint(len(audit), len(audit[0].Files), " ", audit[0].Summary), "1 4 Change 3 files")
	r.goBack(filesTo(1))
	equal(t, r.picture(), before)
}

func TestTheStrictestVerdictHoldsForAWholePatch(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "one\n", "kept/b.txt": "b\n"})
	r.set("permission.deny", "file_patch(kept/**)")
	before := r.picture()
	for _, move := range []string{"kept/b.txt\n*** Move to: b.txt", "a.txt\n*** Move to: kept/a.txt"} {
		r.work("move", applying("*** Add File: fine.txt\n+x\n*** Update File: "+move))
		contains(t, r.lastMessage(), "Denied: The rule file_patch(kept/**)")
		equal(t, r.picture(), before)
	}

	r.set("permission.mode", "ask")
	r.model.Add(do(applying("*** Update File: a.txt\n-one\n+1\n*** Add File: src/c.txt\n+c\n*** Add File: .env\n+A=1")), say("Done."))
	r.send("go")
	asked := next[event.PermissionRequested](r)
	contains(t, asked.Reason, "ask mode", ".env may hold secrets")
	equal(t, strings.Join(asked.Suggested, " "), "edit(./a.txt) edit(src/**) edit(./.env)")
	equal(t, len(asked.Intent.Diffs()), 3)
	contains(t, r.Allow(r.session, engine.Consent{CallID: asked.CallID, Hunks: []int{0}}).Error(), "as a whole")
	r.Must(r.Allow(r.session, engine.Consent{CallID: asked.CallID}))
	r.ends(event.StatusDone)
	r.Expect(".env", "A=1\n")
}
