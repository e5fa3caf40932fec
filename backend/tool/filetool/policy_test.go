package filetool_test

import (
	"strings"
	"testing"

	"transom/backend/permission"
)

func TestToolsKeepQuietAboutWhatMayNotBeRead(t *testing.T) {
	b := newBench(t, map[string]string{"a/plan.txt": "key\nkey\n", "b/asked.txt": "key\n", "main.go": "key\n", ".env": "key\n", "../lib/c.go": "key\n"})
	b.session.Permissions = permission.Policy{
		Deny: []permission.Rule{{Text: "read(a/**)"}}, Ask: []permission.Rule{{Text: "read(b/**)"}}, Allow: []permission.Rule{{Text: "read(.env)"}},
	}
	// The hits that are left out do not use up the limit.
	b.says("search", args{"pattern": "key", "limit": 2},
		".env\n1:key\n\nmain.go\n1:key\n[Skipped 1 file that may hold secrets.]\n[Skipped 1 file that you may not read.]", "Searched for “key”: 2 matches in 2 files")
	b.says("search", args{"glob": "*.txt"}, "b/asked.txt\n[Skipped 1 file that you may not read.]", "Searched for files named “*.txt”: 1 file")
	b.says("dir_list", args{"path": "."}, "b/\n.env\nmain.go\n[Left out 1 entry that you may not read.]", "Listed the project: 3 entries")
	b.refuses("file_read", args{"path": "plan.txt"}, "use search with a glob")
	b.refuses("file_read", args{"path": "asked.txt"}, "Did you mean b/asked.txt?")

	// A search of a folder for which the gate asked shows what is in it.
	for _, folder := range []string{"b", "../lib"} {
		if got := b.call("search", args{"pattern": "key", "path": folder}).Content; !strings.HasSuffix(got, "1:key") {
			t.Errorf("%s: got %q", folder, got)
		}
	}
	// A patch that does not fit tells nothing before the gate has judged it.
	b.prepare("file_patch", args{"path": "a/plan.txt", "search": "kez", "replace": ""})
}
