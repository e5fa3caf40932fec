//go:build unix

package mcp

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"transom/backend/mcp/mcptest"
	"transom/backend/picture"
)

func TestReferenceServerWorksAndOutlivesBeingKilled(t *testing.T) {
	for _, transport := range []string{"stdio", "http", "sse"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			entry, kill, revive := referenceServer(t, transport)
			r := start(t, entry)
			status := r.untilState(Ready)
			equal(t, status.Transport, transport)
			contains(t, status.Software, "everything")
			contains(t, r.Instructions("s"), "Everything")
			r.useTools()
			r.useResourcesAndPrompts()

			var first string
			var once sync.Once
			_, err := r.try(t.Context(), "trigger-long-running-operation", `{"duration":50,"steps":1000}`, func(text string) {
				once.Do(func() { first = text; kill() })
			})
			equal(t, first, "0%")
			fails(t, err, "the MCP server s was lost during the call", "was not sent again")
			if status = r.untilState(Reconnecting); status.RetryAt == nil || status.Error == "" {
				t.Errorf("got %+v", status)
			}
			contains(t, r.noticed(), "The MCP server s was lost: it ")

			revive()
			equal(t, r.call("echo", `{"message":"again"}`).Content, "Echo: again")
			contains(t, r.noticed(), "The MCP server s is back.")
		})
	}
}

// referenceServer leaves the transport for the client to find out.
func referenceServer(t *testing.T, transport string) (_ mcptest.Entry, kill, revive func()) {
	if transport != "stdio" {
		remote := mcptest.NewRemote(t, transport)
		return mcptest.Entry{URL: remote.Entry.URL}, remote.Kill, remote.Start
	}
	file := filepath.Join(t.TempDir(), "pid")
	args := append([]string{"-c", `echo $$ >"$0"; exec node "$@"`, file}, mcptest.Everything(t).Args...)
	return mcptest.Entry{Command: "sh", Args: args}, func() {
		text, _ := os.ReadFile(file)
		if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || syscall.Kill(pid, syscall.SIGKILL) != nil {
			t.Errorf("process %q could not be killed", text)
		}
	}, func() {}
}

func (r *rig) useTools() {
	t := r.t
	equal(t, r.call("echo", `{"message":"héllo <b>"}`).Content, "Echo: héllo <b>")
	equal(t, r.call("get-sum", `{"a":"2","b":40}`).Content, "The sum of 2 and 40 is 42.")
	equal(t, r.call("echo", `{"message":""}`).Display.Summary, "Called echo on s")
	_, err := r.try(t.Context(), "get-sum", `{"a":1}`, nil)
	fails(t, err, `missing properties: ["b"]`, "Nothing was done")
	if image := r.call("get-tiny-image", ""); len(image.Pictures) != 1 || image.Failed {
		t.Errorf("got %+v", image)
	} else if shown, err := picture.ForModel(image.Pictures[0].Data); shown.Width != 20 {
		t.Errorf("its image, whose colour profile has a wrong checksum, gave %v", err)
	}
	equal(t, strings.Count(r.call("get-structured-content", `{"location":"Chicago"}`).Content, `"temperature"`), 1)
	contains(t, r.call("get-resource-links", `{"count":1}`).Content, "[Link to a resource: demo://resource/dynamic/")
	contains(t, r.call("get-resource-reference", `{}`).Content, "[Resource demo://resource/dynamic/text/1 | text/plain]\nResource 1")

	r.until(func(s ServerHealth) bool {
		return slices.ContainsFunc(s.Tools, func(t ServerTool) bool { return t.Original == "get-roots-list" && t.Tokens > 0 })
	})
	contains(t, r.call("get-roots-list", "").Content, rootOf(r.options.Root).URI)
}

func (r *rig) useResourcesAndPrompts() {
	t := r.t
	contents, err := r.Read(t.Context(), "s", r.Resources()[0].URI)
	if err != nil || len(contents) != 1 || !strings.HasPrefix(contents[0].Text, "# ") {
		t.Errorf("got %.200v, %v", contents, err)
	}
	contains(t, r.call("list_resources", "").Content, r.Resources()[0].URI, "demo://resource/dynamic/text/{resourceId}")
	contains(t, r.call("read_resource", `{"uri":"demo://resource/dynamic/blob/2"}`).Content, "Resource 2")
	_, err = r.Read(t.Context(), "s", "demo://nothing")
	fails(t, err, "could not read demo://nothing", "not found")

	prompt := r.Prompts()[slices.IndexFunc(r.Prompts(), func(p Prompt) bool { return p.Command == "mcp__s__args-prompt" })]
	filled, _ := r.Prompt(t.Context(), prompt, map[string]string{"city": "Oslo"})
	contains(t, filled.Content, "weather in Oslo")
	_, err = r.Prompt(t.Context(), prompt, nil)
	fails(t, err, `needs the argument "city"`)
}

func TestFoldersAtTheEndOfACommandAreItsRoots(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my notes")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	s := &server{manager: NewManager(Options{Root: "/project"})}
	s.config.Args = []string{"server.js", folder}
	equal(t, len(s.roots()), 1)
	contains(t, s.roots()[0].URI, "file:///", "/my%20notes")
	t.Setenv("HOME", filepath.Dir(folder))
	t.Setenv("USERPROFILE", filepath.Dir(folder))
	s.config.Args = []string{"server.js", "~/my notes", filepath.Join(folder, "unplugged")}
	equal(t, s.roots()[0].URI, rootOf(folder).URI)
	s.config.Args = []string{"--directory", folder, "run"}
	equal(t, s.roots()[0].URI, "file:///project")
}
