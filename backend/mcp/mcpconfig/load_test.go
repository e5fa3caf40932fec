package mcpconfig

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"transom/backend/secret"
	"transom/backend/workspace/workspacetest"
)

const userFile = "../transom/" + UserFile

type fixture struct {
	workspacetest.Project
	Editor
	t       *testing.T
	env     map[string]string
	trusted bool
}

func newFixture(t *testing.T, files map[string]string) *fixture {
	f := &fixture{Project: workspacetest.New(t, files), t: t, env: map[string]string{}, trusted: true}
	f.Places = Places{
		Home: f.Abs("../transom"), Project: f.Root(), UserHome: f.Abs("../home"),
		Getenv: func(name string) string { return f.env[name] }, Trusted: func() bool { return f.trusted },
	}
	f.WriteProject = func(_, _ []byte, own bool, write func() error) error {
		f.trusted = f.trusted && own
		return write()
	}
	f.SignOut = func(string) error { return nil }
	return f
}

// server loads the one entry, as the user's.
func (f *fixture) server(entry string) Server {
	f.t.Helper()
	f.Write(userFile, `{"mcpServers": {"a": `+entry+`}}`)
	server, err := Load(f.Places).Find("a")
	f.Must(err)
	return server
}

// listed has a line for each server and each fault.
func (f *fixture) listed() string {
	var lines []string
	config := Load(f.Places)
	for _, server := range config.Servers {
		lines = append(lines, fmt.Sprint(server.Name, " ", server.Scope, " ", server.Runs(), " ", server.Target))
	}
	for _, fault := range config.Faults {
		lines = append(lines, fault.Error())
	}
	return strings.Join(lines, "\n")
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%+v\nwant\n%+v", got, want)
	}
}

func TestTheTransportIsInferred(t *testing.T) {
	f := newFixture(t, nil)
	for entry, want := range map[string]string{
		`{"command": "x"}`:                                    "stdio false",
		`{"type": "local", "command": ["x", "y"]}`:            "stdio false",
		`{"url": "https://a.example/mcp"}`:                    "http true",
		`{"serverUrl": "https://a.example/v1/sse/?team=1"}`:   "sse true",
		`{"type": "http", "url": "https://a.example/sse"}`:    "http false",
		`{"Type": "SSE", "URL": " https://a.example "}`:       "sse false",
		`{"transport": "streamable-http", "url": "http://a"}`: "http false",
		`{"command": "", "url": "${BASE:-http://a}/sse"}`:     "sse true",
	} {
		server := f.server(entry)
		equal(t, fmt.Sprint(entry, server.Transport, " ", server.Guessed, server.Fault), entry+want+" <nil>")
	}
}

func TestAnEntryIsReadWithItsVariables(t *testing.T) {
	f := newFixture(t, map[string]string{"a.env": "# note\r\nexport A='x # y' # note\r\nB=\"two\\nlines\"\r\nC=plain\r\n"})
	f.env["WHO"], f.env["NESTED"] = "me", "${WHO}"
	server := f.server(`{
		"command": "~/bin/x", "cwd": "sub", "envFile": "${workspaceFolder}/a.env", "searchHint": "Jira\n tickets", "timeout": 90,
		"args": ["${WHO}", "${env:WHO}", "${NONE:-a b}", "${NONE:-}", "${NONE:-${WHO}}", "${userHome}${/}", "${NESTED}", "$WHO ${1}", 8080, "Own:${OWN}"],
		"env": {"C": true, "OWN": "mine", "GONE": null}
	}`)
	equal(t, server.Connection, Connection{
		Transport: Stdio, Command: f.Abs("../home/bin/x"), Dir: f.Abs("sub"), Env: []string{"A=x # y", "B=two\nlines", "C=plain", "C=true", "OWN=mine"},
		Args: []string{"me", "me", "a b", "", "me", f.UserHome + string(os.PathSeparator), "${WHO}", "$WHO ${1}", "8080", "Own:${OWN}"},
	})
	equal(t, fmt.Sprint(server.Hint, " ", server.Timeout), "Jira tickets 1m30s")
	server = f.server(`{"url": "https://a.example/${WHO}", "headers": {"x-who": "${WHO}"}, "oauth": {"clientId": "c", "scopes": "a b", "callbackPort": 8080}}`)
	equal(t, server.Connection, Connection{
		Transport: HTTP, Guessed: true, URL: "https://a.example/me", Headers: map[string]string{"X-Who": "me"},
		OAuth: OAuth{ClientID: "c", Scopes: []string{"a", "b"}, CallbackPort: 8080},
	})
	for written, want := range map[string]time.Duration{`60000`: time.Minute, `3600`: time.Hour, `"2m"`: 2 * time.Minute, `0.5`: time.Second / 2} {
		equal(t, f.server(`{"command": "x", "timeout": `+written+`}`).Timeout, want)
	}
}

