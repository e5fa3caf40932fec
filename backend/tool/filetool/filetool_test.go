package filetool_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/tool/filetool"
	"transom/backend/tool/tooltest"
	"transom/backend/workspace/workspacetest"
)

type args = map[string]any

// bench is a project with its tools and a session.
type bench struct {
	workspacetest.Project
	t       *testing.T
	session *tooltest.Session
	tools   map[string]tool.Tool
}

func newBench(t *testing.T, files map[string]string) bench {
	b := bench{workspacetest.New(t, files), t, &tooltest.Session{}, map[string]tool.Tool{}}
	for _, each := range filetool.All(b.Workspace, permission.NewGate(b.Workspace, b.Abs("home"), b.Abs("home/spill"))) {
		b.tools[each.Spec.Name] = each
	}
	return b
}

func (b bench) prepare(name string, a args) tool.Action {
	b.t.Helper()
	action, err := b.session.Prepare(b.t.Context(), b.tools[name], a)
	b.Must(err)
	return action
}

func (b bench) call(name string, a args) tool.Result {
	b.t.Helper()
	result, err := b.prepare(name, a).Run(b.t.Context())
	b.Must(err)
	return result
}

func (b bench) says(name string, a args, content, summary string) {
	b.t.Helper()
	if got := b.call(name, a); got.Content != content || got.Display.Summary != summary {
		b.t.Errorf("%s %v gave %q and\n%.2000s\nwant %q and\n%.2000s", name, a, got.Display.Summary, got.Content, summary, content)
	}
}

func (b bench) refuses(name string, a args, reason string) {
	b.t.Helper()
	_, err := b.session.Call(b.t.Context(), b.tools[name], a)
	b.ExpectError(err, reason)
}

func TestSpecs(t *testing.T) {
	var specs []event.ToolSpec
	var names []string
	for _, each := range filetool.All(nil, nil) {
		if each.Group == "" && each.Spec.Name != "apply_patch" { // which is sent in place of file_patch, and is shorter
			specs = append(specs, each.Spec)
		}
		if each.ReadOnly {
			each.Spec.Name += "*"
		}
		names = append(names, each.Spec.Name)
	}
	if got := strings.Join(names, " "); got != "file_read* file_write file_patch apply_patch dir_list* dir_open* search* notebook_edit" {
		t.Errorf("got %s", got)
	}
	if encoded, _ := json.Marshal(specs); len(encoded) > 4300 {
		t.Errorf("the specs take %d bytes of every request", len(encoded))
	}
}

func TestIntentsNameTheRealPath(t *testing.T) {
	b := newBench(t, map[string]string{"../project-two/f": "old", ".env": "old"})
	b.Link("out", "../project-two")
	b.Link("innocent", ".env")
	for name, a := range map[string]args{
		"file_read": {}, "dir_list": {}, "dir_open": {}, "search": {}, "file_write": {"content": "new"}, "file_patch": {"search": "old", "replace": "new"},
	} {
		effect := event.EffectRead
		if len(a) > 0 {
			effect = event.EffectWrite
		}
		for given, want := range map[string]string{"out/f": b.Abs("../project-two/f"), "innocent": ".env"} {
			a["path"] = given
			if got := b.prepare(name, a).Intent; got.Path != want || got.Outside != (want != ".env") || got.Effect != effect {
				t.Errorf("%s %s: got %+v", name, given, got)
			}
		}
	}
	b.Expect(".env", "old")
	if events := b.session.Events(); len(events) > 0 {
		t.Errorf("Prepare recorded %v", events)
	}
}

func TestPathThatMovesBeforeRun(t *testing.T) {
	b := newBench(t, map[string]string{"../outside/f": "secret"})
	actions := []tool.Action{b.prepare("file_read", args{"path": "dir/f"}), b.prepare("file_write", args{"path": "dir/new", "content": "x"})}
	b.Link("dir", "../outside")
	for _, action := range actions {
		_, err := action.Run(t.Context())
		b.ExpectError(err, "leads somewhere else")
	}
}

func TestFolders(t *testing.T) {
	b := newBench(t, map[string]string{".gitignore": "dist\n", "dist/": "", "source/a": ""})
	b.says("dir_list", args{"path": "."}, "dist/ (ignored)\nsource/\n.gitignore", "Listed the project: 3 entries")
	b.says("dir_list", args{"path": "dist"}, "[The folder is empty.]", "Listed dist: 0 entries")
	b.refuses("dir_list", args{"path": "source/a"}, "is a file")
	b.refuses("dir_open", args{"path": "sourc"}, "Did you mean source?")
	b.says("dir_open", args{"path": "./source/"}, "Opened source. Its entries are now in the directory view.", "Opened source")
	b.says("dir_open", args{"path": "gone", "close": true}, "Closed gone.", "Closed gone")
	want := []event.Payload{event.DirectoryToggled{Path: "source", Open: true}, event.DirectoryToggled{Path: "gone"}}
	if got := b.session.Events(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
