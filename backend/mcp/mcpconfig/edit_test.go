package mcpconfig

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func (f *fixture) paste(scope Scope, name, text string) error {
	draft := Draft{Name: name, Scope: scope}
	err := draft.TakeText(text)
	if err == nil {
		_, err = f.Add(draft)
	}
	return err
}

func TestAnEditKeepsAllElse(t *testing.T) {
	const before = "// ours\n{\n\t\"servers\": {\n\t\t// first\n\t\t\"z\": {\"command\": \"z\"},\n\t\t\"a\": {\n\t\t\t\"command\": \"a\" // why\n\t\t} // last\n\t},\n\t\"inputs\": [],\n}"
	added := strings.Replace(before, "} // last\n", "}, // last\n\t\t\"m\": {\n\t\t\t\"type\": \"http\",\n\t\t\t\"url\": \"https://a.example/?a&b\"\n\t\t}\n", 1)
	disabled := strings.NewReplacer(`"z"}`, `"z", "disabled": true}`, `"a" // why`, "\"a\", // why\n\t\t\t\"disabled\": true").Replace(before)
	for _, stored := range []func(string) string{
		func(text string) string { return text },
		func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return text
		},
	} {
		f := newFixture(t, map[string]string{ProjectFile: stored(before)})
		f.Must(f.paste(Project, "m", "https://a.example/?a&b"))
		f.Expect(ProjectFile, stored(added))
		f.Must(f.Remove(Project, "m"))
		f.Expect(ProjectFile, stored(before))
		for enabled, want := range []string{disabled, before} {
			f.Must(f.SetEnabled(Project, "z", enabled == 1))
			f.Must(f.SetEnabled(Project, "a", enabled == 1))
			f.Expect(ProjectFile, stored(want))
		}
		f.Must(f.Remove(Project, "z"))
		f.Expect(ProjectFile, stored(strings.Replace(before, "\t\t\"z\": {\"command\": \"z\"},\n", "", 1)))
	}
}

func TestAServerCanBeAddedToAnyShapeOfFile(t *testing.T) {
	for _, text := range []string{
		"", "{}", "null", `{"mcpServers": null}`, "{\"mcpServers\": {// none\n}} // end", `{"inputs": []}`,
		`{"b": {"command": "b"},}`, "{\"b\": {\"command\": \"b\"} // note\n}", "{\"mcpServers\": {\"b\": {\"command\": \"b\"} // note\n, }}",
	} {
		f := newFixture(t, map[string]string{userFile: text})
		others := f.listed()
		for _, scope := range []Scope{User, Local} {
			f.Must(f.paste(scope, "a", "x y"))
			equal(t, f.listed(), strings.TrimSpace("a "+string(scope)+" true x y\n"+others))
			f.Must(f.Remove(scope, "a"))
			equal(t, f.listed(), others)
		}
		if info, _ := os.Stat(f.Path(User)); runtime.GOOS != "windows" {
			equal(t, info.Mode(), 0o600)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	const text = `{"a": {"command": "a"}, "broken": 1}`
	f := newFixture(t, map[string]string{userFile: text, ProjectFile: "{\n\"a\" 1}"})
	for pasted, want := range map[string]string{
		`{"b": {"command": "b"}, "a": {"command": "a"}}`: "has a server named a already", `{"b": {"args": []}}`: "Give it a command or a url",
		`{"command": "x"}`: "Give the server a name", "{\n\"b\" 1}": "Line 2: Mend its JSON", "": "Give the command", "x 'y": "A ' is not closed",
		`{"servers": {"projects": {"command": "x"}}}`: "needs the name", "https://a.example more": "address alone",
		"claude mcp add b -e A=b https://a.example": "as a header", "claude mcp add b -H A:b -- x": "as a variable",
		"claude mcp add b -e A -- x": "NAME=value", "claude mcp add b npx -y x": "put -- before the command", "claude mcp add b x -t": "needs a value",
	} {
		f.ExpectError(f.paste(User, "", pasted), want)
	}
	f.ExpectError(f.Remove(User, "b"), `no server named "b"`)
	f.ExpectError(f.Remove("global", "a"), "Choose user, project or local")
	f.Expect(userFile, text)
	f.ExpectError(f.paste(Project, "b", "x"), "Nothing was changed. .mcp.json:2: Mend its JSON")
	f.Must(f.Remove(User, "broken"))
}

func TestWhatPeoplePaste(t *testing.T) {
	const program = `{"command": "npx", "args": ["-y", "a b", "${HOME}", "C:\\x"], "env": {"A": "1", "B": "x=y"}}`
	const remote = `{"type": "sse", "url": "https://a.example", "headers": {"A": "b: c", "D": "e"}, "oauth": {"clientId": "c", "clientSecret": "given", "callbackPort": 80}}`
	for pasted, want := range map[string]string{
		"```json\r\n" + program + "\r\n```\r\n": program,
		program:                                 program, `"a": ` + program + ",": program, `{"mcpServers": {"other": ` + program + `}}`: program, `{"mcp": {"servers": {"a": ` + program + `}}}`: program,
		"A=1 B=x=y npx -y \\\n a\\ b \"${HOME}\" C:\\x":                                                                  program,
		`claude mcp add -s project -e A=1 B=x=y a -- npx -y 'a b' ${HOME} C:\x`:                                          program,
		`claude mcp add a --env=A=1 --env B=x=y npx -- -y "a b" ${HOME} 'C:\x'`:                                          program,
		`claude mcp add-json a '` + program + `'`:                                                                        program,
		`claude mcp add -t sse --client-id c --client-secret --callback-port 80 a https://a.example -H "A: b: c" "D: e"`: remote,
	} {
		f := newFixture(t, nil)
		f.env[ClientSecretVariable] = "given"
		f.Must(f.paste(User, "a", pasted))
		entries, _ := f.entries(User)
		equal(t, entries[0].Name+encode(entries[0]), "a"+want)
	}
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	f := newFixture(t, nil)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() { equal(t, f.paste(User, fmt.Sprint(i), "x"), nil) })
	}
	all.Wait()
	equal(t, len(Load(f.Places).Servers), 8)
}