func TestABrokenEntryIsNamedAndTheOthersLoad(t *testing.T) {
	f := newFixture(t, nil)
	for entry, want := range map[string]string{
		`{"url": "http://a?` + strings.Repeat("key=1&", 50_000) + `"}`: "3: bad: Its entry is over 32 KB.",
		`"x"`:                                                "3: bad: Give it a command or a url",
		`{"type": "ws", "url": "ws://a"}`:                    "3: bad: Set its type to stdio, http or sse.",
		`{"url": "a.example"}`:                               "3: bad: Give it a url that begins with https://",
		`{"url": "${NONE:-nowhere}"}`:                        "3: bad: Give it a url that begins with https://",
		"{\"command\":\"x\",\n\"args\":\"\"}":                "4: bad: Make args a list",
		`{"command": "x", "args": [{}]}`:                     "3: bad: Make each item a plain text",
		`{"command": "x", "env": ["A=b"]}`:                   "3: bad: Make env an object",
		`{"command": "x", "timeout": -1}`:                    "3: bad: Give its timeout in seconds",
		`{"command": "x", "envFile": "no"}`:                  "3: bad: Its envFile is missing.",
		`{"command": "${NONE}"}`:                             "3: bad: The variable NONE is not set. Set it before you start Transom, or write ${NONE:-default}.",
		`{"command": "${input:my-key}"}`:                     "3: bad: Transom does not ask for ${input:my-key}.",
		`{"url": "http://a", "headers": {"A": "b\r\nC: d"}}`: "3: bad: Write each header on one line",
	} {
		f.Write(ProjectFile, "{\"servers\": { // as VS Code has it\n\"good\": {\"command\": \"x\"},\n\"bad\": "+entry+",\n}}")
		if got := f.listed(); !strings.HasPrefix(got, "bad project false") || !strings.Contains(got, "\ngood project true x\n.mcp.json:"+want) {
			t.Errorf("%.80s gives\n%s", entry, got)
		}
	}
	f.Write(userFile, `{"$schema": "x", "off": {"command": "${NONE}", "disabled": true}, "mine": {"command": "y"}}`)
	for text, want := range map[string]string{
		"{\n\"a\": {\n\"command\" \"x\"}}": ".mcp.json:3: Mend its JSON",
		`{"mcpServers": []}`:               ".mcp.json:1: List the servers by name",
		strings.Repeat("[", 100_000):       ".mcp.json:1: It is nested over",
		strings.Repeat(" ", 600_000):       ".mcp.json: It must be a plain file of at most 512 KB.",
	} {
		if f.Write(ProjectFile, text); !strings.HasPrefix(f.listed(), "mine user true y\noff user false ${NONE}\n"+want) {
			t.Errorf("%.40q gives\n%s", text, f.listed())
		}
	}
}

func TestAProjectsServerCountsOnceItIsTrusted(t *testing.T) {
	f := newFixture(t, nil)
	f.Write(userFile, fmt.Sprintf(`{"mcpServers": {"a": {"command": "user"}, "c": {"command": "user"}},
		"projects": {%q: {"mcpServers": {"c": {"command": "local"}}}, "/other": {"mcpServers": {"d": {"command": "x"}}}}}`, f.Root()))
	f.Write(ProjectFile, `{"a": {"command": "ours"}, "b": {"command": "ours", "env": {"TOKEN": "f7Qw2Zr9Lp4Xv8Tn"}}, "c": {"command": "ours"}}`)
	f.trusted = false
	equal(t, f.listed(), "a user true user\nb project false ours\nc local true local")
	equal(t, secret.Scrub("f7Qw2Zr9Lp4Xv8Tn"), "f7Qw2Zr9Lp4Xv8Tn")
	f.trusted = true
	equal(t, f.listed(), "a project true ours\nb project true ours\nc local true local")
}

func TestAProjectCannotReadTheModelsKeys(t *testing.T) {
	f := newFixture(t, nil)
	f.env = map[string]string{"OPENAI_API_KEY": "x", "ALIAS": "Bearer sk-model-5c1e9b", "GITHUB_TOKEN": "ghp-own-5c1e9b"}
	secret.Learn("sk-model-5c1e9b")
	for name, runs := range map[string]bool{"OPENAI_API_KEY": false, "env:ALIAS": false, "NONE:-${ALIAS}": false, "GITHUB_TOKEN": true} {
		entry := `{"url": "https://a.example", "headers": {"X": "${` + name + `}"}}`
		equal(t, f.server(entry).Runs(), true)
		f.Write(ProjectFile, `{"b": `+entry+`}`)
		equal(t, strings.Contains(f.listed(), "may not read"), !runs)
	}
}

