package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestListsAddUp(t *testing.T) {
	f := newFixture(t, nil, "permission.deny=shell(sudo)", `permission.deny=["git_*"]`)
	f.Write(ProjectFileName, `{"permission": {"deny": ["read(secrets/**)", /* ours */ "shell(rm)",]}}`)
	f.Must(f.Set(f.scope, LayerUser, "permission.deny", "shell(rm), edit(*.{a,b}),\r\nshell(rm)"))
	f.Must(f.Set(f.scope, LayerSession, "permission.deny", "[]"))
	f.Must(f.TrustProjectFile(f.scope.Dir))

	const rules = "[{shell(rm) user} {edit(*.{a,b}) user} {read(secrets/**) project} {shell(rm) project} {shell(sudo) environment} {git_* environment}]"
	if got := fmt.Sprint(f.values().Policy().Deny); got != rules {
		t.Errorf("got %s", got)
	}
	if got := f.values().Describe(DenyRules.Definition).Value; got != `["shell(rm)","edit(*.{a,b})","read(secrets/**)","shell(sudo)","git_*"]` {
		t.Errorf("got %s", got)
	}
}

func TestEntriesAreAddedAndRemovedAllOrNone(t *testing.T) {
	f := newFixture(t, nil)
	f.Must(f.AddRules(f.scope, LayerProject, []string{"shell(go test)", "shell(a && b > c)"}))
	f.Must(f.AddRules(f.scope, LayerProject, []string{"edit(src/**)", "shell(go test)"}))
	f.ExpectError(f.AddRules(f.scope, LayerProject, []string{"git_log", "shel(x)"}), `"shel(x)" is not valid for permission.allow. There is no tool`)
	f.ExpectError(f.Remove(f.scope, LayerProject, AllowRules.Definition, []string{"edit(src/**)", "git_log"}), `project layer has no "git_log"`)
	f.Must(f.Remove(f.scope, LayerProject, AllowRules.Definition, []string{"shell(go test)"}))
	if got := f.values().Describe(AllowRules.Definition).Value; got != `["shell(a && b > c)","edit(src/**)"]` {
		t.Errorf("got %s", got)
	}
	f.ExpectError(f.Add(f.scope, LayerUser, Model.Definition, []string{"a"}), "not a list")
	for value, way := range map[string]string{`["shell(rm)"`: "JSON array", "[1]": "JSON array", "shell(rm, read(a)": "comma between", strings.Repeat("a", 70_000): "64 KB"} {
		f.ExpectError(f.Set(f.scope, LayerUser, "permission.deny", value), way)
	}
}

func TestAProjectFileNeverLosesADenyRule(t *testing.T) {
	f := newFixture(t, nil)
	f.trustAll = true
	for _, content := range []string{`{"permission.deny": "shell(rm)"}`, `{"permissions": {"deny": ["shell(rm)"]}}`} {
		f.Write(ProjectFileName, content)
		if got := DenyRules.In(f.values()); !slices.Equal(got, []string{"shell(rm)"}) {
			t.Errorf("%s gave %v", content, got)
		}
	}
	for content, way := range map[string]string{
		`{"permission.deny": ["shell(rm)"], "permission.deny": []}`:              "twice",
		`{"permission": {"deny": ["shell(rm)"]}, "permission": {"mode": "ask"}}`: "twice",
		`{"permission.deny": ["shel(rm)"]}`:                                      "no tool",
		`{"permission.deny": [["shell(rm)"]]}`:                                   "array of texts",
		`{"permission": {"deny": {"shell": "rm"}}}`:                              "array of texts",
	} {
		f.Write(ProjectFileName, content)
		f.ExpectError(f.values().CheckProjectFile(), way)
	}
}

func TestFoldersAreRealPaths(t *testing.T) {
	f := newFixture(t, nil)
	t.Setenv("HOME", f.Abs("../me"))
	f.Write("../library/", "")
	f.Link("../link", "library")
	f.Must(f.Set(f.scope, LayerUser, "permission.folders", "../link, ~/notes/"))
	if got := f.values().Policy().Folders; !slices.Equal(got, []string{f.Abs("../library"), f.Abs("../me/notes")}) {
		t.Errorf("got %v", got)
	}
	f.ExpectError(f.Set(f.scope, LayerUser, "sandbox.writable", "~/cache/**"), "no wildcard")
}
