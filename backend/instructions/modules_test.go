package instructions

import (
	"fmt"
	"strings"
	"testing"
)

func TestBuiltInModulesAreSmallAndVersioned(t *testing.T) {
	modules, notes := Modules(Options{Root: t.TempDir()}, nil)
	wantNotes(t, notes)
	names, total := "", 0
	for _, module := range modules {
		names, total = names+module.Name+" ", total+len(module.Text)
		if module.Version == "" || module.Source != "built in" || strings.Contains(module.Text, "priority:") {
			t.Errorf("got %+v", module)
		}
	}
	if names != "role method permissions context history replies " || total >= 3000 {
		t.Errorf("got %s in %d bytes", names, total)
	}
}

func TestLayersReplaceByName(t *testing.T) {
	options := tree(t, files{
		"secret.md":                            "private",
		"home/prompts/role.md":                 "User role",
		"home/prompts/Method.MD":               "\uFEFF---\r\nVersion: \"7\"\r\npriority: 5 # first\r\n---\r\nUser method\r\n",
		"home/prompts/context.md":              "",
		"home/prompts/history.md":              "\n",
		"repo/.transom/prompts/role.md":        "Project role",
		"repo/.transom/prompts/replies.md":     "Project replies",
		"repo/.transom/prompts/extra.md":       "---\npriority: high\ncolour: red\n---\nExtra",
		"repo/.transom/prompts/open.md":        "---\nOpen",
		"repo/.transom/prompts/permissions.md": "-> ../../../secret.md",
	})
	modules, notes := Modules(options, map[string]string{"replies": "Mine", "role": "", "context": "Back"})
	var listed strings.Builder
	for _, m := range modules {
		fmt.Fprintf(&listed, "%s|%s|%s|%s|%.12s\n", m.Name, m.Version, m.Source, m.Path, m.Text)
	}
	got := listed.String()
	want := `method|7|user|global:prompts/Method.MD|User method
role||project|.transom/prompts/role.md|Project role
permissions|2|built in||# Permission
context||session||Back
replies||session||Mine
extra||project|.transom/prompts/extra.md|Extra
open||project|.transom/prompts/open.md|---
Open
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
	wantNotes(t, notes, "context.md is empty", "history.md is empty", "outside", "whole number", "colour", "closing")
}

func TestAHugeModuleIsCut(t *testing.T) {
	options := tree(t, files{"repo/.transom/prompts/role.md": strings.Repeat("語", 1<<20)})
	modules, notes := Modules(options, nil)
	if text := modules[0].Text; len(text) > maxFileBytes || !strings.HasSuffix(text, "語\n[Cut to fit. The rest is in .transom/prompts/role.md, from line 1.]") {
		t.Errorf("got %d bytes", len(text))
	}
	wantNotes(t, notes, "was cut")
}
