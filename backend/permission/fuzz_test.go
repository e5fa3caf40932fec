//go:build unix

package permission

import (
	"testing"

	"transom/backend/workspace/workspacetest"
)

// No text may crash the gate, and read-only mode allows nothing that is known to write.
func FuzzJudge(f *testing.F) {
	gate := NewGate(workspacetest.New(f, map[string]string{"a": ""}).Workspace, "", "")
	for _, line := range hidden {
		f.Add(line, "shell(rm -rf a*)")
	}
	f.Add("cp -t a b; sed -i p a; declare -a x=(1) y; cat {a,b}* ~/a", `edit(\[a\]/{b,c}/**)`)
	f.Fuzz(func(t *testing.T, line, text string) {
		intent := commandIn(".", line)
		gate.Judge(policyOf(Ask, "+"+text), intent)
		gate.Judge(policyOf(Auto, "-"+text), intent)
		expected := gate.Footprint(intent)
		if gate.Judge(policyOf(ReadOnly, "+"+text), intent).Decision == Allow && expected != nil && expected("a") {
			t.Errorf("read-only mode allows %q, which writes", line)
		}
	})
}