func TestTokensAreLearntAndMasked(t *testing.T) {
	f := newFixture(t, nil)
	for i, pair := range [][2]string{
		{`{"url": "https://a.example", "headers": {"Authorization": "Bearer @"}}`, "https://a.example"},
		{`{"url": "https://a.example/mcp?team=1&api_key=@"}`, "https://a.example/mcp?team=1&api_key=••••"},
		{`{"url": "https://a.example/s/@/mcp"}`, "https://a.example/s/••••/mcp"},
		{`{"url": "https://a.example", "oauth": {"clientSecret": "@"}, "disabled": true}`, "https://a.example"},
		{`{"url": "https://a.example/?token=${MY_TOKEN}"}`, "https://a.example/?token=${MY_TOKEN}"},
		{`{"command": "x", "env": {"GITHUB_PAT": "@"}}`, "x"},
		{`{"command": "x", "env": {"MCP_HEADERS": "{\"Authorization\": \"Bearer @\"}"}}`, "x"},
		{`{"command": "x", "args": ["--api-key", "@", "a b"]}`, `x --api-key •••• "a b"`},
		{`{"command": "x", "args": ["--header", "Authorization: Bearer @"]}`, `x --header "Authorization: Bearer ••••"`},
		{`{"command": "x", "args": ["-e", "SLACK_TOKEN=@"]}`, "x -e SLACK_TOKEN=••••"},
		{`{"command": "x", "args": ["postgres://me:@\u0040db/app"]}`, "x postgres://me:••••@db/app"},
	} {
		token := fmt.Sprintf("k%02d-7Hq2mZ9xW4pL8vN3cR6tY1bD5fG0j", i)
		f.env["MY_TOKEN"] = token
		equal(t, f.server(strings.ReplaceAll(pair[0], "@", token)).Target, pair[1])
		equal(t, pair[0]+secret.Scrub(token), pair[0]+secret.HiddenKey)
	}
	ordinary := []string{"/home/me/key-1.json", "https://login.example/oauth2", "Research-Team-7", "production-eu-1", "16384000"}
	f.server(fmt.Sprintf(`{"command": "x", "env": {"APP_CREDENTIALS": %q, "TOKEN_URL": %q, "AUTHOR": %q, "STAGE": %q, "MAX_TOKENS": %q}}`,
		ordinary[0], ordinary[1], ordinary[2], ordinary[3], ordinary[4]))
	equal(t, secret.Scrub(fmt.Sprint(ordinary)), fmt.Sprint(ordinary))
}

func TestWhatIsAlsoOrdinaryTextIsMaskedButNotLearnt(t *testing.T) {
	f := newFixture(t, nil)
	for _, weak := range []string{
		"postgres", "password123", "mysecretpassword", "YourStrong@Passw0rd", "development-secret-key", "credentials.json", "config/oauth2/key1.pem",
		"GITHUB_PERSONAL_ACCESS_TOKEN", "<YOUR_GITHUB_PAT>", "customer_id", "accessToken", "86400000", "arn:aws:secretsmanager",
	} {
		server := f.server(fmt.Sprintf(`{"command": "x", "args": ["--key", %q], "env": {"DB_PASSWORD": %[1]q}}`, weak))
		equal(t, server.Target+" "+secret.Scrub(weak), "x --key •••• "+weak)
	}
	for _, token := range []string{"3f2b8c1e-9d4a-4e7b-a1c5-0f6d2e8b7a93", "MFRGGZDFMZTWQ2LKNNWG23TPOA", "xoxb-1234567890-abcdefGHIJKLmnop2QRSTUVw", "Tr0ub4dor&3x"} {
		f.server(fmt.Sprintf(`{"command": "x", "env": {"PRIVATE_KEY": "-----BEGIN KEY-----\n%s\n-----END KEY-----"}}`, token))
		equal(t, secret.Scrub(token+" -----END"), secret.HiddenKey+" -----END")
	}
}

func TestCommandsAsOtherProgramsWriteThem(t *testing.T) {
	f := newFixture(t, map[string]string{"my tools/server": "", "my server": ""})
	f.env["SPACED"] = "a b"
	entries := map[string]string{
		`"npx -y some-mcp@latest"`:                    `"npx" ["-y" "some-mcp@latest"]`,
		`"pnpm dlx", "args": ["a b"]`:                 `"pnpm" ["dlx" "a b"]`,
		`"uvx x --name ${SPACED} --to 'c d'"`:         `"uvx" ["x" "--name" "a b" "--to" "c d"]`,
		`"/usr/bin/env A=1 node /srv/x.js"`:           `"/usr/bin/env" ["A=1" "node" "/srv/x.js"]`,
		`"/Applications/Not Installed.app/server"`:    `"/Applications/Not Installed.app/server" []`,
		`"C:\\Program Files\\nodejs\\npx.cmd"`:        `"C:\\Program Files\\nodejs\\npx.cmd" []`,
		`"my tools/server"`:                           `"my tools/server" []`,
		`"${workspaceFolder}/my server", "args": [1]`: fmt.Sprintf(`%q ["1"]`, f.Root()+"/my server"),
	}
	if runtime.GOOS != "windows" {
		entries[`"cmd", "args": ["/c", "npx", "-y", "x"]`] = `"npx" ["-y" "x"]`
		entries[`"cmd", "args": ["/C", "npx -y x"]`] = `"npx" ["-y" "x"]`
	} else {
		delete(entries, `"/usr/bin/env A=1 node /srv/x.js"`)
	}
	for entry, want := range entries {
		server := f.server(`{"command": ` + entry + `}`)
		equal(t, fmt.Sprintf("%q %q", server.Command, server.Args), want)
	}
	equal(t, f.server(`{"command": "npx x --api-key abc"}`).Target, "npx x --api-key ••••")
}
